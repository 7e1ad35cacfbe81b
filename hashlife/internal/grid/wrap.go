package grid

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

// Holds reports whether a box is no wider and no higher than g.
func Holds(g rule.Grid, box geom.Rect) bool {
	exceeds := func(length *big.Int, size int64) bool { return size != 0 && num.Less(big.NewInt(size), length) }
	return !exceeds(box.Width, g.Width) && !exceeds(box.Height, g.Height)
}

// Wrap brings cells round onto a torus that [Holds] their box.
func Wrap(ctx context.Context, t tree.Tree, g rule.Grid) (tree.Tree, error) {
	s, both := &Stepper{grid: g, ctx: ctx}, axes(g)
	wrapped := t.Workspace().Empty()
	for _, band := range s.cutAtEdge(t, both[1]) { // first, since crossing this edge may slide along the other
		for _, part := range s.cutAtEdge(band, both[0]) {
			wrapped = s.union(wrapped, part)
		}
	}
	return wrapped, s.err
}

// cutAtEdge returns the cells on each side of an edge of a torus, moved by whole laps to lie between its edges.
func (s *Stepper) cutAtEdge(t tree.Tree, a axis) []tree.Tree {
	if a.size == 0 || t.Empty() {
		return []tree.Tree{t}
	}
	start, size := big.NewInt(a.start), big.NewInt(a.size)
	lapBack := a.Point(num.Neg(size), big.NewInt(-a.slide))
	from, _ := a.Span(t.Bounds())
	t = t.Shift(lapBack.Times(num.FloorDiv(num.Sub(from, start), size)))
	before, beyond := a.WithSpan(t.Bounds(), start, size), a.WithSpan(t.Bounds(), num.Add(start, size), size)
	return []tree.Tree{s.crop(t, before), s.crop(t, beyond).Shift(lapBack)}
}
