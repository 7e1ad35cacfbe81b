package picture

import (
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// A framePlan is one frame of an animation, ready to be drawn.
type framePlan struct {
	layout
	pattern *hashlife.Pattern
	view    *hashlife.Rect
	moved   *hashlife.Point // how far the pattern was shifted to keep it in sight, if it was
}

// planFrames decides where each frame looks.
func (a Animation) planFrames(f sequence) ([]framePlan, error) {
	switch {
	case f.travel != nil && (a.Follow || a.View == nil):
		return a.track(f)
	case a.Follow && a.View != nil:
		return a.carryView(f.patterns)
	case a.Follow:
		return a.follow(f.patterns)
	}
	return a.fixed(f.patterns, f.before)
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

// fixed gives every pattern the one window that holds them all, and any trails from before.
func (a Animation) fixed(patterns, before []*hashlife.Pattern) ([]framePlan, error) {
	if a.Past == nil || !a.Past.Trails {
		before = nil
	}
	l, err := a.layOutFrames(a.subject(slices.Concat(patterns, before)...), len(patterns))
	if err != nil {
		return nil, err
	}
	plans := make([]framePlan, len(patterns))
	for i, p := range patterns {
		plans[i] = framePlan{layout: l, pattern: p, view: a.View}
	}
	return plans, nil
}

// track keeps pace with a pattern that recurs, to the pixel, so that the step
// from the last frame to the first is like any other.
func (a Animation) track(f sequence) ([]framePlan, error) {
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
	plans, err := a.fixed(steadied, f.before)
	for i := range plans {
		if !f.travel.Equal(hashlife.Point{}) {
			plans[i].moved = &moves[i]
		}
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

// follow centres each frame on its live cells. The zoom only goes out, so that
// it does not pump with a pattern that swells and shrinks.
func (a Animation) follow(patterns []*hashlife.Pattern) ([]framePlan, error) {
	boxes := growingBoxes(patterns)
	widest, err := a.layOutFrames(boxes[len(boxes)-1], len(patterns))
	if err != nil {
		return nil, err
	}
	plans := make([]framePlan, len(patterns))
	for i, p := range patterns {
		if a.Cell > 0 {
			plans[i] = framePlan{layout: a.closeUp(boxes[i], a.Cell).centredIn(widest.size), pattern: p}
		} else {
			plans[i] = framePlan{layout: a.fill(boxes[i], widest.size, max(widest.cell, largestCell)), pattern: p}
		}
	}
	return plans, nil
}

// carryView moves the view as the middle of the pattern moves.
func (a Animation) carryView(patterns []*hashlife.Pattern) ([]framePlan, error) {
	boxes := growingBoxes(patterns)
	start := boxes[0].Middle()
	plans := make([]framePlan, len(patterns))
	for i, p := range patterns {
		view := a.View.Corner().Add(boxes[i].Middle().Sub(start)).Box(a.View.Size())
		l, err := a.layOutFrames(view, len(patterns))
		if err != nil {
			return nil, err
		}
		plans[i] = framePlan{layout: l, pattern: p, view: &view}
	}
	return plans, nil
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
