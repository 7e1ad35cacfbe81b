// Package picture draws patterns as text, PNG, SVG and animated GIF.
//
// [Text], [Image] and [Animation] describe a picture and write it; their zero
// values fit the whole pattern. All three draw from a [Frame], which a program
// with a screen of its own can use directly: see [Fit] and [Capture].
//
// A picture costs its pixels plus the pattern's distinct nodes, whatever the
// population. Zoomed out, a pixel is lit if it holds any live cell and is
// shaded by how many, so nothing disappears at any scale.
//
// Everything here is safe for concurrent use. A picture past [MaxSide],
// [MaxPixels], [MaxFrames] or [MaxAnimationPixels] is refused before a byte is
// written. Pixels count against the budget of the pattern's Universe while they
// are drawn, except in a [Frame] that the caller holds. Other errors are the
// writer's, the context's, or a [hashlife.MemoryError].
package picture

import (
	"errors"
	"fmt"
	"image"

	"github.com/life/life/hashlife"
)

// The limits on a picture.
const (
	MaxSide            = 32_000      // pixels across or down
	MaxPixels          = 64_000_000  // in a picture, or in one frame
	MaxFrames          = 10_000      // in an animation
	MaxAnimationPixels = 500_000_000 // in all frames together
)

func checkSize(width, height int) error {
	switch {
	case width < 0 || height < 0:
		return errors.New("a picture cannot have a negative size")
	case width > MaxSide || height > MaxSide:
		return fmt.Errorf("the picture would be over the limit of %d pixels a side", MaxSide)
	case width*height > MaxPixels:
		return fmt.Errorf("a picture of %dx%d is over the limit of %d million pixels", width, height, MaxPixels/1_000_000)
	}
	return nil
}

func checkFrames(frames int, size image.Point) error {
	switch {
	case frames < 0:
		return errors.New("an animation cannot have a negative number of frames")
	case frames > MaxFrames:
		return fmt.Errorf("the animation would be over the limit of %d frames", MaxFrames)
	case int64(frames)*int64(size.X*size.Y) > MaxAnimationPixels:
		return fmt.Errorf("%d frames of %dx%d are over the limit of %d million pixels in an animation",
			frames, size.X, size.Y, MaxAnimationPixels/1_000_000)
	}
	return nil
}

func checkView(view *hashlife.Rect) error {
	if view != nil && view.Empty() {
		return errors.New("the view holds no cells")
	}
	return nil
}
