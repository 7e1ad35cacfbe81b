package analysis

import (
	"context"
	"crypto/md5"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// Survey is [Census] for a pattern that may also become guns or puffers on the plane. Each engine is
// then one Object, with Catagolue's yl code for linear growth. Its output is not counted, nor
// is anything that lies just where more of that would. The Ash has no Lifespan, Population or Cells.
func Survey(ctx context.Context, p *hashlife.Pattern, o Options) (Ash, error) {
	return takeCensus(ctx, p, o, true)
}

// survey counts the engines of g and the objects in its knots, or returns nil if it cannot part them.
func (c *calc) survey(g *growth) tally {
	total, engines := tally{}, c.engines(g)
	for knot, m := range c.knotMotions(g) {
		// Seen from the knot, the middle of a stream shows where all its pieces would be.
		far, inLine := moved(g.far, geom.Point{}.Sub(g.knotPlace(knot))), blank(g.far)
		near := geom.Pt(0, 0).Around(g.reach)
		for _, s := range g.streams {
			if s.from == knot || s.to == knot {
				inLine = c.union(inLine, c.crop(moved(g.far, geom.Point{}.Sub(g.streamPlace(s, 2))), near))
			}
		}
		own := c.xor(c.crop(far, near), c.intersect(far, inLine))
		rest, others := c.bystanders(far, own, m)
		if !rest.Empty() {
			total.add(c.countObjects(cycle{rest, m}), 1)
		}
		if !slices.Contains(engines, knot) {
			if others {
				return nil
			}
			continue
		}
		key := objectKey{apgcode: c.growthCode(c.xor(far, rest), extent(own), m.period), kind: Gun, period: m.period}
		if key.apgcode == "" {
			return nil
		} else if m.moves() {
			key.kind = Puffer
		}
		total.add(tally{key: {key.apgcode, key.kind, key.period, big.NewInt(1), nil}}, 1)
	}
	return total
}

// bystanders returns the clusters of p that have a cell of own and repeat by themselves, and whether others have one.
func (c *calc) bystanders(p, own pattern, m motion) (rest pattern, others bool) {
	const margin = 32 // for the rest of such a cluster
	window := geom.Pt(0, 0).Around(num.Add(extent(own), big.NewInt(margin)))
	near := c.crop(p, window)
	if !listable(near) {
		return blank(p), true
	}
	// No news of the cut reaches the window within a period.
	wider := geom.Pt(0, 0).Around(num.Add(extent(own), big.NewInt(margin+m.period+m.shift.Length())))
	room := c.envelope(c.crop(p, wider), m.period, 1)
	if !listable(room) {
		return blank(p), true
	}
	var cells []cell
	for _, cluster := range c.clusters(near, room, m.shift) {
		if object := c.build(p, slices.Values(cluster)); c.intersect(object, own).Empty() {
			continue
		} else if c.repeats(object, m) {
			cells = append(cells, cluster...)
		} else {
			others = true
		}
	}
	return c.build(p, slices.Values(cells)), others
}

// growthCode returns the yl code of the engine within a radius of 0,0, or "" if its streams cannot be cut without harm.
func (c *calc) growthCode(p pattern, radius *big.Int, period int64) string {
	const mostCuts = 64
	p = c.crop(p, geom.Pt(0, 0).Around(num.Add(radius, big.NewInt(4*period+2*mostCuts))))
	for n := range int64(mostCuts) {
		window := geom.Pt(0, 0).Around(num.Add(radius, big.NewInt(period+n)))
		if inside := c.crop(p, window); c.apart(inside, c.erase(p, window), period) {
			populations := make([]int64, 3*period)
			for i := range populations {
				populations[i], inside = inside.Population().Int64(), c.advance(inside, 1)
			}
			return linearCode(populations)
		}
	}
	return ""
}

// apart reports whether two patterns do alone what they do together, for a few generations and after a period.
func (c *calc) apart(p, q pattern, period int64) bool {
	both := c.union(p, q)
	for _, n := range []int64{1, 1, 1, 1, period} {
		if p, q, both = c.advance(p, n), c.advance(q, n), c.advance(both, n); !c.union(p, q).Equal(both) {
			return false
		}
	}
	return true
}

// linearCode spells growth as apgsearch does, from the populations of three periods.
func linearCode(populations []int64) string {
	gains := func(series []int64, lag int) []int64 {
		all := make([]int64, len(series)-lag)
		for i := range all {
			all[i] = series[i+lag] - series[i]
		}
		return all
	}
	repeats := func(series []int64, lag int) bool { return slices.Equal(series[lag:], series[:len(series)-lag]) }
	whole := len(populations) / 3
	for p := 1; p <= whole; p++ {
		if whole%p != 0 || !repeats(gains(populations, p), p) {
			continue
		}
		q := 1
		for !repeats(gains(populations, p), q) {
			q++
		}
		var sum, squares, cubes int32 // which may wrap
		for _, gain := range gains(populations, q)[:p] {
			e := int32(gain)
			sum, squares, cubes = sum+e, squares+e*e, cubes+e*e*e
		}
		if sum > 0 {
			return fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes)))
		}
	}
	return ""
}
