package explorer

import (
	"fmt"
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A Zoom is a scale: a cell is 2^Zoom columns wide, and half as many rows high.
type Zoom int

const (
	zoomNearest    Zoom = 3
	zoomLarge      Zoom = 2
	zoomSquares    Zoom = 1 // the furthest at which the mouse can reach every cell
	zoomHalfBlocks Zoom = 0
	zoomBraille    Zoom = -1 // the furthest at which every cell shows
	zoomFurthest   Zoom = -1 << 16
)

// String gives the scale as columns to cells.
func (z Zoom) String() string {
	if z >= 0 {
		return fmt.Sprintf("%d:1", 1<<z)
	}
	return "1:" + units.Spell(new(big.Int).Lsh(one(), uint(-z)), 4)
}

// ParseZoom reads a scale of columns to cells, such as 4, 2:1 or 1:2^20, and
// returns the nearest Zoom that shows at least as much.
func ParseZoom(text string) (Zoom, error) {
	zoom, err := workbench.ParseScale(text, "columns")
	return min(Zoom(zoom), zoomNearest), err
}

// A camera is a place and a scale. Its numbers are never changed in place, so
// cameras that are == show the same.
type camera struct {
	centre hashlife.Point
	zoom   Zoom
}

// An axis maps columns or rows of the screen to cells. It counts in tiles: a
// tile is one cell when cells are large, and one character when they are small.
type axis struct {
	start, length int      // the characters on the screen
	characters    int      // per tile
	shift         uint     // a tile is 2^shift cells
	first         *big.Int // the tile at start
}

// newAxis returns an axis on which a cell is 2^zoom characters long.
func newAxis(centre *big.Int, zoom Zoom, start, length int) axis {
	x := axis{start: start, length: length, characters: 1 << max(zoom, 0), shift: uint(max(-zoom, 0))}
	x.first = plus(new(big.Int).Rsh(centre, x.shift), -x.tiles()/2)
	return x
}

// tiles returns how many whole tiles are in sight.
func (x axis) tiles() int { return x.length / x.characters }

// cells returns the length of so many tiles.
func (x axis) cells(tiles int) *big.Int { return new(big.Int).Lsh(big.NewInt(int64(tiles)), x.shift) }

// cellAt returns the first cell under a character.
func (x axis) cellAt(character int) *big.Int {
	return new(big.Int).Lsh(plus(x.first, (character-x.start)/x.characters), x.shift)
}

// tileOf returns which tile holds a cell: -1 or one past the last, if it is out of sight.
func (x axis) tileOf(cell *big.Int) int {
	tile := difference(new(big.Int).Rsh(cell, x.shift), x.first)
	switch beyond := x.tiles() + 1; {
	case tile.Sign() < 0:
		return -1
	case tile.Cmp(big.NewInt(int64(beyond))) > 0:
		return beyond
	}
	return int(tile.Int64())
}

// span returns the characters that show a range of cells.
func (x axis) span(from, length *big.Int) (start, characters int) {
	first, last := x.tileOf(from), x.tileOf(plus(sum(from, length), -1))
	return x.start + first*x.characters, (last - first + 1) * x.characters
}

// A viewport is a camera's picture on an area of the screen.
type viewport struct {
	camera
	area         rect
	across, down axis
}

func (c camera) on(area rect) viewport {
	return viewport{c, area, newAxis(c.centre.X, c.zoom, area.x, area.width), newAxis(c.centre.Y, c.zoom-1, area.y, area.height)}
}

func (v viewport) cellAt(x, y int) hashlife.Point {
	return hashlife.Point{X: v.across.cellAt(x), Y: v.down.cellAt(y)}
}

// place returns the characters that show a box, which may lie outside the area.
func (v viewport) place(box hashlife.Rect) rect {
	x, width := v.across.span(box.X, box.Width)
	y, height := v.down.span(box.Y, box.Height)
	return rect{x, y, width, height}
}

// shows reports whether all of a box is in sight.
func (v viewport) shows(box hashlife.Rect) bool {
	place := v.place(box)
	return place.intersect(v.area) == place
}

// showsAny reports whether some of a box is in sight.
func (v viewport) showsAny(box hashlife.Rect) bool { return !v.place(box).intersect(v.area).empty() }

// moved returns p, so many tiles further on.
func (v viewport) moved(p hashlife.Point, dx, dy int) hashlife.Point {
	return p.Add(hashlife.Point{X: v.across.cells(dx), Y: v.down.cells(dy)})
}

// zoomedAt returns a camera at another zoom that keeps a cell under a character.
func (v viewport) zoomedAt(zoom Zoom, cell hashlife.Point, x, y int) camera {
	under := camera{cell, zoom}.on(v.area).cellAt(x, y)
	return camera{cell.Add(cell.Sub(under)), zoom}
}

// framing returns the nearest camera, no nearer than limit, that shows all of a box.
func framing(box hashlife.Rect, area rect, limit Zoom) camera {
	const widestScreenBits = 14
	bits := max(box.Width.BitLen(), box.Height.BitLen())
	c := camera{box.Middle(), min(limit, Zoom(widestScreenBits-bits))}
	// Beyond this the box is smaller than a character, and zooming out cannot help.
	for c.zoom > Zoom(-bits-1) && !c.on(area).shows(box) {
		c.zoom--
	}
	return c
}

// origin is the camera for a world with nothing in it.
func origin() camera { return camera{hashlife.Pt(0, 0), zoomSquares} }

func one() *big.Int                     { return big.NewInt(1) }
func sum(a, b *big.Int) *big.Int        { return new(big.Int).Add(a, b) }
func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func plus(a *big.Int, b int) *big.Int   { return sum(a, big.NewInt(int64(b))) }
