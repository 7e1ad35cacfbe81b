// Package recur is about patterns that repeat: it finds their cycles, runs those forwards
// and backwards, and works out when several of them meet.
package recur

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// A Search keeps a few words for each generation that it is told to, and works
// that generation out again to confirm a repeat cell for cell.
type Search struct {
	first   *hashlife.Pattern
	inPlace bool
	kept    map[mark][]int64 // ages
}

// A mark is the same for any two generations of which one repeats the other.
type mark struct {
	fingerprint uint64
	position    geom.Cell // along the axes on which it may not move
}

// New returns a search of first and what it becomes. With inPlace, a pattern that has moved is no repeat.
func New(first *hashlife.Pattern, inPlace bool) *Search {
	return &Search{first, inPlace, map[mark][]int64{}}
}

// See returns an earlier, kept generation that p [hashlife.Pattern.Repeats], and how far it
// has moved since. If there is none it returns nil, and keeps p if told to.
func (s *Search) See(ctx context.Context, p *hashlife.Pattern, keep bool) (earlier *hashlife.Pattern, by hashlife.Point, err error) {
	m := mark{fingerprint: p.Fingerprint()}
	box, _ := p.Bounds()
	grid := p.Rule().Grid()
	if s.inPlace || grid.Width != 0 && grid.Topology != rule.Torus {
		m.position.X = int64(num.Low(box.X))
	}
	if s.inPlace || grid.Height != 0 && grid.Topology != rule.Torus {
		m.position.Y = int64(num.Low(box.Y))
	}
	own := num.Sub(p.Generation(), s.first.Generation()).Int64()
	for _, age := range s.kept[m] {
		if age >= own {
			continue
		}
		if earlier, err = s.first.Advance(ctx, big.NewInt(age)); err != nil {
			return nil, by, err
		}
		if by, repeats := p.Repeats(earlier); repeats && (!s.inPlace || by.Equal(hashlife.Point{})) {
			return earlier, by, nil
		}
	}
	if keep {
		s.kept[m] = append(s.kept[m], own)
	}
	return nil, by, nil
}
