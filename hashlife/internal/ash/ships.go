package ash

import (
	"math"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/tile"
)

// Ships in flight would be half of a soup's work. So one whose period divides a stride is lifted
// off the tiles, and landed again before any step in which something could come within its reach.

const (
	liftGap = 3 * tile.Stride
	// widestWake is the most that a stride may change of a ship's rows and columns.
	widestWake = 14
	// clearance is how far a cell must be from a ship's path to stay out of reach for a stride.
	clearance = tile.Stride + reach
)

// A ship is a piece that has been lifted.
type ship struct {
	piece
	lifted int64     // the age at which it was where piece says
	due    int64     // an age up to which it is out of reach of the other ships
	safe   int64     // and one before which it is out of reach of the tiles, unless a ship lands
	stride geom.Cell // how far it goes in one
	zone   geom.Box  // that must be empty for its first step
}

func (s *ship) gone(age int64) geom.Cell {
	n := (age - s.lifted) / tile.Stride
	return geom.Cell{X: n * s.stride.X, Y: n * s.stride.Y}
}

func (s *ship) at(age int64) piece {
	by := s.gone(age)
	return piece{s.shape, s.piece.at.Add(by), s.box.Moved(by)}
}

// moveShips lifts and lands them before a stride.
func (r *SoupRunner) moveShips(f *soup) {
	if age := f.Age(); age%sampleGap == 0 {
		f.SmallChanges(kernel.TileSide, func(wake geom.Box) {
			if f.Outlying(wake) {
				r.lift(f, r.cellsAround(f, wake))
			}
		})
	} else if age%liftGap == 0 {
		f.SmallChanges(widestWake, func(wake geom.Box) {
			if f.Moved(wake) {
				r.lift(f, f.AppendCells(r.listed[:0], wake))
			}
		})
	}
	f.landShips()
}

// cellsAround returns the cells in and around a box. Ships that are too close to be lifted singly would reach the edge.
func (r *SoupRunner) cellsAround(f *soup, box geom.Box) []geom.Cell {
	const rounds = 3
	cells := r.listed[:0]
	for range rounds {
		cells = f.AppendCells(cells[:0], box.Grow(clearance+tile.Stride))
		if len(cells) > 0 {
			box = geom.Around(cells)
		}
	}
	return cells
}

// lift takes cells off the tiles if they are a ship with nothing near it.
func (r *SoupRunner) lift(f *soup, cells []geom.Cell) {
	r.listed = cells
	if len(cells) == 0 {
		return
	}
	s := ship{piece: r.place(cells, tile.Stride), lifted: f.Age(), due: math.MaxInt64}
	if !s.moves() || tile.Stride%s.period != 0 {
		return
	}
	s.stride = s.travel(tile.Stride)
	s.zone = s.box.Union(s.box.Moved(s.stride)).Grow(clearance)
	if f.Count(s.zone) != len(cells) {
		return
	}
	for i := range f.ships {
		other := f.ships[i].at(f.Age())
		if from, to := encounter(&s.piece, &other); from <= to && to >= 0 {
			s.due = min(s.due, f.Age()+int64(max(from, 0)))
		}
	}
	if s.due > f.Age()+liftGap {
		f.Set(cells, false, geom.Cell{})
		f.ships = append(f.ships, s)
	}
}

// isClear reports whether s can stay lifted for a stride, and notes if it can for longer.
func (f *soup) isClear(s *ship) bool {
	zone := s.zone.Moved(s.gone(f.Age()))
	// Each later stride, the ship and the nearest cell can close on each other by so much.
	closing := tile.Stride + s.stride.Length()
	if gap := zone.Distance(f.Extent()); gap > 0 {
		s.safe = f.Age() + tile.Stride*(1+(gap-1)/closing)
		return true
	}
	return f.Count(zone) == 0
}

func (f *soup) landShips() {
	for i, age := 0, f.Age(); i < len(f.ships); i++ {
		if s := &f.ships[i]; s.due <= age+tile.Stride || s.safe <= age && !f.isClear(s) {
			f.Set(s.cells, true, s.at(age).at)
			f.ships, i = slices.Delete(f.ships, i, i+1), -1
			for other := range f.ships { // which it may be near
				f.ships[other].safe = 0
			}
		}
	}
}
