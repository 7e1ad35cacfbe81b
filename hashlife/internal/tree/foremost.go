package tree

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Foremost returns, row by row, the state of the highest rank in each pixel of a window. Dead cells have rank 0.
func (t Tree) Foremost(w Window, rank *[256]uint8) []State {
	defer t.doneReading()
	l, view, level := t.viewOf(w)
	p := ranker{account: account{store: l.store}, window: w, lens: l, rank: rank, cells: make(block, t.planes), pixels: make([]State, w.Width*w.Height)}
	defer p.close()
	p.paint(view, level, 0, 0)
	return p.pixels
}

// A ranker is a [painter] of states.
type ranker struct {
	account
	window Window
	lens   *lens
	rank   *[256]uint8
	cells  block
	pixels []State
	known  memo[cornersKey, [4]State]
}

func (p *ranker) raise(best *State, s State) {
	if p.rank[s] > p.rank[*best] {
		*best = s
	}
}

func (p *ranker) corners(id store.ID, level geom.Level) [4]State {
	l, key := p.lens, cornersKey{id: id, level: level}
	c, ok := p.known[key]
	if ok || id == store.Empty {
		return c
	}
	if level == leafLevel {
		p.cells.load(l.store, id).each(func(x, y uint, s State) {
			p.raise(&c[keptIf(x >= l.leafX, uint32(1))+keptIf(y >= l.leafY, uint32(2))], s)
		})
	} else {
		for i, child := range l.children(id, level).Quarters() {
			for j, s := range p.corners(child, level-1) {
				p.raise(&c[l.cornerOf(level, i, j)], s)
			}
		}
	}
	p.known.add(&p.account, key, c)
	return c
}

func (p *ranker) paint(view store.Quad, level geom.Level, x, y int) {
	switch w := p.window; {
	case view.Empty() || x >= w.Width || y >= w.Height:
	case level == leafLevel && w.Scale < leafLevel:
		p.lens.cells(view).each(func(column, row uint, s State) {
			if x, y := x+int(column>>w.Scale), y+int(row>>w.Scale); x < w.Width && y < w.Height {
				p.raise(&p.pixels[y*w.Width+x], s)
			}
		})
	case level == w.Scale:
		for i, id := range view.Quarters() {
			p.raise(&p.pixels[y*w.Width+x], p.corners(id, level)[3-i])
		}
	default:
		half := 1 << (level - 1 - w.Scale)
		for i, quarter := range p.lens.quarters(view, level) {
			p.paint(quarter, level-1, x+i&1*half, y+i>>1*half)
		}
	}
}
