package analysis

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/apgcode"
)

// An objectKey tells objects apart by apgcode, or failing that by what it does.
type objectKey struct {
	apgcode string
	kind    Kind
	period  int64
	cells   int // only without an apgcode
}

// A tally counts objects, and their cells in the generation counted.
type tally map[objectKey]amount

type amount struct{ objects, cells *big.Int }

func (t tally) add(other tally, times int64) {
	for key, more := range other {
		sum, seen := t[key]
		if !seen {
			sum = amount{new(big.Int), new(big.Int)}
		}
		t[key] = amount{add(sum.objects, scale(more.objects, times)), add(sum.cells, scale(more.cells, times))}
	}
}

// A counter counts the objects in the phases of one cycle, and works out each
// distinct region and cluster once.
type counter struct {
	*calc
	motion
	regions  map[uint64][]region // by fingerprint
	clusters map[clusterKey]tally
}

type region struct {
	pattern pattern
	tally   tally
}

type clusterKey struct {
	shape string
	edge  bool // whether the edge of a grid is in reach
	place vec  // only then does it matter
}

func (c *calc) countObjects(y cycle) tally {
	y = c.shortest(oneSpecies(y.pattern), y.motion)
	n := counter{c, y.motion, map[uint64][]region{}, map[clusterKey]tally{}}
	return n.countRegion(y.pattern, c.envelope(y.pattern, y.period+1))
}

// countRegion counts the objects of p, whose envelope is room. It divides what
// is too large to list along empty lanes, so that repetition costs nothing.
func (n *counter) countRegion(p, room pattern) tally {
	fingerprint := p.Fingerprint()
	for _, known := range n.regions[fingerprint] {
		if _, same := apgcode.Displacement(known.pattern, p); same {
			return known.tally
		}
	}
	t := tally{}
	if along, at, found := n.findLane(room); found {
		side := leadingPart(bounds(room), along, at)
		t.add(n.countRegion(n.crop(p, side), n.crop(room, side)), 1)
		t.add(n.countRegion(n.erase(p, side), n.erase(room, side)), 1)
	} else {
		by := toOrigin(room)
		t = n.countCells(p.Shift(by), room.Shift(by))
	}
	n.regions[fingerprint] = append(n.regions[fingerprint], region{p, t})
	return t
}

// findLane looks for empty rows or columns, too many for anything to cross in a
// period, near the middle of a large envelope.
func (n *counter) findLane(room pattern) (along axis, at *big.Int, found bool) {
	const fewCells, tries = 1 << 14, 256
	box, width := bounds(room), big.NewInt(2+n.shift.length())
	longer, size := longerSide(room)
	if room.Rule().Grid().Bounded() || below(room.Population(), big.NewInt(fewCells)) && below(size, big.NewInt(maxCellReach)) {
		return along, nil, false
	}
	for _, along := range []axis{longer, !longer} {
		from, size := along.span(box)
		for i := int64(0); i < tries && n.ok(); i++ {
			// Spreading the tries out gets past an object in the very middle.
			at := add(half(size), scale(add(floorDiv(size, big.NewInt(4*tries)), big.NewInt(1)), i))
			if i%2 == 1 {
				at = add(half(size), big.NewInt(i/2+1))
			}
			if at.Sign() > 0 && below(at, size) && n.crop(room, along.withSpan(box, add(from, at), width)).Empty() {
				return along, at, true
			}
		}
	}
	return along, nil, false
}

func (n *counter) countCells(p, room pattern) tally {
	roomCells, listed := listCells(room)
	if !listed {
		if n.ok() {
			n.err = fmt.Errorf("cannot count objects in a region of %v cells with no empty lane through it: the limit is %d", room.Population(), maxCells)
		}
		return nil
	}
	cells, _ := listCells(p)
	s := surfaceOf(p)
	copies := map[clusterKey]int64{}
	for _, cluster := range n.calc.clusters(cells, roomCells, n.shift, s) {
		key := clusterKey{shape: shapeOf(cluster)}
		if slices.ContainsFunc(cluster, func(cell vec) bool { return !s.holds(cell, n.period+1) }) {
			key.place, key.edge = cluster[0], true
		}
		if copies[key]++; n.clusters[key] == nil && n.ok() {
			n.clusters[key] = n.countCluster(p, cluster)
		}
	}
	t := tally{}
	for key, times := range copies {
		t.add(n.clusters[key], times)
	}
	return t
}

func (n *counter) countCluster(model pattern, cells []vec) tally {
	whole := n.shortest(n.build(model, cells), n.motion)
	t := tally{}
	for _, part := range n.split(whole, cells) {
		p, m := n.build(model, part), whole.motion
		for !n.repeats(p, m) && n.ok() { // parts may take each other's places
			m = motion{m.period + whole.period, m.shift.plus(whole.shift)}
		}
		y := n.shortest(p, m)
		key := objectKey{kind: y.kind(), period: y.period, cells: len(part)}
		if flat, found := n.flatten(y); found {
			key.kind, key.period = flat.kind(), flat.period
			if key.apgcode = n.encode(flat); key.apgcode != "" {
				key.cells = 0
			}
		}
		t.add(tally{key: {big.NewInt(1), big.NewInt(int64(len(part)))}}, 1)
	}
	return t
}
