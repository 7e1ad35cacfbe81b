package picture

import (
	"math/big"

	"github.com/life/life/hashlife"
)

// Fit returns the window that holds box at the finest scale that needs no more
// than width by height pixels. The window is no larger than box requires. Its
// corner is a multiple of its pixel size, which is cheaper to draw, unless that
// would not fit.
func Fit(box hashlife.Rect, width, height int) hashlife.Window {
	exact := fitAtCorner(box, width, height)
	corner := hashlife.Point{X: roundDown(box.X, exact.Scale), Y: roundDown(box.Y, exact.Scale)}
	if aligned := cover(box, corner, exact.Scale); aligned.Width <= width && aligned.Height <= height {
		return aligned
	}
	return exact
}

// Centre returns w grown or cut evenly to width by height pixels.
func Centre(w hashlife.Window, width, height int) hashlife.Window {
	w = pan(w, (w.Width-width)/2, (w.Height-height)/2)
	w.Width, w.Height = width, height
	return w
}

// fitAtCorner is Fit with the window's corner on the box's.
func fitAtCorner(box hashlife.Rect, width, height int) hashlife.Window {
	return cover(box, box.Corner(), max(scaleFor(box.Width, width), scaleFor(box.Height, height)))
}

// scaleFor returns the finest scale at which a line of cells fits in pixels.
func scaleFor(cells *big.Int, pixels int) hashlife.Level {
	if cells.Sign() <= 0 {
		return 0
	}
	last := difference(cells, big.NewInt(1))
	return hashlife.Level(last.Quo(last, big.NewInt(int64(max(pixels, 1)))).BitLen())
}

// cover returns the window that reaches from corner to the far corner of box.
func cover(box hashlife.Rect, corner hashlife.Point, scale hashlife.Level) hashlife.Window {
	size := box.Corner().Add(box.Size()).Sub(corner)
	return hashlife.Window{Corner: corner, Scale: scale, Width: int(pixelsFor(size.X, scale).Int64()), Height: int(pixelsFor(size.Y, scale).Int64())}
}

// pan moves w by whole pixels.
func pan(w hashlife.Window, right, down int) hashlife.Window {
	by := hashlife.Pt(int64(right), int64(down))
	w.Corner = w.Corner.Add(hashlife.Point{X: by.X.Lsh(by.X, uint(w.Scale)), Y: by.Y.Lsh(by.Y, uint(w.Scale))})
	return w
}

// pixelsFor returns cells / 2^scale, rounded up.
func pixelsFor(cells *big.Int, scale hashlife.Level) *big.Int {
	n := new(big.Int).Neg(cells)
	return n.Neg(n.Rsh(n, uint(scale)))
}

func roundDown(n *big.Int, scale hashlife.Level) *big.Int {
	pixels := new(big.Int).Rsh(n, uint(scale))
	return pixels.Lsh(pixels, uint(scale))
}

// board returns the cells of p's grid, if it is bounded both ways.
func board(p *hashlife.Pattern) (hashlife.Rect, bool) {
	g := p.Rule().Grid()
	x, y := g.Corner()
	return hashlife.Box(x, y, g.Width, g.Height), g.Width > 0 && g.Height > 0
}

func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// clamp returns the number nearest to n in [-limit, limit].
func clamp[T int | int64](n *big.Int, limit T) T {
	if n.CmpAbs(big.NewInt(int64(limit))) > 0 {
		return T(n.Sign()) * limit
	}
	return T(n.Int64())
}
