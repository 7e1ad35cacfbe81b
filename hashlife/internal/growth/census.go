package growth

import (
	"crypto/md5"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// A Code is Catagolue's yl code for an engine, and how that moves.
type Code struct {
	Apgcode string
	recur.Motion
}

// Census returns the engines, and the ash that lies at the vertices, if it can part them.
func (d *Description) Census(ops *algebra.Ops) (codes []Code, ash []recur.Cycle, parted bool) {
	for vertex, m := range d.motions {
		// Seen from the vertex, the middle of a trail shows where all its pieces would be.
		far, inLine := algebra.Moved(d.far, geom.Point{}.Sub(d.vertexPlace(vertex))), algebra.Blank(d.far)
		near := around(d.reach, 0)
		for _, s := range d.trailsAt(vertex) {
			inLine = ops.Union(inLine, ops.Crop(algebra.Moved(d.far, geom.Point{}.Sub(d.trailPlace(s, 2))), near))
		}
		own := ops.Xor(ops.Crop(far, near), ops.Intersect(far, inLine))
		rest, others := bystanders(ops, far, own, m)
		isEngine := slices.Contains(d.Engines, vertex)
		if rest == nil || !isEngine && others != nil {
			return nil, nil, false
		}
		if !rest.Empty() {
			ash = append(ash, recur.Cycle{Pattern: rest, Motion: m})
		}
		if !isEngine {
			continue
		}
		for _, code := range growthCodes(ops, ops.Xor(far, rest), others, algebra.Extent(own), m.Period) {
			codes = append(codes, Code{code, m})
		}
	}
	return codes, ash, !slices.ContainsFunc(codes, func(c Code) bool { return c.Apgcode == "" })
}

// bystanders looks at the clusters of p that have a cell of own. It returns what in them
// repeats by itself and makes no difference to anything else, and the clusters that are left.
// Both are nil if there are too many cells to list.
func bystanders(ops *algebra.Ops, p, own pattern, m recur.Motion) (rest pattern, others []pattern) {
	const margin = 32 // for the rest of such a cluster
	near := ops.Crop(p, around(algebra.Extent(own), margin))
	wider := ops.Crop(p, around(algebra.Extent(own), margin+m.Period+m.Shift.Length())) // no news of this cut reaches near within a period
	room := ops.Envelope(wider, m.Period, 1)
	if !algebra.Listable(room) {
		return nil, nil
	}
	ownClusters := func(p, room pattern, shift cell) (all []pattern) {
		for _, cluster := range ops.Clusters(p, room, shift) {
			if object := ops.Build(p, slices.Values(cluster)); !ops.Intersect(object, own).Empty() {
				all = append(all, object)
			}
		}
		return all
	}
	rest = algebra.Blank(p)
	for _, cluster := range ownClusters(near, room, m.Shift) {
		if recur.Repeats(ops, cluster, m) {
			rest = ops.Union(rest, cluster)
			continue
		}
		for _, object := range ownClusters(cluster, cluster, cell{}) { // which others may pass closely, without a touch
			if recur.Repeats(ops, object, m) && ops.Apart(object, ops.Xor(wider, object), m.Period, 0) {
				rest, cluster, wider = ops.Union(rest, object), ops.Xor(cluster, object), ops.Xor(wider, object)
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
// clusters. One is "" if the trails cannot be cut without harm, or the growth is not linear.
func growthCodes(ops *algebra.Ops, p pattern, clusters []pattern, radius *big.Int, period int64) []string {
	const mostCuts, warmUp = 64, 4 // periods, after which an engine alone has as much activity behind it as ever
	p = ops.Crop(p, around(radius, 4*period+2*mostCuts))
	alone := func(part pattern) bool { return ops.Apart(part, ops.Xor(p, part), 4, period) }
	gain := func(p pattern) int64 { return num.Sub(ops.Advance(p, period).Population(), p.Population()).Int64() }
	for n := range int64(mostCuts) {
		inside := ops.Crop(p, around(radius, period+n))
		if !alone(inside) {
			continue
		}
		var engines []pattern
		unexplained := gain(inside)
		for _, cluster := range clusters {
			if len(clusters) == 1 || !alone(cluster) {
				continue
			} else if warm := ops.Advance(cluster, warmUp*period); gain(warm) > 0 {
				engines, unexplained = append(engines, warm), unexplained-gain(warm)
			}
		}
		if len(engines) < 2 || unexplained != 0 {
			engines = []pattern{inside}
		}
		codes := make([]string, len(engines))
		for i, engine := range engines {
			var populations []int64
			for _, phase := range ops.Generations(engine, 3*period, 1) {
				populations = append(populations, phase.Population().Int64())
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
