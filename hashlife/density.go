package hashlife

import (
	"math"
	"math/bits"
	"runtime"
	"sync"

	"github.com/life/life/hashlife/internal/store"
)

// Window is a grid of Width x Height pixels, each a square of 2^Scale cells.
type Window struct {
	Corner        Point // the top-left cell of the top-left pixel
	Scale         Level
	Width, Height int
}

// Raster holds, row by row, the share of each pixel's cells that are live. A
// share is above 0 exactly when the pixel has such a cell, however large the pixel is.
type Raster struct {
	Width, Height int
	Live          []float64
	Second        []float64 // the share of the second species alone; nil under a rule with one
}

// Density returns what a window shows; a negative size or scale counts as 0. It
// costs the pixels, plus the nodes in view that recent calls have not seen. To
// profit from those, keep the corner's coordinates the same modulo 2^Scale.
func (p *Pattern) Density(w Window) Raster {
	defer runtime.KeepAlive(p)
	w.Width, w.Height, w.Scale = max(w.Width, 0), max(w.Height, 0), max(w.Scale, 0)
	r := Raster{Width: w.Width, Height: w.Height, Live: p.paint(w, livePlane)}
	if p.rule.Species() == 2 {
		r.Second = p.paint(w, secondPlane)
	}
	return r
}

// densityCache keeps the shares of views from one call to the next.
type densityCache struct {
	mu          sync.Mutex
	known       map[sizedView]float64
	offset      Point // of the lens that the views belong to
	collections int   // after another, the views' IDs may mean other squares
}

// shares returns the cached shares for a lattice. The caller holds the lock.
func (c *densityCache) shares(u *Universe, offset Point) map[sizedView]float64 {
	const budgetPerEntry = 1024
	collections := u.store.Collections()
	if c.known == nil || collections != c.collections || !offset.Equal(c.offset) || int64(len(c.known)) > min(u.budget/budgetPerEntry, 1<<21) {
		c.known, c.offset, c.collections = map[sizedView]float64{}, offset, collections
	}
	return c.known
}

func (p *Pattern) paint(w Window, plane int) []float64 {
	u := p.universe
	level := max(w.Scale+Level(bits.Len(uint(max(w.Width, w.Height, 1)-1))), leafLevel)
	l, view := p.tree.view(u.store, plane, w.Corner, level)
	painter := painter{window: w, pixels: make([]float64, w.Width*w.Height), share: fold[float64]{lens: l, leaf: leafShare, join: meanShare}}
	if w.Scale > leafLevel && u.densities.mu.TryLock() {
		defer u.densities.mu.Unlock()
		painter.share.known = u.densities.shares(u, l.offset.Sub(l.offset.floor(w.Scale)))
	}
	painter.paint(view, level, 0, 0)
	return painter.pixels
}

func leafShare(cells *store.Leaf) float64 { return float64(liveCells(cells)) / (leafSide * leafSide) }

func meanShare(quarters [4]float64) float64 {
	const faintest = 0x1p-1000 // far enough from underflow for callers to compute with
	total := quarters[0] + quarters[1] + quarters[2] + quarters[3]
	if total == 0 {
		return 0
	}
	return math.Max(total/4, faintest)
}

type painter struct {
	window Window
	pixels []float64
	share  fold[float64]
}

// paint draws a view whose top-left pixel is x, y.
func (p *painter) paint(view store.Quad, level Level, x, y int) {
	switch w := p.window; {
	case view.Empty() || x >= w.Width || y >= w.Height:
	case level == w.Scale:
		p.pixels[y*w.Width+x] = p.share.of(view, level)
	case level == leafLevel:
		p.paintLeaf(p.share.lens.cells(view, &p.share.buffer), x, y)
	default:
		half := 1 << (level - 1 - w.Scale)
		for i, quarter := range p.share.lens.quarters(view, level) {
			p.paint(quarter, level-1, x+i&1*half, y+i>>1*half)
		}
	}
}

// paintLeaf draws a leaf that spans several pixels.
func (p *painter) paintLeaf(cells *store.Leaf, left, top int) {
	w := p.window
	pixel, cellShare := uint32(1)<<(1<<w.Scale)-1, 1/float64(int(1)<<(2*w.Scale))
	for row, live := range cells {
		y := top + row>>w.Scale
		for live != 0 && y < w.Height {
			column := bits.TrailingZeros32(live) >> w.Scale
			if left+column >= w.Width {
				break
			}
			within := pixel << (column << w.Scale)
			p.pixels[y*w.Width+left+column] += float64(bits.OnesCount32(live&within)) * cellShare
			live &^= within
		}
	}
}
