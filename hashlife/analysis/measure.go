package analysis

import (
	"errors"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
)

// An [Activity], [Figures] and an apgcode take a look at every phase. Unless [Options.Measure]
// is set, Identify gives them only within both of these limits.
const (
	MaxMeasuredPeriod = 100_000
	MaxMeasuredWork   = 1_000_000 // the period times the distinct squares of the first phase, as in a macrocell file
)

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

func measure(ops *algebra.Ops, id *Identity, y recur.Cycle, atAnyCost bool) {
	if !atAnyCost && !worthMeasuring(ops, y) {
		id.Mod = mod(ops, y)
		return
	}
	plain := y
	if y.Pattern.Rule().HasSpecies() {
		plain = recur.Shortest(ops, algebra.OneSpecies(y.Pattern), y.Motion)
	}
	id.Activity, id.Figures = activity(ops, plain)
	if algebra.ManyStates(y.Pattern) || y.Pattern.Rule().Triangular() {
		id.Mod, id.Figures.Symmetry = mod(ops, y), symmetry(ops, y.Pattern)
		return
	}
	flat, found := recur.OnPlane(ops, plain)
	if found && flat.Period == plain.Period && kindOf(flat.Motion) == kindOf(plain.Motion) {
		plain = flat // in one piece, where the grid may show it in several
		id.Apgcode = encode(ops, flat, atAnyCost)
		if y.Pattern.Rule().States() == 2 {
			y = flat
		}
	}
	id.Mod, id.Figures.Symmetry = mod(ops, y), symmetry(ops, plain.Pattern)
}

func worthMeasuring(ops *algebra.Ops, y recur.Cycle) bool {
	most := MaxMeasuredWork / y.Period
	// No cell is in more squares than the tree has levels, which spares a small pattern the count.
	bound := num.Scale(y.Pattern.Population(), int64(algebra.Bounds(y.Pattern).Level())+2)
	return y.Period <= MaxMeasuredPeriod && (!algebra.Marked(y.Pattern) && num.Less(bound, big.NewInt(most)) || ops.DistinctSquares(y.Pattern, most+1) <= most)
}

// mod tries a quarter and a half of the period, since four turns or two
// reflections bring a pattern back.
func mod(ops *algebra.Ops, y recur.Cycle) int64 {
	if y.Pattern.Rule().Triangular() { // the turns of a square mean nothing there
		return 0
	}
	for _, parts := range []int64{4, 2} {
		if y.Period%parts == 0 && ops.Alike(y.Pattern, ops.Advance(y.Pattern, y.Period/parts)) {
			return y.Period / parts
		}
	}
	return y.Period
}

func activity(ops *algebra.Ops, y recur.Cycle) (*Activity, *Figures) {
	p, rotor, changes := y.Pattern, algebra.Blank(y.Pattern), new(big.Int)
	f, box := &Figures{MinPopulation: p.Population(), MaxPopulation: p.Population()}, algebra.Bounds(ops.Unmarked(p))
	for n := int64(0); n < y.Period && ops.OK(); n++ {
		population := p.Population()
		f.MinPopulation, f.MaxPopulation, box = num.Min(f.MinPopulation, population), num.Max(f.MaxPopulation, population), box.Union(algebra.Bounds(ops.Unmarked(p)))
		next := ops.Advance(p, 1)
		changed := ops.Changes(p, next)
		changes.Add(changes, changed.Population())
		p = next
		if !y.Moves() {
			rotor = ops.Union(rotor, changed)
		}
	}
	f.Envelope = hashlife.Rect(box)
	a := &Activity{Heat: num.Ratio(changes, big.NewInt(y.Period))}
	if y.Moves() {
		return a, f
	}
	if all := ops.Union(rotor, p); !all.Empty() {
		f.Rotor = rotor.Population()
		a.Volatility = num.Ratio(f.Rotor, all.Population())
		f.StrictVolatility = num.Ratio(ofFullPeriod(ops, y, rotor).Population(), all.Population())
	}
	return a, f
}

// ofFullPeriod returns the cells of an oscillator's rotor that have no shorter period.
// Any shorter one divides the period over one of its primes.
func ofFullPeriod(ops *algebra.Ops, y recur.Cycle, rotor pattern) pattern {
	for _, part := range num.ProperDivisors(y.Period) {
		if part == 1 || !big.NewInt(y.Period/part).ProbablyPrime(0) {
			continue
		}
		p, later, differing := y.Pattern, ops.Advance(y.Pattern, part), algebra.Blank(rotor)
		for n := part; n < y.Period && ops.OK(); n++ {
			differing, p, later = ops.Union(differing, ops.Changes(p, later)), ops.Advance(p, 1), ops.Advance(later, 1)
		}
		rotor = ops.Intersect(rotor, differing)
	}
	return rotor
}

// symmetry returns the group of those orientations that leave p as it is, and that
// its rule respects, so that they leave every later generation as it is too.
func symmetry(ops *algebra.Ops, p pattern) hashlife.Symmetry {
	keeps := ops.Symmetric(p)
	has := func(o hashlife.Orientation) bool {
		m := geom.Square[o]
		return keeps(o) && p.Rule().Respects(m.A, m.B, m.C, m.D)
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

// encode returns the apgcode of a cycle on the plane, or "" if that would be too long, or take long.
func encode(ops *algebra.Ops, y recur.Cycle, atAnyCost bool) string {
	const mostCells = 2_000_000 // in all phases together; each is spelled in up to twelve orientations
	if !ops.OK() || !atAnyCost && num.Less(big.NewInt(mostCells), num.Scale(y.Pattern.Population(), y.Period)) {
		return ""
	}
	const longPeriod, mostPacked = 16, 1 << 14
	if !y.Moves() && y.Period >= longPeriod && !num.Less(big.NewInt(mostPacked), y.Pattern.Population()) {
		var cells []cell
		speller := objects.NewSpeller(y.Pattern.Rule())
		period, _ := ops.RunOnPatch(y.Pattern, y.Period, func(phase iter.Seq[cell]) {
			cells = slices.AppendSeq(cells[:0], phase)
			speller.Consider(cells)
		})
		if text := speller.Text(); period != 0 && len(text) > 0 {
			return objects.Apgcode(text, int(period), len(cells), false)
		}
	}
	code, err := apgcode.Encode(ops.Context(), y.Pattern, int(y.Period))
	if !errors.Is(err, apgcode.ErrTooLarge) {
		ops.Check(err)
	}
	return code
}
