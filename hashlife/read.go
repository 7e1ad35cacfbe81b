package hashlife

import (
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
)

// Empty reports, at no cost, whether p has no occupied cell.
func (p *Pattern) Empty() bool { return p.world.Cells.Empty() }

// At returns the state of one cell.
func (p *Pattern) At(cell Point) State { return State(p.world.Cells.At(geom.Point(cell))) }

// Population returns the number of live cells: under History and Super, of those
// of odd states. Only the first call has a cost.
func (p *Pattern) Population() *big.Int {
	r, cells := p.Rule(), p.world.Cells
	total := cells.Population()
	for state := 2; state < r.States() && !r.Alive(uint8(state)); state += 2 {
		total.Sub(total, cells.PopulationOf(tree.State(state)))
	}
	return total
}

// PopulationOf returns the number of cells of one state; for Dead, 0.
func (p *Pattern) PopulationOf(state State) *big.Int {
	return p.world.Cells.PopulationOf(tree.State(state))
}

// Bounds returns the smallest rectangle that holds all occupied cells, or
// Box(0, 0, 0, 0) and false if there are none. Only the first call has a cost.
func (p *Pattern) Bounds() (Rect, bool) { return Rect(p.world.Cells.Bounds()), !p.Empty() }

// Equal reports whether p and q have the same cells, of the same states, in
// the same place. It ignores rule and generation. The patterns may belong to
// different Universes, though within one it is often instant.
func (p *Pattern) Equal(q *Pattern) bool { return p.world.Cells.Equal(q.world.Cells) }

// Repeats reports whether p has the cells of earlier and will go on as that does,
// and if so how far they have moved. The two must have the same rule and grid, and
// a background that flashes must be in the same phase. On a bounded grid the cells
// may have moved only round a torus or along an unbounded axis. Like
// [Pattern.Equal], it works across Universes.
func (p *Pattern) Repeats(earlier *Pattern) (by Point, ok bool) {
	moved, ok := p.world.Repeats(earlier.world)
	return Point(moved), ok
}

// Fingerprint returns a hash of p's cells and states that does not depend on
// where they lie. Equal fingerprints are only a hint: confirm with [Pattern.Shift]
// and [Pattern.Equal]. The value may differ between versions, so do not store it.
func (p *Pattern) Fingerprint() uint64 { return p.world.Cells.Fingerprint() }

// Window is a grid of Width x Height pixels, each a square of 2^Scale cells.
type Window struct {
	Corner        Point // the top-left cell of the top-left pixel
	Scale         Level
	Width, Height int
}

// Raster holds, row by row, the share of each pixel's cells that are occupied. A
// share is above 0 exactly when the pixel has such a cell, however large the pixel is.
type Raster struct {
	Width, Height int
	Live          []float64 // marks too, under History and Super
	Second        []float64 // the share of the second species alone; nil except under Immigration
	// States has the state that stands for each pixel: of those in it, the lowest that counts
	// as population, or else the highest. It is nil under Immigration and rules of two states.
	States []State
}

// Density returns what a window shows; a negative size or scale counts as 0. It
// costs the pixels, plus the nodes in view that recent calls have not seen. To
// profit from those, keep the corner's coordinates the same modulo 2^Scale.
func (p *Pattern) Density(w Window) Raster {
	window := tree.Window{Corner: geom.Point(w.Corner), Scale: geom.Level(max(w.Scale, 0)), Width: max(w.Width, 0), Height: max(w.Height, 0)}
	r := Raster{Width: window.Width, Height: window.Height, Live: p.world.Cells.Density(window, 0)}
	if own := p.Rule(); own.HasSpecies() {
		r.Second = p.world.Cells.Density(window, 1)
	} else if own.States() > 2 {
		var rank [256]uint8
		for state := 1; state < own.States(); state++ {
			rank[state] = uint8(state)
			if own.Alive(uint8(state)) {
				rank[state] = uint8(256 - state)
			}
		}
		r.States = make([]State, len(r.Live))
		for i, state := range p.world.Cells.Foremost(window, &rank) {
			r.States[i] = State(state)
		}
	}
	return r
}
