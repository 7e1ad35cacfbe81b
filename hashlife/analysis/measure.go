package analysis

import (
	"errors"
	"math/big"

	"github.com/life/life/hashlife/apgcode"
)

// MaxMeasuredPeriod is the longest period for which a pattern gets an [Activity]
// and an apgcode from Identify, both of which take a look at every phase.
const MaxMeasuredPeriod = 100_000

// Activity says how much a still life, oscillator or spaceship changes.
type Activity struct {
	Heat       float64 // the mean number of cells that change per generation
	Volatility float64 // the share of an oscillator's cells that ever change; 0 for a ship
}

func (c *calc) measure(id *Identity, y cycle) {
	if y.period > MaxMeasuredPeriod {
		id.Mod = c.mod(y)
		return
	}
	plain := c.shortest(oneSpecies(y.pattern), y.motion)
	id.Activity = c.activity(plain)
	flat, found := c.flatten(plain)
	if found && flat.period == plain.period && flat.kind() == plain.kind() {
		if id.Apgcode = c.encode(flat); y.pattern.Rule().Species() == 1 {
			y = flat // in one piece, where the grid may show it in several
		}
	}
	id.Mod = c.mod(y)
}

// flatten returns y as it is on the unbounded plane, if it can exist there.
func (c *calc) flatten(y cycle) (cycle, bool) {
	if !y.pattern.Rule().Grid().Bounded() {
		return y, true
	}
	return c.onPlane(y.pattern, y.period)
}

// mod tries a quarter and a half of the period, since four turns or two
// reflections bring a pattern back.
func (c *calc) mod(y cycle) int64 {
	for _, parts := range []int64{4, 2} {
		if y.period%parts != 0 {
			continue
		}
		if later := c.advance(y.pattern, y.period/parts); oddStep(later) == oddStep(y.pattern) && c.alike(y.pattern, later) {
			return y.period / parts
		}
	}
	return y.period
}

func (c *calc) activity(y cycle) *Activity {
	p, rotor, changes := y.pattern, blank(y.pattern), new(big.Int)
	for n := int64(0); n < y.period && c.ok(); n++ {
		next := c.advance(p, 1)
		changed := c.xor(p, next)
		changes.Add(changes, changed.Population())
		p, rotor = next, c.union(rotor, changed)
	}
	a := &Activity{Heat: ratio(changes, big.NewInt(y.period))}
	if all := c.union(rotor, p); y.shift.zero() && !all.Empty() {
		a.Volatility = ratio(rotor.Population(), all.Population())
	}
	return a
}

// encode returns the apgcode of a cycle on the plane, or "" if it is too large.
func (c *calc) encode(y cycle) string {
	const mostCells = 2_000_000 // in all phases together; each is spelled in eight orientations
	if below(big.NewInt(mostCells), scale(y.pattern.Population(), y.period)) || !c.ok() {
		return ""
	}
	code, err := apgcode.Encode(c.ctx, y.pattern, int(y.period))
	if !errors.Is(err, apgcode.ErrTooLarge) {
		c.err = err
	}
	return code
}
