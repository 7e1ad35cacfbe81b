package analysis

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

// A Placed is one object of a generation, and where it is.
type Placed struct {
	Kind       Kind   // StillLife, Oscillator, Spaceship or Active
	Apgcode    string // empty if it is Active, or too large for one
	Period     int64  // 0 if it is Active
	DX, DY     int64  // displacement per period
	Population int64
	Bounds     hashlife.Rect // beyond an edge of the grid, if it lies across that

	// Lane and Timing are nil except for a glider, and stay the same as it flies.
	// Mirror it about the cell 0,0 to head down and right. At generation Timing it is
	// then bo$2bo$3o!, with the corner of its box at Lane,0.
	Lane, Timing *big.Int
}

// Objects takes p apart, settled or not, and lists the objects in the reading order
// of their boxes. Each cell is in one. What repeats when left alone, within 2,048
// generations, is divided as by [Census]. The other cells are Active, in groups that
// have a neighbour in common.
//
// It works cell by cell, up to a limit of 4,000,000, but runs each distinct shape
// once. Species, marks and walls are ignored, and it fails under any other rule of more states.
func Objects(ctx context.Context, p *hashlife.Pattern) (_ []Placed, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	if p = c.liveCells(c.unmarked(p)); num.Less(big.NewInt(maxCells), p.Population()) {
		return nil, fmt.Errorf("cannot list the objects in %v cells: the limit is %d", p.Population(), maxCells)
	}
	all := []Placed{}
	for origin, each := range c.takeApart(p) {
		all = append(all, each.placed(origin, p.Generation()))
	}
	slices.SortStableFunc(all, func(a, b Placed) int { return readingOrder(a.Bounds.Corner(), b.Bounds.Corner()) })
	return all, nil
}

// A sorter takes one generation apart.
type sorter struct {
	*calc
	model    pattern // on the plane, where objects are left alone
	splitter *objects.Splitter
	known    map[string][]piece // by shape, with its first cell at 0,0; nil if it does not repeat
}

// A piece is some cells, in reading order, and what they do by themselves.
type piece struct {
	cells   []cell
	nature  *nature // nil if they do not repeat
	cluster int     // that they came from
	onSeam  bool    // there may be more to it across an edge of the grid
}

type nature struct {
	kind    Kind
	apgcode string
	motion
	flight *flight
}

// takeApart yields the objects of p, each with the point from which its cells count.
func (c *calc) takeApart(p pattern) iter.Seq2[geom.Point, piece] {
	return func(yield func(geom.Point, piece) bool) {
		const bytesPerCell = 200
		defer must(p.Universe().Reserve(bytesPerCell * p.Population().Int64()))()
		s := &sorter{calc: c, model: blank(unbounded(p)), splitter: objects.NewSplitter(unbounded(p).Rule()), known: map[string][]piece{}}
		s.splitter.Check = c.buffers(&c.splitting, p, 0)
		for _, region := range c.listableRegions(nil, p) {
			by := toOrigin(region)
			for _, each := range withActiveJoined(s.reunite(s.piecesOf(moved(region, by)))) {
				if !yield(geom.Point{}.Sub(by), each) {
					return
				}
			}
		}
	}
}

// listableRegions cuts p until the coordinates within each part fit words.
func (c *calc) listableRegions(regions []pattern, p pattern) []pattern {
	near := moved(p, toOrigin(p))
	if listable(near) {
		return append(regions, p)
	}
	parts := c.cutAtWidestLanes(p)
	if len(parts) == 0 {
		check(fmt.Errorf("cannot list objects that are spread over %v cells with no empty lane", extent(near)))
	}
	for _, part := range parts {
		regions = c.listableRegions(regions, part)
	}
	return regions
}

// piecesOf divides p as finely as its next generation allows, but leaves whole what repeats.
func (s *sorter) piecesOf(p pattern) (pieces []piece) {
	surface := surfaceOf(p)
	onSeam := func(at cell) bool { return !walled(p) && !surface.Holds(at, 1) }
	for n, cluster := range s.clusters(p, p, cell{}) {
		var own []piece
		if !slices.ContainsFunc(cluster, onSeam) {
			own = s.objectsIn(cluster)
		} else if mended := slices.Clone(cluster); len(mended) <= objects.MostMended {
			surface.Mend(mended)
			own = s.objectsIn(inReadingOrder(mended))
		}
		if pieces = append(pieces, own...); own != nil {
			continue
		}
		for _, cells := range s.independentParts(cluster) {
			active := piece{cells: cells, cluster: n, onSeam: slices.ContainsFunc(cells, onSeam)}
			if own = nil; !active.onSeam && len(cells) < len(cluster) {
				own = s.objectsIn(cells)
			}
			if pieces = append(pieces, own...); own == nil {
				pieces = append(pieces, active)
			}
		}
	}
	return pieces
}

func inReadingOrder(cells []cell) []cell {
	slices.SortFunc(cells, geom.ReadingOrder)
	return cells
}

// objectsIn returns the objects of some cells, or nil if those do not repeat.
func (s *sorter) objectsIn(cells []cell) (pieces []piece) {
	const mostKnown = 1 << 14
	shape := shapeOf(cells)
	own, seen := s.known[shape]
	if !seen {
		if len(s.known) == mostKnown {
			clear(s.known)
		}
		own = s.runAlone(geom.AppendMoved(nil, cells, cell{}.Sub(cells[0])))
		s.known[shape] = own
	}
	for _, each := range own {
		pieces = append(pieces, piece{cells: geom.AppendMoved(nil, each.cells, cells[0]), nature: each.nature})
	}
	return pieces
}

func (s *sorter) runAlone(cells []cell) (pieces []piece) {
	whole, repeats := s.ownCycle(s.build(s.model, slices.Values(cells)))
	if !repeats {
		return nil
	}
	parts := must(s.splitter.Split(cells, whole.period, isOdd(s.model)))
	back := cells[0].Sub(parts[0][0]) // ships have flown on meanwhile
	for _, part := range parts {
		part = geom.AppendMoved(nil, part, back)
		y := s.cycleOfPart(whole, part)
		n := &nature{kind: y.kind(), apgcode: s.encode(y), motion: y.motion}
		n.flight = s.flightOf(y, part[0])
		pieces = append(pieces, piece{cells: part, nature: n})
	}
	return pieces
}

// withActiveJoined puts together what is left of each cluster.
func withActiveJoined(pieces []piece) (all []piece) {
	places := map[int]int{}
	for _, each := range pieces {
		if i, seen := places[each.cluster]; each.active() && seen {
			all[i].cells = append(slices.Clip(all[i].cells), each.cells...)
			continue
		} else if each.active() {
			places[each.cluster] = len(all)
		}
		all = append(all, each)
	}
	return all
}

func (p piece) placed(origin geom.Point, generation *big.Int) Placed {
	box := geom.Around(p.cells).Rect()
	placed := Placed{Kind: Active, Population: int64(len(p.cells)), Bounds: hashlife.Rect(geom.Between(box.Corner().Add(origin), box.End().Add(origin)))}
	if n := p.nature; n != nil {
		placed.Kind, placed.Apgcode, placed.Period, placed.DX, placed.DY = n.kind, n.apgcode, n.period, n.shift.X, n.shift.Y
		if n.flight != nil {
			placed.Lane, placed.Timing = n.flight.from(p.cells[0].Point().Add(origin), n.shift, generation)
		}
	}
	return placed
}

// A flight says when a glider, mirrored to head down and right, is next in the phase
// that lanes are measured by, and where its corner then is from its first cell now.
type flight struct {
	wait   int64
	corner cell
}

const gliderPeriod = 4

// flightOf returns nil unless y, whose first cell is given, is a glider.
func (c *calc) flightOf(y cycle, first cell) *flight {
	mirror, diagonal := map[cell]hashlife.Orientation{
		{X: 1, Y: 1}: hashlife.Identity, {X: -1, Y: 1}: hashlife.FlipX, {X: 1, Y: -1}: hashlife.FlipY, {X: -1, Y: -1}: hashlife.Rotate180,
	}[y.shift]
	standard := shapeOf([]cell{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}})
	for wait := int64(0); diagonal && y.period == gliderPeriod && wait < gliderPeriod; wait++ {
		p := c.turned(moved(c.advance(y.pattern, wait), cell{}.Sub(first).Point()), mirror)
		if shapeOf(slices.Collect(cellsOf(p))) == standard {
			return &flight{wait, bounds(p).Corner().Cell()}
		}
	}
	return nil
}

func (f *flight) from(first geom.Point, heading cell, generation *big.Int) (lane, timing *big.Int) {
	corner := geom.Point{X: num.Scale(first.X, heading.X), Y: num.Scale(first.Y, heading.Y)}.Add(f.corner.Point())
	return num.Sub(corner.X, corner.Y), num.Sub(num.Add(generation, big.NewInt(f.wait)), num.Scale(corner.Y, gliderPeriod))
}
