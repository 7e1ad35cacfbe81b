package hashlife

import (
	"fmt"
	"math/big"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// Level is the size of a square that is 2^Level cells wide.
type Level int

// Point is the position of a cell. A nil coordinate counts as 0.
type Point struct{ X, Y *big.Int }

// Pt returns the point x, y.
func Pt(x, y int64) Point { return Point(geom.Pt(x, y)) }

// String returns "x,y".
func (p Point) String() string { return fmt.Sprintf("%v,%v", num.OrZero(p.X), num.OrZero(p.Y)) }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point(geom.Point(p).Add(geom.Point(q))) }

// Sub returns the move that takes q to p.
func (p Point) Sub(q Point) Point { return Point(geom.Point(p).Sub(geom.Point(q))) }

// Equal reports whether p and q are the same cell.
func (p Point) Equal(q Point) bool { return geom.Point(p).Equal(geom.Point(q)) }

// Rect is the Width x Height cells whose top-left cell is X, Y. A nil field counts as 0.
type Rect struct{ X, Y, Width, Height *big.Int }

// Box returns the rectangle with the given corner and size.
func Box(x, y, width, height int64) Rect {
	return Rect{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// String returns "x,y,width,height".
func (r Rect) String() string { return fmt.Sprintf("%v,%v", r.Corner(), r.Size()) }

// Corner returns the top-left cell.
func (r Rect) Corner() Point { return Point(geom.Rect(r).Corner()) }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return geom.Rect(r).Empty() }

// Union returns the smallest rectangle that holds the cells of both.
func (r Rect) Union(s Rect) Rect { return Rect(geom.Rect(r).Union(geom.Rect(s))) }

// Intersect returns the cells that lie in both; if there are none, Box(0, 0, 0, 0).
func (r Rect) Intersect(s Rect) Rect { return Rect(geom.Rect(r).Intersect(geom.Rect(s))) }

// Size returns the width and height of r, as X and Y.
func (r Rect) Size() Point { return Point{r.Width, r.Height} }

// Middle returns the cell in the middle of r. Of two, it is the right or lower one.
func (r Rect) Middle() Point {
	return r.Corner().Add(Point{num.Half(num.OrZero(r.Width)), num.Half(num.OrZero(r.Height))})
}

// Grow returns r with a margin of so many cells on every side.
func (r Rect) Grow(margin int64) Rect {
	return r.Corner().Sub(Pt(margin, margin)).Box(r.Size().Add(Pt(2*margin, 2*margin)))
}

// Box returns the rectangle whose top-left cell is p, and whose width and height are size.
func (p Point) Box(size Point) Rect { return Rect{p.X, p.Y, size.X, size.Y} }

// Orientation is one of the eight ways to turn or mirror a pattern.
type Orientation uint8

// The orientations, numbered 0 to 7. Rotations are clockwise.
const (
	Identity Orientation = iota
	Rotate90
	Rotate180
	Rotate270
	FlipX         // left to right
	FlipY         // top to bottom
	Transpose     // across the diagonal from the top-left corner
	AntiTranspose // across the other diagonal
)

// Orientations returns all eight, the rotations first.
func Orientations() []Orientation {
	return []Orientation{Identity, Rotate90, Rotate180, Rotate270, FlipX, FlipY, Transpose, AntiTranspose}
}

// String returns identity, rot90, rot180, rot270, flipx, flipy, swapxy or swapxy180.
func (o Orientation) String() string {
	if o > AntiTranspose {
		return fmt.Sprintf("Orientation(%d)", uint8(o))
	}
	return [...]string{"identity", "rot90", "rot180", "rot270", "flipx", "flipy", "swapxy", "swapxy180"}[o]
}
