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

// Survey is [Census], but also counts a pattern that becomes guns or puffers on the plane, if it
// can tell their engines from the rest. Each engine is then an Object of Kind Gun or Puffer, with
// Catagolue's yl code for linear growth. Its output is not counted, nor is anything that lies just
// where more of that would. For such a pattern Lifespan, Population and all Cells are nil.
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
			if others != nil {
				return nil
			}
			continue
		}
		codes, kind := c.growthCodes(c.xor(far, rest), others, extent(own), m.period), Gun
		if m.moves() {
			kind = Puffer
		}
		for _, code := range codes {
			if code == "" {
				return nil
			}
			total.count(objectKey{apgcode: code, kind: kind, period: m.period}, 0)
		}
	}
	return total
}

// bystanders looks at the clusters of p that have a cell of own. It returns what in them
// repeats by itself and makes no difference to anything else, and the clusters that are left.
func (c *calc) bystanders(p, own pattern, m motion) (rest pattern, others []pattern) {
	const margin = 32 // for the rest of such a cluster
	near := c.crop(p, around(extent(own), margin))
	wider := c.crop(p, around(extent(own), margin+m.period+m.shift.Length())) // no news of this cut reaches near within a period
	room := c.envelope(wider, m.period, 1)
	if !listable(room) {
		check(&UnsettledError{Reason: "it grows for ever, and is too large to take apart"})
	}
	ownClusters := func(p, room pattern, shift cell) (all []pattern) {
		for _, cluster := range c.clusters(p, room, shift) {
			if object := c.build(p, slices.Values(cluster)); !c.intersect(object, own).Empty() {
				all = append(all, object)
			}
		}
		return all
	}
	rest = blank(p)
	for _, cluster := range ownClusters(near, room, m.shift) {
		if c.repeats(cluster, m) {
			rest = c.union(rest, cluster)
			continue
		}
		for _, object := range ownClusters(cluster, cluster, cell{}) { // which others may pass closely, without a touch
			if c.repeats(object, m) && c.apart(object, c.xor(wider, object), m.period, 0) {
				rest, cluster, wider = c.union(rest, object), c.xor(cluster, object), c.xor(wider, object)
			}
		}
		if !cluster.Empty() {
			others = append(others, cluster)
		}
	}
	return rest, others
}

func around(radius *big.Int, margin int64) geom.Rect {
	return geom.Pt(0, 0).Around(num.Add(radius, big.NewInt(margin)))
}

// growthCodes returns the yl codes of the engines within a radius of 0,0, which are among some
// clusters. One is "" if the streams cannot be cut without harm, or the growth is not linear.
func (c *calc) growthCodes(p pattern, clusters []pattern, radius *big.Int, period int64) []string {
	const mostCuts, warmUp = 64, 4 // periods, after which an engine alone has as much burning behind it as ever
	p = c.crop(p, around(radius, 4*period+2*mostCuts))
	alone := func(part pattern) bool { return c.apart(part, c.xor(p, part), 4, period) }
	gain := func(p pattern) int64 { return num.Sub(c.advance(p, period).Population(), p.Population()).Int64() }
	for n := range int64(mostCuts) {
		inside := c.crop(p, around(radius, period+n))
		if !alone(inside) {
			continue
		}
		var engines []pattern
		unexplained := gain(inside)
		for _, cluster := range clusters {
			if len(clusters) == 1 || !alone(cluster) {
				continue
			} else if warm := c.advance(cluster, warmUp*period); gain(warm) > 0 {
				engines, unexplained = append(engines, warm), unexplained-gain(warm)
			}
		}
		if len(engines) < 2 || unexplained != 0 {
			engines = []pattern{inside}
		}
		codes := make([]string, len(engines))
		for i, engine := range engines {
			populations := make([]int64, 3*period)
			for t := range populations {
				populations[t], engine = engine.Population().Int64(), c.advance(engine, 1)
			}
			codes[i] = linearCode(populations)
		}
		return codes
	}
	return []string{""}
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
