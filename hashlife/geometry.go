package hashlife

import (
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/store"
)

// Level is the size of a square that is 2^Level cells wide.
type Level int

const (
	leafLevel = Level(store.LeafLevel)
	leafSide  = store.LeafSide
)

func (l Level) side() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(l)) }

// levelFor returns the smallest level whose side is at least size.
func levelFor(size *big.Int) Level { return Level(difference(size, big.NewInt(1)).BitLen()) }

// Point is the position of a cell. A nil coordinate counts as 0.
type Point struct{ X, Y *big.Int }

// Pt returns the point x, y.
func Pt(x, y int64) Point { return Point{big.NewInt(x), big.NewInt(y)} }

// String returns "x,y".
func (p Point) String() string { return fmt.Sprintf("%v,%v", orZero(p.X), orZero(p.Y)) }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{sum(p.X, q.X), sum(p.Y, q.Y)} }

// Sub returns the move that takes q to p.
func (p Point) Sub(q Point) Point { return Point{difference(p.X, q.X), difference(p.Y, q.Y)} }

// Equal reports whether p and q are the same cell.
func (p Point) Equal(q Point) bool {
	return orZero(p.X).Cmp(orZero(q.X)) == 0 && orZero(p.Y).Cmp(orZero(q.Y)) == 0
}

// floor rounds both coordinates down to multiples of 2^level.
func (p Point) floor(level Level) Point {
	x, y := new(big.Int).Rsh(orZero(p.X), uint(level)), new(big.Int).Rsh(orZero(p.Y), uint(level))
	return Point{x.Lsh(x, uint(level)), y.Lsh(y, uint(level))}
}

// diagonal returns the point 2^level, 2^level.
func diagonal(level Level) Point { return Point{level.side(), level.side()} }

// Rect is the Width x Height cells whose top-left cell is X, Y. A nil field counts as 0.
type Rect struct{ X, Y, Width, Height *big.Int }

// Box returns the rectangle with the given corner and size.
func Box(x, y, width, height int64) Rect {
	return Rect{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// between returns the cells from corner up to, but without, end.
func between(corner, end Point) Rect {
	corner, size := corner.Add(Point{}), end.Sub(corner)
	return Rect{corner.X, corner.Y, size.X, size.Y}
}

// String returns "x,y,width,height".
func (r Rect) String() string { return fmt.Sprintf("%v,%v", r.Corner(), r.size()) }

// Corner returns the top-left cell.
func (r Rect) Corner() Point { return Point{r.X, r.Y}.Add(Point{}) }

func (r Rect) size() Point { return Point{orZero(r.Width), orZero(r.Height)} }

// end returns the cell diagonally beyond the bottom-right one.
func (r Rect) end() Point { return Point{r.X, r.Y}.Add(r.size()) }

// level returns the size of the smallest square that is as wide and as high as r.
func (r Rect) level() Level { return levelFor(larger(r.Width, r.Height)) }

func (r Rect) moved(by Point) Rect { return between(r.Corner().Add(by), r.end().Add(by)) }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return orZero(r.Width).Sign() <= 0 || orZero(r.Height).Sign() <= 0 }

// Union returns the smallest rectangle that holds the cells of both.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		r = s
	} else if s.Empty() {
		s = r
	}
	a, b := r.end(), s.end()
	return between(Point{smaller(r.X, s.X), smaller(r.Y, s.Y)}, Point{larger(a.X, b.X), larger(a.Y, b.Y)})
}

// Intersect returns the cells that lie in both; if there are none, Box(0, 0, 0, 0).
func (r Rect) Intersect(s Rect) Rect {
	a, b := r.end(), s.end()
	both := between(Point{larger(r.X, s.X), larger(r.Y, s.Y)}, Point{smaller(a.X, b.X), smaller(a.Y, b.Y)})
	if both.Empty() {
		return Box(0, 0, 0, 0)
	}
	return both
}

func orZero(n *big.Int) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return n
}

func sum(a, b *big.Int) *big.Int { return new(big.Int).Add(orZero(a), orZero(b)) }

func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(orZero(a), orZero(b)) }

func smaller(a, b *big.Int) *big.Int {
	if orZero(a).Cmp(orZero(b)) <= 0 {
		return a
	}
	return b
}

func larger(a, b *big.Int) *big.Int {
	if orZero(a).Cmp(orZero(b)) >= 0 {
		return a
	}
	return b
}

// lowBits returns n modulo 2^64, for a negative n too.
func lowBits(n *big.Int) uint64 {
	low := new(big.Int).SetUint64(^uint64(0))
	return low.And(low, n).Uint64()
}
