package geom

import (
	"math/big"

	"github.com/life/life/hashlife/internal/num"
)

// Level is the size of a square that is 2^Level cells wide.
type Level int

// Side returns 2^l.
func (l Level) Side() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(l)) }

// Diagonal returns the point 2^l, 2^l.
func (l Level) Diagonal() Point {
	x, y := origin()
	return Point{x.SetBit(x, int(l), 1), y.Set(x)}
}

// LevelFor returns the smallest level whose side is at least size.
func LevelFor(size *big.Int) Level { return Level(num.Sub(size, big.NewInt(1)).BitLen()) }

// Point converts to and from hashlife.Point. A nil coordinate counts as 0.
type Point struct{ X, Y *big.Int }

// origin returns a new 0,0, in one allocation.
func origin() (x, y *big.Int) {
	both := new([2]num.Roomy)
	return both[0].Zero(), both[1].Zero()
}

func Pt(x, y int64) Point {
	a, b := origin()
	return Point{a.SetInt64(x), b.SetInt64(y)}
}

func (p Point) Add(q Point) Point {
	x, y := origin()
	return Point{x.Add(num.OrZero(p.X), num.OrZero(q.X)), y.Add(num.OrZero(p.Y), num.OrZero(q.Y))}
}

func (p Point) Sub(q Point) Point {
	x, y := origin()
	return Point{x.Sub(num.OrZero(p.X), num.OrZero(q.X)), y.Sub(num.OrZero(p.Y), num.OrZero(q.Y))}
}

// Moved is Add for a move in words.
func (p Point) Moved(by Cell) Point {
	q := Pt(by.X, by.Y)
	return Point{q.X.Add(q.X, num.OrZero(p.X)), q.Y.Add(q.Y, num.OrZero(p.Y))}
}

func (p Point) Times(n *big.Int) Point { return Point{num.Mul(p.X, n), num.Mul(p.Y, n)} }
func (p Point) Equal(q Point) bool     { return num.Equal(p.X, q.X) && num.Equal(p.Y, q.Y) }

// Cell returns p in words, modulo 2^64.
func (p Point) Cell() Cell { return Cell{int64(num.Low(p.X)), int64(num.Low(p.Y))} }

// Within returns p in words, and whether neither coordinate is longer than most.
func (p Point) Within(most int64) (Cell, bool) {
	c := p.Cell()
	return c, p.Bits() < 64 && c.Length() <= most
}

// Around returns the square of cells no further than radius from p.
func (p Point) Around(radius *big.Int) Rect {
	side := num.Add(num.Scale(radius, 2), big.NewInt(1))
	return Rect{num.Sub(p.X, radius), num.Sub(p.Y, radius), side, side}
}

// Bits returns the binary digits of the longer coordinate.
func (p Point) Bits() Level { return Level(max(num.OrZero(p.X).BitLen(), num.OrZero(p.Y).BitLen())) }

// Floor rounds both coordinates down to multiples of 2^level.
func (p Point) Floor(level Level) Point {
	x, y := origin()
	x.Rsh(num.OrZero(p.X), uint(level))
	y.Rsh(num.OrZero(p.Y), uint(level))
	return Point{x.Lsh(x, uint(level)), y.Lsh(y, uint(level))}
}

// Rect converts to and from hashlife.Rect. A nil field counts as 0.
type Rect struct{ X, Y, Width, Height *big.Int }

// Between returns the cells from corner up to, but without, end.
func Between(corner, end Point) Rect {
	size := end.Sub(corner)
	corner = corner.Moved(Cell{})
	return Rect{corner.X, corner.Y, size.X, size.Y}
}

func (r Rect) Corner() Point { return Point{r.X, r.Y}.Moved(Cell{}) }
func (r Rect) Size() Point   { return Point{num.OrZero(r.Width), num.OrZero(r.Height)} }
func (r Rect) Empty() bool   { return !num.Less(nil, r.Width) || !num.Less(nil, r.Height) }

// End returns the cell diagonally beyond the bottom-right one.
func (r Rect) End() Point { return Point{r.X, r.Y}.Add(r.Size()) }

// Level returns the size of the smallest square that is as wide and as high as r.
func (r Rect) Level() Level { return LevelFor(num.Max(r.Width, r.Height)) }

// LongerSide returns the axis along which r is longer, and its size there.
func (r Rect) LongerSide() (Axis, *big.Int) {
	return Axis(num.Less(r.Width, r.Height)), num.Max(r.Width, r.Height)
}

// Union returns the smallest rectangle that holds the cells of both.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		r = s
	} else if s.Empty() {
		s = r
	}
	a, b := r.End(), s.End()
	return Between(Point{num.Min(r.X, s.X), num.Min(r.Y, s.Y)}, Point{num.Max(a.X, b.X), num.Max(a.Y, b.Y)})
}

// Intersect returns the cells that lie in both; if there are none, four zeros.
func (r Rect) Intersect(s Rect) Rect {
	a, b := r.End(), s.End()
	both := Between(Point{num.Max(r.X, s.X), num.Max(r.Y, s.Y)}, Point{num.Min(a.X, b.X), num.Min(a.Y, b.Y)})
	if both.Empty() {
		return Box{}.Rect()
	}
	return both
}

// An Axis picks x or y out of points and rectangles.
type Axis bool

const (
	Horizontal Axis = false
	Vertical   Axis = true
)

// Of returns a cell's coordinate along the axis.
func (a Axis) Of(c Cell) int64 {
	if a == Vertical {
		return c.Y
	}
	return c.X
}

// Point returns the point with one coordinate along the axis and the other across it.
func (a Axis) Point(along, across *big.Int) Point {
	if a == Vertical {
		return Point{across, along}
	}
	return Point{along, across}
}

// Span returns the range of r along the axis.
func (a Axis) Span(r Rect) (from, size *big.Int) {
	return a.Point(r.X, r.Y).X, a.Point(r.Width, r.Height).X
}

// WithSpan returns r with another range along the axis.
func (a Axis) WithSpan(r Rect, from, size *big.Int) Rect {
	if a == Vertical {
		return Rect{r.X, from, r.Width, size}
	}
	return Rect{from, r.Y, size, r.Height}
}
