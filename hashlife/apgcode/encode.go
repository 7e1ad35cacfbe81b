package apgcode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// These keep the longest code, with its prefix and rule, within 1 MiB.
const (
	maxLength     = 1_000_000
	maxPopulation = maxLength * stripHeight
	sideBits      = 25 // no side of 2^25 cells fits in maxLength characters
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
// pattern is xs0_0. Species are ignored.
//
// The code always decodes to the same object, so under a rule that is not
// isotropic only the orientations that it respects are tried, and under a rule
// whose background flashes only the even generations.
func Encode(ctx context.Context, p *hashlife.Pattern, period int) (string, error) {
	if period < 1 {
		return "", ErrNotPeriodic
	}
	best := shortest{orientations: symmetriesOf(p.Rule())}
	phase, one := p, big.NewInt(1)
	for range period {
		var err error
		if !oddBackground(phase) {
			if err = best.consider(phase); err != nil {
				return "", err
			}
		}
		if phase, err = phase.Advance(ctx, one); err != nil {
			return "", err
		}
	}
	by, recurs := Displacement(p, phase)
	switch {
	case p.Empty():
		return "xs0_0", nil
	case !recurs || oddBackground(p) != oddBackground(phase):
		return "", ErrNotPeriodic
	case best.code == nil:
		return "", ErrTooLarge
	case by.X.Sign() != 0 || by.Y.Sign() != 0:
		return fmt.Sprintf("xq%d_%s", period, best.code), nil
	case period > 1:
		return fmt.Sprintf("xp%d_%s", period, best.code), nil
	}
	return fmt.Sprintf("xs%d_%s", p.Population(), best.code), nil
}

type cell struct{ x, y int32 }

// An orientation is one of the eight symmetries of a square, as a set of steps.
type orientation uint8

const (
	flipX orientation = 1 << iota
	flipY
	transpose
	orientations
)

// apply maps a cell of the box from 0,0 to last into the oriented box.
func (o orientation) apply(c, last cell) cell {
	if o&flipX != 0 {
		c.x = last.x - c.x
	}
	if o&flipY != 0 {
		c.y = last.y - c.y
	}
	if o&transpose != 0 {
		c.x, c.y = c.y, c.x
	}
	return c
}

func symmetriesOf(r rule.Rule) []orientation {
	isotropic := r.Isotropic()
	all := make([]orientation, 0, orientations)
	for o := range orientations {
		if isotropic || o.preserves(r.Table(false)) && o.preserves(r.Table(true)) {
			all = append(all, o)
		}
	}
	return all
}

func (o orientation) preserves(t rule.Table) bool {
	for i := range 512 {
		image := 0
		for bit := range int32(9) {
			to := o.apply(cell{bit % 3, bit / 3}, cell{2, 2})
			image |= (i >> bit & 1) << (3*to.y + to.x)
		}
		if t.Next(i) != t.Next(image) {
			return false
		}
	}
	return true
}

// shortest keeps the best code among the phases that it is shown.
type shortest struct {
	orientations []orientation
	code         []byte

	cells     []cell
	keys      []uint64
	candidate []byte
}

func (s *shortest) consider(phase *hashlife.Pattern) error {
	box, ok := phase.Bounds()
	if !ok {
		return nil
	}
	if box.Width.BitLen() > sideBits || box.Height.BitLen() > sideBits || phase.Population().Cmp(big.NewInt(maxPopulation)) > 0 {
		return ErrTooLarge
	}
	s.cells = s.cells[:0]
	toOrigin := hashlife.Point{X: new(big.Int).Neg(box.X), Y: new(big.Int).Neg(box.Y)}
	for run := range phase.Shift(toOrigin).Runs() {
		for x := run.X; x < run.X+run.Length; x++ {
			s.cells = append(s.cells, cell{int32(x), int32(run.Y)})
		}
	}
	last := cell{int32(box.Width.Int64() - 1), int32(box.Height.Int64() - 1)}
	for _, o := range s.orientations {
		s.spell(o, last)
		if s.candidateWins() {
			s.code, s.candidate = s.candidate, s.code
		}
	}
	return nil
}

func (s *shortest) candidateWins() bool {
	if s.code == nil {
		return len(s.candidate) <= maxLength
	}
	return len(s.candidate) < len(s.code) || len(s.candidate) == len(s.code) && bytes.Compare(s.candidate, s.code) < 0
}

// spell writes the cells, in one orientation, as extended Wechsler text.
func (s *shortest) spell(o orientation, last cell) {
	// Keys sort by strip, then column, then row within the strip.
	const rowBits = 3
	s.keys = s.keys[:0]
	for _, c := range s.cells {
		c = o.apply(c, last)
		s.keys = append(s.keys, uint64(c.y/stripHeight)<<32|uint64(c.x)<<rowBits|uint64(c.y%stripHeight))
	}
	slices.Sort(s.keys)

	text, strip, x := s.candidate[:0], 0, 0
	for keys := s.keys; len(keys) > 0 && len(text) <= maxLength; {
		first, column := keys[0], 0
		for ; len(keys) > 0 && keys[0]>>rowBits == first>>rowBits; keys = keys[1:] {
			column |= 1 << (keys[0] % (1 << rowBits))
		}
		for ; strip < int(first>>32); strip++ {
			text, x = append(text, 'z'), 0
		}
		at := int(uint32(first) >> rowBits)
		text, x = append(appendGap(text, at-x), digits[column]), at+1
	}
	s.candidate = text
}

func appendGap(text []byte, gap int) []byte {
	for ; gap > longestY; gap -= longestY {
		text = append(text, "yz"...)
	}
	switch {
	case gap >= shortestY:
		return append(text, 'y', digits[gap-shortestY])
	case gap > 0:
		return append(text, "0wx"[gap-1])
	}
	return text
}
