package apgcode

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
)

// A Cycle is the loop of phases that a pattern falls into. A pattern that dies
// out falls into an empty cycle.
type Cycle struct {
	Start        int               // generations before the loop is entered
	Period       int               // generations once round it
	Displacement hashlife.Point    // how far each round moves the pattern
	First        *hashlife.Pattern // the pattern after Start generations
}

// Limits say when [FindCycle] gives up.
type Limits struct {
	Generations int   // the most that Start + Period may be
	Population  int64 // the most that any phase may have; 0 for no limit
}

// FindCycle advances p until it repeats an earlier phase, in place or moved. It
// keeps a few words for each generation, and confirms a repeat cell for cell.
// On a bounded grid, where the edges make one place unlike another, only a
// repeat in place counts.
func FindCycle(ctx context.Context, p *hashlife.Pattern, limits Limits) (c Cycle, found bool, err error) {
	seen := map[phaseKey][]int{}
	one, crowd := big.NewInt(1), big.NewInt(limits.Population)
	for phase, age := p, 0; ; age++ {
		key := keyOf(phase)
		for _, start := range seen[key] {
			first, err := p.Advance(ctx, big.NewInt(int64(start)))
			if err != nil {
				return Cycle{}, false, err
			}
			if by, ok := Displacement(first, phase); ok {
				return Cycle{Start: start, Period: age - start, Displacement: by, First: first}, true, nil
			}
		}
		if age >= limits.Generations || limits.Population > 0 && phase.Population().Cmp(crowd) > 0 {
			return Cycle{}, false, nil
		}
		seen[key] = append(seen[key], age)
		if phase, err = phase.Advance(ctx, one); err != nil {
			return Cycle{}, false, err
		}
	}
}

// Phases with different keys have different futures.
type phaseKey struct {
	shape         uint64
	oddBackground bool
	corner        string // on a bounded grid
}

func keyOf(p *hashlife.Pattern) phaseKey {
	key := phaseKey{shape: p.Fingerprint(), oddBackground: oddBackground(p)}
	if p.Rule().Grid().Bounded() {
		if box, ok := p.Bounds(); ok {
			key.corner = box.X.Text(16) + "," + box.Y.Text(16)
		}
	}
	return key
}

// oddBackground reports whether p's cells are the holes in a flashing background.
func oddBackground(p *hashlife.Pattern) bool {
	return p.Rule().Alternates() && p.Generation().Bit(0) == 1 && !p.Empty()
}

// Displacement reports whether to has exactly the cells of from, moved, and by
// how much. Both must belong to one Universe.
func Displacement(from, to *hashlife.Pattern) (by hashlife.Point, ok bool) {
	a, aLive := from.Bounds()
	b, bLive := to.Bounds()
	if !aLive || !bLive {
		return hashlife.Pt(0, 0), aLive == bLive
	}
	by = hashlife.Point{X: new(big.Int).Sub(b.X, a.X), Y: new(big.Int).Sub(b.Y, a.Y)}
	return by, from.Shift(by).Equal(to)
}
