package analysis

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

// An objectKey tells objects apart by apgcode, or failing that by what it does.
type objectKey struct {
	apgcode string
	kind    Kind
	period  int64
	cells   int // only without an apgcode
}

// A tally counts objects, and their cells in the generation counted.
type tally map[objectKey]Object

func (t tally) add(other tally, times int64) {
	for key, more := range other {
		more.Count = num.Add(t[key].Count, num.Scale(more.Count, times))
		more.Cells = num.Add(t[key].Cells, num.Scale(more.Cells, times))
		t[key] = more
	}
}

// A counter counts the objects in the phases of one cycle, and works out each
// distinct region and cluster once.
type counter struct {
	*calc
	motion
	splitter *objects.Splitter
	regions  map[uint64]region // by fingerprint
	clusters map[clusterKey]tally
}

type region struct {
	pattern pattern
	tally   tally
}

type clusterKey struct {
	shape string
	edge  bool // whether the edge of a grid is in reach
	place cell // only then does it matter
}

func (c *calc) countObjects(y cycle) tally {
	y = c.shortest(oneSpecies(y.pattern), y.motion)
	n := counter{c, y.motion, objects.NewSplitter(y.pattern.Rule()), map[uint64]region{}, map[clusterKey]tally{}}
	n.splitter.Check = c.checkBuffers
	room, p := y.pattern, y.pattern
	for range y.period {
		p = c.advance(p, 1)
		room = c.union(room, p)
	}
	return n.countRegion(y.pattern, room)
}

// countRegion counts the objects of p, which keep within room. It divides what
// is large along empty lanes, so that repetition costs nothing.
func (n *counter) countRegion(p, room pattern) tally {
	fingerprint := p.Fingerprint()
	if known, seen := n.regions[fingerprint]; seen {
		if _, same := p.Repeats(known.pattern); same {
			return known.tally
		}
	}
	t := tally{}
	if along, at, found := n.middleLane(room); found {
		before, after := n.cut(p, along, at)
		roomBefore, roomAfter := n.cut(room, along, at)
		t.add(n.countRegion(before, roomBefore), 1)
		t.add(n.countRegion(after, roomAfter), 1)
	} else {
		by := toOrigin(room)
		t = n.countCells(moved(p, by), moved(room, by))
	}
	n.regions[fingerprint] = region{p, t}
	return t
}

// middleLane looks for empty rows or columns, too many for anything to cross in a
// period, near the middle of a large room.
func (n *counter) middleLane(room pattern) (along geom.Axis, at *big.Int, found bool) {
	const fewCells, mostSteps = 1 << 14, 256
	longer, size := bounds(room).LongerSide()
	if bounded(room) || num.Less(room.Population(), big.NewInt(fewCells)) && num.Less(size, big.NewInt(maxCellReach)) {
		return along, nil, false
	}
	for _, eighths := range []int64{4, 5, 2} { // to get past a large object in the very middle
		for _, along := range []geom.Axis{longer, !longer} {
			from, size := along.Span(bounds(room))
			from = num.Add(from, num.FloorDiv(num.Scale(size, eighths), big.NewInt(8)))
			if at, found := n.findLane(room, along, from, 2+n.shift.Length(), mostSteps); found {
				return along, at, true
			}
		}
	}
	return along, nil, false
}

func (n *counter) countCells(p, room pattern) tally {
	if !listable(room) {
		check(fmt.Errorf("cannot count objects in a region of %v cells with no empty lane through it: the limit is %d", room.Population(), maxCells))
	}
	surface, copies := surfaceOf(p), map[clusterKey]int64{}
	for _, cluster := range n.calc.clusters(p, room, n.shift) {
		key := clusterKey{shape: shapeOf(cluster)}
		if slices.ContainsFunc(cluster, func(at cell) bool { return !surface.Holds(at, n.period+1) }) {
			key.place, key.edge = cluster[0], true
		}
		if copies[key]++; n.clusters[key] == nil {
			n.clusters[key] = n.countCluster(p, cluster)
		}
	}
	t := tally{}
	for key, times := range copies {
		t.add(n.clusters[key], times)
	}
	return t
}

func (n *counter) countCluster(model pattern, cells []cell) tally {
	whole := n.shortest(n.build(model, cells), n.motion)
	t := tally{}
	for _, part := range must(n.splitter.Split(cells, whole.period, model.Generation().Bit(0) == 1)) {
		p, m := n.build(model, part), whole.motion
		for !n.repeats(p, m) { // parts may take each other's places
			m = motion{m.period + whole.period, m.shift.Add(whole.shift)}
		}
		y := n.shortest(p, m)
		key := objectKey{kind: y.kind(), period: y.period, cells: len(part)}
		if flat, found := n.onPlane(y); found {
			key.kind, key.period = flat.kind(), flat.period
			if key.apgcode = n.encode(flat); key.apgcode != "" {
				key.cells = 0
			}
		}
		t.add(tally{key: {key.apgcode, key.kind, key.period, big.NewInt(1), big.NewInt(int64(len(part)))}}, 1)
	}
	return t
}
