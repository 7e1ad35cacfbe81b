package analysis

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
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
// generations, is divided as by [Census]. So are gliders that are about to hit something.
// The other cells are Active, in groups that have a neighbour in common.
//
// It works cell by cell, up to a limit of 4,000,000, but runs each distinct shape
// once. Species, marks and walls are ignored, and it fails under any other rule of more states, or of long range.
func Objects(ctx context.Context, p *hashlife.Pattern) ([]Placed, error) {
	return algebra.Do(ctx, func(ops *algebra.Ops) ([]Placed, error) {
		p, all := ops.SeparableCells(ops.Unmarked(p)), []Placed{}
		if num.Less(big.NewInt(algebra.MaxCells), p.Population()) {
			return nil, fmt.Errorf("cannot list the objects in %v cells: the limit is %d", p.Population(), algebra.MaxCells)
		}
		for origin, each := range takeApart(ops, p) {
			all = append(all, each.placed(origin, p.Generation()))
		}
		slices.SortStableFunc(all, func(a, b Placed) int { return readingOrder(a.Bounds.Corner(), b.Bounds.Corner()) })
		return all, nil
	})
}

// A separator takes one generation apart.
type separator struct {
	ops      *algebra.Ops
	model    pattern // on the plane, where objects are left alone
	splitter *objects.Splitter
	known    *knownShapes
}

// A piece is some cells, in reading order, and what they do by themselves.
type piece struct {
	cells     []cell
	behaviour *behaviour // nil if they do not repeat
	cluster   int        // that they came from
	onSeam    bool       // there may be more to it across an edge of the grid
}

// A behaviour is what the cells of an object do when left alone.
type behaviour struct {
	apgcode string
	recur.Motion
	glider *gliderPhase
}

// takeApart yields the objects of p, each with the point from which its cells count.
func takeApart(ops *algebra.Ops, p pattern) iter.Seq2[geom.Point, piece] {
	return func(yield func(geom.Point, piece) bool) {
		const bytesPerCell = 200
		if !ops.Claim(algebra.Objects, p, bytesPerCell*p.Population().Int64()) {
			return
		}
		plane := algebra.Blank(algebra.Unbounded(p))
		s := &separator{ops: ops, model: plane, splitter: ops.NewSplitter(plane), known: shapesFor(plane)}
		defer s.known.release(ops)
		for _, region := range listableRegions(ops, nil, p) {
			by := algebra.ToOrigin(region)
			for _, each := range s.withActiveJoined(s.reunite(s.piecesOf(algebra.Moved(region, by)))) {
				if !ops.OK() || !yield(geom.Point{}.Sub(by), each) {
					return
				}
			}
		}
	}
}

// listableRegions cuts p until the coordinates within each part fit words.
func listableRegions(ops *algebra.Ops, regions []pattern, p pattern) []pattern {
	near := algebra.Moved(p, algebra.ToOrigin(p))
	if algebra.Listable(near) {
		return append(regions, p)
	}
	parts := ops.CutAtWidestLanes(p)
	if len(parts) == 0 {
		ops.Check(fmt.Errorf("cannot list objects that are spread over %v cells with no empty lane", algebra.Extent(near)))
	}
	for _, part := range parts {
		regions = listableRegions(ops, regions, part)
	}
	return regions
}

// piecesOf divides p as finely as its next generation allows, but leaves whole what repeats.
func (s *separator) piecesOf(p pattern) (pieces []piece) {
	surface := algebra.SurfaceOf(p)
	onSeam := func(at cell) bool { return !algebra.Walled(p) && !surface.Holds(at, 1) }
	for n, cluster := range s.ops.Clusters(p, p, cell{}) {
		if !s.ops.OK() {
			return nil
		}
		var own []piece
		if !slices.ContainsFunc(cluster, onSeam) {
			own = s.objectsIn(cluster)
		} else if mended := slices.Clone(cluster); len(mended) <= objects.MostMended {
			surface.Mend(mended)
			own = s.objectsIn(inReadingOrder(mended))
		}
		if own == nil {
			own = s.independentPieces(cluster, n, onSeam)
		}
		pieces = append(pieces, own...)
	}
	return pieces
}

// independentPieces divides cluster number n, which does not repeat.
func (s *separator) independentPieces(cluster []cell, n int, onSeam func(cell) bool) (pieces []piece) {
	parts := slices.Clone(s.splitter.Independent(cluster, algebra.IsOdd(s.model)))
	for i := range parts {
		parts[i] = slices.Clone(parts[i]) // the splitter is about to be used again
	}
	for _, cells := range parts {
		active := piece{cells: cells, cluster: n, onSeam: slices.ContainsFunc(cells, onSeam)}
		var own []piece
		if !active.onSeam && len(cells) < len(cluster) {
			own = s.objectsIn(cells)
		}
		if own == nil {
			own = []piece{active}
		}
		pieces = append(pieces, own...)
	}
	return pieces
}

func inReadingOrder(cells []cell) []cell {
	slices.SortFunc(cells, geom.ReadingOrder)
	return cells
}

// objectsIn returns the objects of some cells, or nil if those do not repeat.
func (s *separator) objectsIn(cells []cell) (pieces []piece) {
	shape := objects.ShapeOf(cells)
	own, seen := s.known.pieces[shape]
	if !seen {
		own = s.runAlone(geom.AppendMoved(nil, cells, cell{}.Sub(cells[0])))
		s.known.add(shape, own)
	}
	for _, each := range own {
		pieces = append(pieces, piece{cells: geom.AppendMoved(nil, each.cells, cells[0]), behaviour: each.behaviour})
	}
	return pieces
}

func (s *separator) runAlone(cells []cell) (pieces []piece) {
	whole, repeats := recur.OwnCycle(s.ops, s.ops.Build(s.model, slices.Values(cells)))
	if !repeats {
		return nil
	}
	parts := s.splitter.Split(cells, whole.Period, algebra.IsOdd(s.model))
	for _, part := range parts {
		part = geom.AppendMoved(nil, part, cells[0].Sub(parts[0][0])) // ships have flown on meanwhile
		y := whole
		if len(parts) > 1 {
			y = cycleOfPart(s.ops, whole, part)
		}
		n := &behaviour{encode(s.ops, y, false), y.Motion, gliderPhaseOf(s.ops, y, part[0])}
		pieces = append(pieces, piece{cells: part, behaviour: n})
	}
	return pieces
}

// withActiveJoined puts together what is left of each cluster, and divides that again if it is gliders that are arriving.
func (s *separator) withActiveJoined(pieces []piece) []piece {
	groups, places := make([][]piece, len(pieces)), map[int]int{}
	for i, each := range pieces {
		if first, seen := places[each.cluster]; seen && each.active() {
			joined := &groups[first][0]
			joined.cells, joined.onSeam = append(joined.cells, each.cells...), joined.onSeam || each.onSeam
			continue
		} else if each.active() {
			places[each.cluster] = i
		}
		groups[i] = pieces[i : i+1]
	}
	for _, i := range places {
		if own := s.arrivalsIn(groups[i][0]); own != nil {
			groups[i] = own
		}
	}
	return slices.Concat(groups...)
}

func (p piece) placed(origin geom.Point, generation *big.Int) Placed {
	box := geom.Around(p.cells).Rect()
	placed := Placed{Kind: Active, Population: int64(len(p.cells)), Bounds: hashlife.Rect(geom.Between(box.Corner().Add(origin), box.End().Add(origin)))}
	if n := p.behaviour; n != nil {
		placed.Kind, placed.Apgcode, placed.Period, placed.DX, placed.DY = kindOf(n.Motion), n.apgcode, n.Period, n.Shift.X, n.Shift.Y
		if n.glider != nil {
			placed.Lane, placed.Timing = n.glider.from(p.cells[0].Point().Add(origin), n.Shift, generation)
		}
	}
	return placed
}
