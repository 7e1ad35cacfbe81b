package analysis

import (
	"math/big"
	"slices"
)

// echoStep is the grain of the periods that findEcho sees: a glider's.
const echoStep = 4

// findEcho looks for a trend whose period shares too few factors with the stride
// for findTrend to see it in this round. The gain over one stride leaves out
// ash and common ships, and so has the period of the engine. findEcho takes it
// in small steps from the end of the round, and looks for the same gains a
// period earlier among the strides.
func (c *calc) findEcho(seen sighting, stride int64) (trend, bool) {
	const leastEvidence, mostEvidence = 8, 64 // strides
	past := slices.Clone(seen.populations)
	var periods []int64
	for period := stride; period < stride*int64(len(past)-1); period += echoStep {
		periods = append(periods, period)
	}
	p, recent := c.sample(seen.last, stride)
	for n := 1; n <= mostEvidence && len(periods) > 0 && c.ok(); n++ {
		past = append(past, p.Population())
		earlier := recent
		p, recent = c.sample(p, stride)
		periods = slices.DeleteFunc(periods, func(period int64) bool {
			at, from := period%stride/echoStep, int64(len(past))-2-period/stride
			return !equal(sub(recent[at], earlier[at]), sub(past[from+1], past[from]))
		})
		// Unrelated periods fit for as long as the engine is in a quiet spell.
		unrelated := func(period int64) bool { return period%periods[0] != 0 }
		if n >= leastEvidence && len(periods) > 0 && !slices.ContainsFunc(periods, unrelated) {
			return c.trendOver(p, periods[0], stride)
		}
	}
	return trend{}, false
}

// sample advances p by a stride, and returns its population before each small step.
func (c *calc) sample(p pattern, stride int64) (pattern, []*big.Int) {
	populations := make([]*big.Int, stride/echoStep)
	for i := range populations {
		populations[i], p = p.Population(), c.advance(p, echoStep)
	}
	return p, populations
}

// trendOver returns the trend of p over a small multiple of an engine's period,
// one that the oscillators in its output share.
func (c *calc) trendOver(p pattern, period, stride int64) (trend, bool) {
	for _, whole := range slices.Compact([]int64{period, lcm(period, 12), lcm(period, stride)}) {
		next := c.advance(p, whole)
		t := trend{whole, sub(next.Population(), p.Population())}
		if equal(t.gain, sub(c.advance(next, whole).Population(), next.Population())) {
			return t, true
		}
	}
	return trend{}, false
}
