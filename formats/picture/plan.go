package picture

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// planFrames decides where each frame looks.
func (a Animation) planFrames(f sequence) ([]layout, error) {
	switch {
	case f.travel != nil && (a.Follow || a.View == nil):
		return a.track(f)
	case a.Follow:
		return a.follow(f.patterns)
	}
	return a.fixed(a.subject(f.patterns, a.Past.trailing()), len(f.patterns))
}

// fixed gives each of so many frames the one window that holds box.
func (a Animation) fixed(box hashlife.Rect, frames int) ([]layout, error) {
	// A size that was left open is kept small enough for the limit on all frames together.
	l, err := a.layOut(box, min(animationSide, int(math.Sqrt(float64(MaxAnimationPixels/frames)))))
	if err = cmp.Or(err, checkFrames(frames, l.size)); err != nil {
		return nil, err
	}
	return slices.Repeat([]layout{l}, frames), nil
}

// track keeps pace with a pattern that recurs, to the pixel, so that the step
// from the last frame to the first is like any other.
func (a Animation) track(f sequence) ([]layout, error) {
	frames := len(f.patterns)
	steadied := make([]*hashlife.Pattern, frames)
	leftOver := make([]image.Point, frames) // in cells/frames
	moves := make([]hashlife.Point, frames)
	for i, p := range f.patterns {
		back := &moves[i]
		back.X, leftOver[i].X = shiftBack(f.travel.X, i, frames)
		back.Y, leftOver[i].Y = shiftBack(f.travel.Y, i, frames)
		steadied[i] = p.Shift(*back)
	}
	plans, err := a.fixed(a.subject(steadied, a.Past.trailing()), frames)
	for i := range plans {
		plans[i].move(hashlife.Point{}.Sub(moves[i]))
		if a.View == nil { // a view has no margin to slide in
			slide := leftOver[i].Mul(plans[i].cell)
			dx, dy := a.Lattice.moved(float64(slide.X), float64(slide.Y))
			plans[i].origin = plans[i].origin.Add(image.Pt(int(dx), int(dy)).Div(frames))
		}
	}
	return plans, err
}

// shiftBack returns -distance * frame / frames as a quotient and a remainder that is not negative.
func shiftBack(distance *big.Int, frame, frames int) (*big.Int, int) {
	n := new(big.Int).Mul(distance, big.NewInt(int64(-frame)))
	whole, rest := n.DivMod(n, big.NewInt(int64(frames)), new(big.Int))
	return whole, int(rest.Int64())
}

// follow centres each frame on its live cells, or moves the view as their middle moves.
// The zoom only goes out, so that it does not pump with a pattern that swells and shrinks.
func (a Animation) follow(patterns []*hashlife.Pattern) ([]layout, error) {
	boxes := growingBoxes(patterns)
	plans, err := a.fixed(*cmp.Or(a.View, &boxes[len(boxes)-1]), len(patterns))
	for i := range plans {
		switch l := &plans[i]; {
		case a.View != nil:
			l.move(boxes[i].Middle().Sub(boxes[0].Middle()))
		case a.Cell > 0:
			*l = a.closeUp(boxes[i], a.Cell).centredIn(l.size)
		default:
			*l = a.fill(boxes[i], l.size, max(l.cell, largestCell))
		}
	}
	return plans, err
}

// growingBoxes returns a box round the middle of each pattern, as wide and as high as
// any pattern so far.
func growingBoxes(patterns []*hashlife.Pattern) []hashlife.Rect {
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
	spare := difference(least, size)
	return difference(start, spare.Rsh(spare, 1)), least
}
