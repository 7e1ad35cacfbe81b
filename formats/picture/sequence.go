package picture

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
)

// How many frames an animation has when that is left open.
const (
	defaultFrames = 120
	settledFrames = 15 // how long an end state stays on show
	longestLoop   = 1000
	// A pattern with more cells than this is not searched past defaultFrames,
	// where the search would cost more than the animation.
	largestLooper = 100_000
)

// A sequence is the patterns of an animation's frames.
type sequence struct {
	patterns []*hashlife.Pattern
	travel   *hashlife.Point // if the frame after the last is the first again, how far it has moved
}

func (a Animation) record(ctx context.Context, first *hashlife.Pattern, hold *budget.Hold) (sequence, error) {
	step := cmp.Or(a.Step, big.NewInt(1))
	wanted := cmp.Or(a.Frames, defaultFrames)
	f := sequence{patterns: []*hashlife.Pattern{first}}
	start, _ := first.Bounds()
	for p := first; ; f.patterns = append(f.patterns, p) {
		enough := len(f.patterns) >= wanted
		if enough && a.Frames > 0 && !a.Follow {
			return f, nil
		}
		err := hold.Cover(int64(len(f.patterns)) * planBytes(start, p))
		if err != nil {
			return sequence{}, err
		}
		if p, err = p.Advance(ctx, step); err != nil {
			return sequence{}, err
		}
		a.report(0.5 * min(1, float64(len(f.patterns))/float64(wanted)))
		if enough || a.Frames == 0 {
			f.travel = travel(first, p)
		}
		switch {
		case f.travel != nil, a.Frames == 0 && !enough && f.hasSettled():
			return f, nil
		case enough && (a.Frames > 0 || len(f.patterns) == longestLoop || p.Population().Cmp(big.NewInt(largestLooper)) > 0):
			return sequence{patterns: f.patterns[:wanted]}, nil
		}
	}
}

// stepsBefore returns the steps before the first frame. Those of a loop are its own last ones, so that it stays seamless.
func (f sequence) stepsBefore(past *Past) []*hashlife.Pattern {
	if f.travel == nil {
		return past.recent()
	}
	steps, back := append(make([]*hashlife.Pattern, MaxAge), f.patterns...), hashlife.Point{}.Sub(*f.travel)
	for i := MaxAge - 1; i >= 0; i-- {
		steps[i] = steps[i+len(f.patterns)].Shift(back)
	}
	return steps[:MaxAge]
}

// planBytes is about what a frame takes until it is drawn: its pattern, its layout,
// and a few numbers as long as its generation or its first coordinates. They lie
// scattered in Go's heap, which takes half as much again.
func planBytes(start hashlife.Rect, p *hashlife.Pattern) int64 {
	bits := max(p.Generation().BitLen(), start.X.BitLen(), start.Y.BitLen(), start.Width.BitLen(), start.Height.BitLen())
	return int64(1536 + bits)
}

// hasSettled reports whether the last frames have all been still or blinking.
func (f sequence) hasSettled() bool {
	const blink = 2
	since := len(f.patterns) - settledFrames
	return since >= 0 && f.patterns[since].Equal(f.patterns[since+blink])
}

// travel returns how far first has moved to become later, if later is the same
// pattern with the same future, and otherwise nil.
func travel(first, later *hashlife.Pattern) *hashlife.Point {
	by, repeats := later.Repeats(first)
	// On a bounded grid, a pattern that has moved is in new surroundings.
	if !repeats || first.Rule().Grid().Bounded() && !by.Equal(hashlife.Point{}) {
		return nil
	}
	return &by
}
