package picture

import (
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// A shot is one frame of an animation, ready to be drawn.
type shot struct {
	layout
	pattern *hashlife.Pattern
	view    *hashlife.Rect
	moved   *hashlife.Point // how far the pattern was shifted to keep it in sight, if it was
}

// direct decides where each frame looks.
func (a Animation) direct(f film) ([]shot, error) {
	switch {
	case f.travel != nil && (a.Follow || a.View == nil):
		return a.track(f)
	case a.Follow && a.View != nil:
		return a.carryView(f.patterns)
	case a.Follow:
		return a.follow(f.patterns)
	}
	return a.hold(f.patterns, f.before)
}

// layOutFrames is layOut for the given number of frames. If the size is open it
// keeps them within the limit.
func (a Animation) layOutFrames(box hashlife.Rect, frames int) (layout, error) {
	l, err := a.layOut(box, min(animationSide, int(math.Sqrt(float64(MaxAnimationPixels/frames)))))
	if err != nil {
		return layout{}, err
	}
	return l, checkFrames(frames, l.size.X, l.size.Y)
}

// hold gives every pattern the one window that holds them all, and any trails from before.
func (a Animation) hold(patterns, before []*hashlife.Pattern) ([]shot, error) {
	if a.Past == nil || !a.Past.Trails {
		before = nil
	}
	l, err := a.layOutFrames(a.subject(slices.Concat(patterns, before)...), len(patterns))
	if err != nil {
		return nil, err
	}
	shots := make([]shot, len(patterns))
	for i, p := range patterns {
		shots[i] = shot{layout: l, pattern: p, view: a.View}
	}
	return shots, nil
}

// track keeps pace with a pattern that recurs, to the pixel, so that the step
// from the last frame to the first is like any other.
func (a Animation) track(f film) ([]shot, error) {
	frames := len(f.patterns)
	steadied := make([]*hashlife.Pattern, frames)
	leftOver := make([]image.Point, frames) // in cells/frames
	moves := make([]hashlife.Point, frames)
	for i, p := range f.patterns {
		back := &moves[i]
		back.X, leftOver[i].X = retreat(f.travel.X, i, frames)
		back.Y, leftOver[i].Y = retreat(f.travel.Y, i, frames)
		steadied[i] = p.Shift(*back)
	}
	shots, err := a.hold(steadied, f.before)
	for i := range shots {
		if !f.travel.Equal(hashlife.Point{}) {
			shots[i].moved = &moves[i]
		}
		if a.View == nil { // a view has no margin to slide in
			shots[i].origin = shots[i].origin.Add(leftOver[i].Mul(shots[i].cell).Div(frames))
		}
	}
	return shots, err
}

// retreat returns -distance * frame / frames as a quotient and a remainder that is not negative.
func retreat(distance *big.Int, frame, frames int) (*big.Int, int) {
	n := new(big.Int).Mul(distance, big.NewInt(int64(-frame)))
	whole, rest := n.DivMod(n, big.NewInt(int64(frames)), new(big.Int))
	return whole, int(rest.Int64())
}

// follow centres each frame on its live cells. The zoom only goes out, so that
// it does not pump with a pattern that swells and shrinks.
func (a Animation) follow(patterns []*hashlife.Pattern) ([]shot, error) {
	boxes := wake(patterns)
	widest, err := a.layOutFrames(boxes[len(boxes)-1], len(patterns))
	if err != nil {
		return nil, err
	}
	shots := make([]shot, len(patterns))
	for i, p := range patterns {
		if a.Cell > 0 {
			shots[i] = shot{layout: closeUp(boxes[i], a.Cell).centredIn(widest.size), pattern: p}
		} else {
			shots[i] = shot{layout: a.fill(boxes[i], widest.size, max(widest.cell, largestCell)), pattern: p}
		}
	}
	return shots, nil
}

// carryView moves the view as the middle of the pattern moves.
func (a Animation) carryView(patterns []*hashlife.Pattern) ([]shot, error) {
	boxes := wake(patterns)
	start := boxes[0].Middle()
	shots := make([]shot, len(patterns))
	for i, p := range patterns {
		corner := a.View.Corner().Add(boxes[i].Middle().Sub(start))
		view := hashlife.Rect{X: corner.X, Y: corner.Y, Width: a.View.Width, Height: a.View.Height}
		l, err := a.layOutFrames(view, len(patterns))
		if err != nil {
			return nil, err
		}
		shots[i] = shot{layout: l, pattern: p, view: &view}
	}
	return shots, nil
}

// wake returns a box round the middle of each pattern, as wide and as high as
// any pattern so far.
func wake(patterns []*hashlife.Pattern) []hashlife.Rect {
	boxes := make([]hashlife.Rect, len(patterns))
	last := hashlife.Box(0, 0, 1, 1)
	for i, p := range patterns {
		if box, ok := p.Bounds(); ok {
			last.X, last.Width = widened(box.X, box.Width, last.Width)
			last.Y, last.Height = widened(box.Y, box.Height, last.Height)
		}
		boxes[i] = last
	}
	return boxes
}

// widened grows a span evenly to at least the given size.
func widened(start, size, least *big.Int) (newStart, newSize *big.Int) {
	if size.Cmp(least) >= 0 {
		return start, size
	}
	return difference(start, half(difference(least, size))), least
}

func half(n *big.Int) *big.Int { return new(big.Int).Rsh(n, 1) }
