package apgcode

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
)

var (
	// ErrTooLarge reports a pattern whose code would be over a million characters long.
	ErrTooLarge = errors.New("the apgcode would be over the limit of 1,000,000 characters")
	// ErrNotPeriodic reports a pattern that does not recur after the given period.
	ErrNotPeriodic = errors.New("the pattern does not recur after that period")
)

// Encode returns the canonical code of a pattern that recurs after period
// generations, which should be the least such number: the shortest code of any
// phase and orientation, and the first in ASCII order among those. The empty
// pattern is xs0_0. Species are ignored, and any other rule of more than two states is an error, as is one of triangular cells.
//
// There are eight orientations, or twelve under a hexagonal rule. The code always
// decodes to the same object, so only those that the rule respects are tried, and
// under a rule whose background flashes only the even generations.
func Encode(ctx context.Context, p *hashlife.Pattern, period int) (string, error) {
	if period < 1 {
		return "", ErrNotPeriodic
	}
	if r := p.Rule(); r.HasStates() {
		return "", fmt.Errorf("an apgcode cannot hold the %d states of the rule %s", r.States(), r)
	}
	if err := refuseTriangles(p.Rule()); err != nil {
		return "", err
	}
	return algebra.Do(ctx, func(ops *algebra.Ops) (string, error) {
		speller, last := objects.NewSpeller(p.Rule()), p
		for _, last = range ops.Generations(p, int64(period), 1) {
			show(ops, speller, last)
		}
		by, recurs := algebra.Unbounded(ops.Advance(last, 1)).Repeats(algebra.Unbounded(p)) // a ship is one until it meets an edge
		switch text := speller.Text(); {
		case p.Empty():
			return "xs0_0", nil
		case !recurs:
			return "", ErrNotPeriodic
		case len(text) == 0:
			return "", ErrTooLarge
		default:
			return objects.Apgcode(text, period, int(p.Population().Int64()), !by.Equal(hashlife.Point{})), nil
		}
	})
}

// show gives a phase to s, unless its cells are the holes in a flashing background.
func show(ops *algebra.Ops, s *objects.Speller, phase *hashlife.Pattern) {
	const bytesPerCell = 48 // in the list and in s
	switch box, population := algebra.Bounds(phase), phase.Population(); {
	case phase.Rule().Alternates() && algebra.IsOdd(phase):
	case box.Size().Bits() > objects.SideBits || population.Cmp(big.NewInt(objects.MaxCells)) > 0:
		ops.Check(ErrTooLarge)
	case ops.Claim(algebra.Lists, phase, bytesPerCell*population.Int64()):
		cells := algebra.CellsOf(algebra.Moved(phase, geom.Point{}.Sub(box.Corner())))
		s.Consider(slices.AppendSeq(make([]geom.Cell, 0, population.Int64()), cells))
	}
}
