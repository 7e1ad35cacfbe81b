package tree

import (
	"math/bits"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Window is a grid of Width x Height pixels, each a square of 2^Scale cells.
type Window struct {
	Corner        geom.Point
	Scale         geom.Level
	Width, Height int
}

// Density returns, row by row, the share of each pixel's cells that are set in a plane.
func (t Tree) Density(w Window, plane int) []float64 {
	defer t.doneReading()
	pixels := make([]float64, w.Width*w.Height)
	if plane >= t.planes {
		return pixels
	}
	l, view, level := t.viewOf(w)
	cache := &t.workspace.densities
	if !cache.mu.TryLock() {
		cache = new(densityCache)
		cache.mu.Lock()
		defer cache.close()
	}
	defer cache.mu.Unlock()
	cache.prepare(l, w.Scale)
	painter := painter{w, pixels, l, plane, cache}
	painter.paint(view, level, 0, 0)
	cache.trim()
	return pixels
}

// viewOf returns the view of a square that holds a window.
func (t Tree) viewOf(w Window) (*lens, store.Quad, geom.Level) {
	level := max(w.Scale+geom.Level(bits.Len(uint(max(w.Width, w.Height, 1)-1))), leafLevel)
	l, view := t.view(t.workspace.store, w.Corner, level)
	return l, view, level
}

// A pixel that is not lined up with the tree covers a corner of each of four
// nodes. There may be vastly more such fours than nodes, so it is the corners
// that are remembered: the shares of a square on each side of the lattice's lines.
type corners [4]float64

type cornersKey struct {
	id    store.ID
	plane int32
	level geom.Level // tells apart a root's empty surroundings
}

// densityCache keeps corners from one call to the next.
type densityCache struct {
	mu sync.Mutex
	account
	known       memo[cornersKey, corners]
	offset      geom.Point // of the lattice
	collections int        // after another, the IDs may mean other squares
}

func (c *densityCache) prepare(l *lens, scale geom.Level) {
	c.store = l.store
	offset, collections := l.offset.Sub(l.offset.Floor(scale)), l.store.Collections()
	if collections != c.collections || !offset.Equal(c.offset) {
		c.close()
		c.known, c.offset, c.collections = nil, offset, collections
	}
}

func (c *densityCache) trim() {
	if c.used > min(c.store.Scratch.Allowance()/2, 256<<20) {
		c.close()
		c.known = nil
	}
}

type painter struct {
	window Window
	pixels []float64
	lens   *lens
	plane  int
	cache  *densityCache
}

func (p *painter) corners(id store.ID, level geom.Level) (c corners) {
	l, key := p.lens, cornersKey{id, int32(p.plane), level}
	if id == store.Empty {
		return c
	}
	if level == leafLevel {
		var counts [4]int
		for y, row := range l.store.Plane(id, p.plane) {
			south := keptIf(uint(y) >= l.leafY, uint32(2))
			east := bits.OnesCount32(row >> l.leafX)
			counts[south], counts[south+1] = counts[south]+bits.OnesCount32(row)-east, counts[south+1]+east
		}
		for i, n := range counts {
			c[i] = float64(n) / (leafSide * leafSide)
		}
		return c
	}
	c, ok := p.cache.known[key]
	if ok {
		return c
	}
	for i, child := range l.children(id, level).Quarters() {
		for j, share := range p.corners(child, level-1) {
			const faintest = 0x1p-1000 // far enough from underflow for callers to compute with
			if share > 0 {
				c[l.cornerOf(level, i, j)] += max(share/4, faintest)
			}
		}
	}
	p.cache.known.add(&p.cache.account, key, c)
	return c
}

// cornerOf returns the corner of a square that holds a corner of one of its quarters.
func (l *lens) cornerOf(level geom.Level, quarter, corner int) uint32 {
	// The quarters' corners make four strips each way, and the line runs after the first or the third.
	lineX, lineY := 2*int(l.offset.X.Bit(int(level-1))), 2*int(l.offset.Y.Bit(int(level-1)))
	return keptIf(quarter&1*2+corner&1 > lineX, uint32(1)) + keptIf(quarter&2+corner>>1 > lineY, uint32(2))
}

// paint draws a view whose top-left pixel is x, y.
func (p *painter) paint(view store.Quad, level geom.Level, x, y int) {
	switch w := p.window; {
	case view.Empty() || x >= w.Width || y >= w.Height:
	case level == w.Scale:
		var share float64
		for i, id := range view.Quarters() {
			share += p.corners(id, level)[3-i]
		}
		p.pixels[y*w.Width+x] = min(share, 1)
	case level == leafLevel:
		p.paintLeaf(&p.lens.cells(view)[p.plane], x, y)
	default:
		half := 1 << (level - 1 - w.Scale)
		for i, quarter := range p.lens.quarters(view, level) {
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
