package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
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

func (t tally) add(other tally) {
	for key, more := range other {
		more.Count, more.Cells = num.Add(t[key].Count, more.Count), num.Add(t[key].Cells, more.Cells)
		t[key] = more
	}
}

// count adds one object of so many cells.
func (t tally) count(apgcode string, kind Kind, period int64, cells int) {
	key := objectKey{apgcode, kind, period, 0}
	if apgcode == "" {
		key.cells = cells
	}
	t.add(tally{key: {apgcode, kind, period, big.NewInt(1), big.NewInt(int64(cells))}})
}

// list returns the objects, commonest first.
func (t tally) list() []Object {
	found := slices.AppendSeq([]Object{}, maps.Values(t))
	slices.SortFunc(found, func(a, b Object) int {
		return cmp.Or(b.Count.Cmp(a.Count), b.Cells.Cmp(a.Cells), cmp.Compare(a.Apgcode, b.Apgcode),
			cmp.Compare(a.Period, b.Period), cmp.Compare(a.Kind, b.Kind))
	})
	return found
}

// A counter counts the objects in the phases of one cycle, and works out each
// distinct region and cluster once.
type counter struct {
	ops *algebra.Ops
	recur.Motion
	splitter           *objects.Splitter
	regions            map[uint64]region // by fingerprint
	clusters           map[clusterKey]tally
	cached, mostCached int64 // about the bytes in those two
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

func countObjects(ops *algebra.Ops, y recur.Cycle) tally {
	y = recur.Shortest(ops, algebra.OneSpecies(y.Pattern), y.Motion)
	n := counter{ops, y.Motion, ops.NewSplitter(y.Pattern), map[uint64]region{}, map[clusterKey]tally{}, 0, 2<<20 + y.Pattern.Universe().Stats().Budget/16}
	return n.countRegion(y.Pattern, ops.Envelope(y.Pattern, y.Period, 1))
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
	if along, at, found := n.middleLane(p, room); found {
		before, after := n.ops.Cut(p, along, at)
		roomBefore, roomAfter := n.ops.Cut(room, along, at)
		t.add(n.countRegion(before, roomBefore))
		t.add(n.countRegion(after, roomAfter))
	} else {
		by := algebra.ToOrigin(room)
		t = n.countCells(algebra.Moved(p, by), algebra.Moved(room, by))
	}
	n.makeRoom(t, 0)
	n.regions[fingerprint] = region{p, t}
	return t
}

// makeRoom empties the caches if a tally and its key would take them past a small share of the budget.
func (n *counter) makeRoom(t tally, keyBytes int) {
	n.cached += int64(keyBytes + 1024 + 256*len(t))
	if n.cached > n.mostCached {
		clear(n.regions)
		clear(n.clusters)
		n.cached = 0
	}
}

// middleLane looks for empty rows or columns near the middle of a large room. They
// must be too many for anything to cross in a period, or else be seen to part p.
func (n *counter) middleLane(p, room pattern) (along geom.Axis, at *big.Int, found bool) {
	const fewCells, mostSteps = 1 << 13, 256
	longer, size := algebra.Bounds(room).LongerSide()
	if algebra.Bounded(room) || num.Less(room.Population(), big.NewInt(fewCells)) && num.Less(size, big.NewInt(algebra.MaxCellReach)) {
		return along, nil, false
	}
	for _, eighths := range []int64{4, 5, 2} { // to get past a large object in the very middle
		for _, along := range []geom.Axis{longer, !longer} {
			from, size := along.Span(algebra.Bounds(room))
			from = num.Add(from, num.FloorDiv(num.Scale(size, eighths), big.NewInt(8)))
			if at, found := n.ops.FindLane(room, along, from, 2+n.Shift.Length(), mostSteps); found {
				return along, at, true
			}
			if at, found := n.ops.FindLane(room, along, from, 1, mostSteps); found && !n.Moves() {
				if before, after := n.ops.Cut(p, along, at); n.ops.Apart(before, after, n.Period, 0) {
					return along, at, true
				}
			}
		}
	}
	return along, nil, false
}

var errCrowded = errors.New("cannot count objects")

func (n *counter) countCells(p, room pattern) tally {
	if !algebra.Listable(room) {
		n.ops.Check(fmt.Errorf("%w in a region of %v cells with no empty lane through it: the limit is %d", errCrowded, room.Population(), algebra.MaxCells))
		return nil
	}
	surface, t := algebra.SurfaceOf(p), tally{}
	for _, cluster := range n.ops.Clusters(p, room, n.Shift) {
		key := clusterKey{shape: objects.ShapeOf(cluster)}
		if slices.ContainsFunc(cluster, func(at cell) bool { return !surface.Holds(at, n.Period+1) }) {
			key.place, key.edge = cluster[0], true
		}
		own := n.clusters[key]
		if own == nil {
			own = n.countCluster(p, cluster)
			n.makeRoom(own, len(key.shape))
			n.clusters[key] = own
		}
		t.add(own)
	}
	return t
}

func (n *counter) countCluster(model pattern, cells []cell) tally {
	whole := recur.Shortest(n.ops, n.ops.Build(model, slices.Values(cells)), n.Motion)
	t := tally{}
	for _, part := range n.splitter.Split(cells, whole.Period, algebra.IsOdd(model)) {
		y, code := cycleOfPart(n.ops, whole, part), ""
		if flat, found := recur.OnPlane(n.ops, y); found {
			y, code = flat, encode(n.ops, flat, false)
		}
		t.count(code, kindOf(y.Motion), y.Period, len(part))
	}
	return t
}

// cycleOfPart returns the cycle of one object that a Splitter found in whole.
func cycleOfPart(ops *algebra.Ops, whole recur.Cycle, part []cell) recur.Cycle {
	p, m := ops.Build(whole.Pattern, slices.Values(part)), whole.Motion
	for !recur.Repeats(ops, p, m) && ops.OK() { // parts may take each other's places
		m = recur.Motion{Period: m.Period + whole.Period, Shift: m.Shift.Add(whole.Shift)}
	}
	return recur.Shortest(ops, p, m)
}
