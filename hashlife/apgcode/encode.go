package apgcode

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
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
// pattern is xs0_0. Species are ignored, and any other rule of more than two states is an error.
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
	speller, phase := objects.NewSpeller(p.Rule()), p
	for range period {
		err := show(speller, phase)
		if err == nil {
			phase, err = phase.Advance(ctx, big.NewInt(1))
		}
		if err != nil {
			return "", err
		}
	}
	plane := p.Rule().WithGrid(rule.Grid{}) // a ship is one until it meets an edge
	by, recurs := phase.WithRule(plane).Repeats(p.WithRule(plane))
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
}

// show gives a phase to s, unless its cells are the holes in a flashing background.
func show(s *objects.Speller, phase *hashlife.Pattern) error {
	box, live := phase.Bounds()
	if !live || phase.Rule().Alternates() && phase.Generation().Bit(0) == 1 {
		return nil
	}
	if geom.Rect(box).Size().Bits() > objects.SideBits || phase.Population().Cmp(big.NewInt(objects.MaxCells)) > 0 {
		return ErrTooLarge
	}
	const bytesPerCell = 48 // in the list and in s
	release, err := phase.Universe().Reserve(bytesPerCell * phase.Population().Int64())
	if err != nil {
		return err
	}
	defer release()
	cells := make([]geom.Cell, 0, phase.Population().Int64())
	for run := range phase.Shift(hashlife.Point{}.Sub(box.Corner())).Runs() {
		for i := range run.Length {
			cells = append(cells, geom.Cell{X: run.X + i, Y: run.Y})
		}
	}
	s.Consider(cells)
	return nil
}
