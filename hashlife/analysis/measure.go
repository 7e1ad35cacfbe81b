package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
)

// MaxMeasuredPeriod is the longest period for which a pattern gets an [Activity],
// [Figures] and an apgcode from Identify, all of which take a look at every phase.
const MaxMeasuredPeriod = 100_000

// Activity says how much a still life, oscillator or spaceship changes.
type Activity struct {
	Heat       float64 // the mean number of cells that change per generation
	Volatility float64 // the share of an oscillator's cells that ever change; 0 for a ship
}

// Figures are the other measures of a still life, oscillator or spaceship.
type Figures struct {
	MinPopulation, MaxPopulation *big.Int
	Envelope                     hashlife.Rect     // the box of all phases of the first period
	Symmetry                     hashlife.Symmetry // that every phase has

	Rotor            *big.Int // the number of cells that ever change; nil for a ship
	StrictVolatility float64  // the share of an oscillator's cells that have its full period; 0 for a ship
}

func (c *calc) measure(id *Identity, y cycle) {
	if y.period > MaxMeasuredPeriod {
		id.Mod = c.mod(y)
		return
	}
	plain := c.shortest(oneSpecies(y.pattern), y.motion)
	id.Activity, id.Figures = c.activity(plain)
	if manyStates(y.pattern) {
		id.Mod, id.Figures.Symmetry = c.mod(y), c.symmetry(y.pattern)
		return
	}
	flat, found := c.onPlane(plain)
	if found && flat.period == plain.period && flat.kind() == plain.kind() {
		plain = flat // in one piece, where the grid may show it in several
		if id.Apgcode = c.encode(flat); y.pattern.Rule().States() == 2 {
			y = flat
		}
	}
	id.Mod, id.Figures.Symmetry = c.mod(y), c.symmetry(plain.pattern)
}

// mod tries a quarter and a half of the period, since four turns or two
// reflections bring a pattern back.
func (c *calc) mod(y cycle) int64 {
	for _, parts := range []int64{4, 2} {
		if y.period%parts == 0 && c.alike(y.pattern, c.advance(y.pattern, y.period/parts)) {
			return y.period / parts
		}
	}
	return y.period
}

func (c *calc) activity(y cycle) (*Activity, *Figures) {
	p, rotor, changes := y.pattern, blank(y.pattern), new(big.Int)
	f, box := &Figures{MinPopulation: p.Population(), MaxPopulation: p.Population()}, bounds(c.unmarked(p))
	for n := int64(0); n < y.period; n++ {
		population := p.Population()
		f.MinPopulation, f.MaxPopulation, box = num.Min(f.MinPopulation, population), num.Max(f.MaxPopulation, population), box.Union(bounds(c.unmarked(p)))
		next := c.advance(p, 1)
		changed := c.changes(p, next)
		changes.Add(changes, changed.Population())
		p, rotor = next, c.union(rotor, changed)
	}
	f.Envelope = hashlife.Rect(box)
	a := &Activity{Heat: num.Ratio(changes, big.NewInt(y.period))}
	if all := c.union(rotor, p); !y.moves() && !all.Empty() {
		f.Rotor = rotor.Population()
		a.Volatility = num.Ratio(f.Rotor, all.Population())
		f.StrictVolatility = num.Ratio(c.ofFullPeriod(y, rotor).Population(), all.Population())
	}
	return a, f
}

// ofFullPeriod returns the cells of an oscillator's rotor that have no shorter period.
// Any shorter one divides the period over one of its primes.
func (c *calc) ofFullPeriod(y cycle, rotor pattern) pattern {
	for _, part := range num.ProperDivisors(y.period) {
		if part == 1 || !big.NewInt(y.period/part).ProbablyPrime(0) {
			continue
		}
		p, later, differing := y.pattern, c.advance(y.pattern, part), blank(rotor)
		for range y.period - part {
			differing, p, later = c.union(differing, c.changes(p, later)), c.advance(p, 1), c.advance(later, 1)
		}
		rotor = c.intersect(rotor, differing)
	}
	return rotor
}

// symmetry returns the group of those orientations that leave p as it is, and that
// its rule respects, so that they leave every later generation as it is too.
func (c *calc) symmetry(p pattern) hashlife.Symmetry {
	respected := orientationsOf(p.Rule())
	has := func(o hashlife.Orientation) bool {
		return slices.Contains(respected, o) && must(c.editing(p).Orient(o)).Equal(p)
	}
	half, straight, diagonal := has(hashlife.Rotate180), has(hashlife.FlipX) || has(hashlife.FlipY), has(hashlife.Transpose) || has(hashlife.AntiTranspose)
	switch {
	case straight && diagonal:
		return hashlife.D8
	case straight && half:
		return hashlife.D4
	case straight:
		return hashlife.D2
	case diagonal && half:
		return hashlife.D4Diagonal
	case diagonal:
		return hashlife.D2Diagonal
	case half && has(hashlife.Rotate90):
		return hashlife.C4
	case half:
		return hashlife.C2
	}
	return hashlife.C1
}
