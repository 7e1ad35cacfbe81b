package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/hashlife"
)

// Animation describes a moving picture. With the zero value an oscillator or a
// spaceship loops seamlessly, and anything else runs for 120 frames, or until
// shortly after it has died or settled into still lifes and blinkers.
type Animation struct {
	Image
	// Frames is the number of frames. If it is 0 and the pattern recurs within
	// 1000 frames, there is one cycle of it and a spaceship is followed.
	Frames int
	Step   *big.Int      // generations from one frame to the next; nil means 1
	Delay  time.Duration // how long a frame shows, from 10 ms to 10 minutes; 0 means 100 ms
	// Follow keeps the pattern in the middle and zooms out as it grows.
	// Otherwise all frames share one window that holds them all.
	Follow bool
	// Progress, if not nil, is told how much of the work is done, from 0 to 1.
	Progress func(done float64)
}

const (
	defaultDelay = 100 * time.Millisecond
	delayUnit    = 10 * time.Millisecond // of the GIF format
	maxDelay     = 10 * time.Minute
)

// Check reports whether a is valid and within the limits, as far as can be
// known without the pattern.
func (a Animation) Check() error {
	switch {
	case a.Step != nil && a.Step.Sign() <= 0:
		return errors.New("an animation needs a step of at least one generation")
	case a.Delay != 0 && (a.Delay < delayUnit || a.Delay > maxDelay):
		return fmt.Errorf("a delay of %v is outside the limits of a GIF, 10ms to 10m", a.Delay)
	}
	l, err := a.leastLayout()
	if err != nil {
		return err
	}
	return checkFrames(a.Frames, l.size.X, l.size.Y)
}

// WriteGIF draws p and the generations after it as a GIF that repeats for ever.
func (a Animation) WriteGIF(ctx context.Context, w io.Writer, p *hashlife.Pattern) (Result, error) {
	if err := a.Check(); err != nil {
		return Result{}, err
	}
	// A first frame that is too large need not wait for the others.
	if _, err := a.layOutFrames(a.subject(p), max(a.Frames, 1)); err != nil {
		return Result{}, err
	}
	f, err := a.record(ctx, p)
	if err != nil {
		return Result{}, err
	}
	shots, err := a.direct(f)
	if err != nil {
		return Result{}, err
	}
	movie, err := a.paint(ctx, shots)
	if err != nil {
		return Result{}, err
	}
	result := shots[len(shots)-1].result()
	result.Frames, result.Loops = len(shots), f.travel != nil
	return result, gif.EncodeAll(safefile.Writer(ctx, w), movie)
}

func (a Animation) paint(ctx context.Context, shots []shot) (*gif.GIF, error) {
	painter := newPainter(a.palette())
	movie := &gif.GIF{}
	for i, shot := range shots {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		im := a.Image
		im.View = shot.view
		s, err := im.shoot(shot.pattern, shot.layout)
		if err != nil {
			return nil, err
		}
		movie.Image = append(movie.Image, painter.paint(s))
		a.report(0.5 + 0.5*float64(i+1)/float64(len(shots)))
	}
	table := withoutTranslucency(painter.table)
	for _, img := range movie.Image {
		img.Palette = table
	}
	movie.Config = image.Config{ColorModel: table, Width: shots[0].size.X, Height: shots[0].size.Y}
	movie.Delay = slices.Repeat([]int{int(cmp.Or(a.Delay, defaultDelay).Round(delayUnit) / delayUnit)}, len(shots))
	if painter.palette.Background.A == 0 { // or each frame would show the last one through it
		movie.Disposal = slices.Repeat([]byte{gif.DisposalBackground}, len(shots))
	}
	return movie, nil
}

func (a Animation) report(done float64) {
	if a.Progress != nil {
		a.Progress(done)
	}
}

// withoutTranslucency makes every colour that shows at all opaque, since a GIF
// has nothing in between.
func withoutTranslucency(table color.Palette) color.Palette {
	solid := make(color.Palette, len(table))
	for i, entry := range table {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		if c.A > 0 {
			c.A = 0xff
		}
		solid[i] = c
	}
	return solid
}
