package tree

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// Equal reports whether two trees, of any workspaces, have the same cells in the same place.
func (t Tree) Equal(other Tree) bool {
	defer t.doneReading()
	defer other.doneReading()
	if t.workspace == other.workspace && t.level == other.level && !t.hidden && !other.hidden && t.corner.Equal(other.corner) {
		return t.id == other.id
	}
	if a, b := t.Bounds(), other.Bounds(); !a.Corner().Equal(b.Corner()) || !a.Size().Equal(b.Size()) {
		return false
	}
	l, view := other.view(other.workspace.store, t.corner, t.level)
	c := comparer{account: account{store: t.workspace.store}, frame: t.frame, lens: l}
	defer c.close()
	return c.shows(view, t.id, t.level)
}

type comparison struct {
	sizedView
	id store.ID
}

// comparer compares the squares of one frame with views of another.
type comparer struct {
	account
	frame   frame
	lens    *lens
	matched memo[comparison, bool]
}

func (c *comparer) shows(view store.Quad, id store.ID, level geom.Level) bool {
	pair := comparison{sizedView{view, level}, id}
	switch {
	case view.Empty():
		return id == store.Empty
	case c.store == c.lens.store && c.lens.exact(level) && !c.frame.hidden:
		return id == view.NW()
	case level == leafLevel:
		return c.showsLeaf(c.lens.cells(view), id)
	case c.matched[pair]:
		return true
	}
	children := c.store.Children(id).Quarters()
	for i, quarter := range c.lens.quarters(view, level) {
		if !c.shows(quarter, children[i], level-1) {
			return false
		}
	}
	c.matched.offer(&c.account, pair, true)
	return true
}

func (c *comparer) showsLeaf(seen block, id store.ID) bool {
	for plane := range max(len(seen), c.frame.planes) {
		if *seen.plane(plane) != *c.store.Plane(keptIf(plane < c.frame.planes, id), plane) {
			return false
		}
	}
	return true
}
