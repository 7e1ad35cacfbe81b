package explorer

import (
	"fmt"
	"math/big"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// A Zoom is a scale: a cell is 2^Zoom columns wide, and half as many rows high. Here it is a whole number.
type Zoom = control.Zoom

const (
	zoomLarge      Zoom = 2
	zoomSquares    Zoom = 1 // the furthest at which the mouse can reach every cell
	zoomHalfBlocks Zoom = 0
	zoomBraille    Zoom = -1 // the furthest at which every cell shows
)

// Zooms are the terminal's.
var Zooms = control.Zooms{
	EveryCell: zoomBraille, Clickable: zoomHalfBlocks, Editable: zoomSquares, Taught: zoomSquares, Numbered: zoomSquares,
	Unit: "columns", Nearest: 3, Close: zoomSquares, Fitting: zoomLarge,
}

// spellZoom gives the scale as columns to cells.
func spellZoom(z Zoom) string {
	if z >= 0 {
		return fmt.Sprintf("%d:1", 1<<int(z))
	}
	return "1:" + units.Spell(new(big.Int).Lsh(big.NewInt(1), uint(-z)), 4)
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
	x := axis{start: start, length: length, characters: 1 << int(max(zoom, 0)), shift: uint(max(-zoom, 0))}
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

// A camera is the terminal's [control.Camera]. The centre of its pose is a cell.
type camera struct {
	control.Pose
	area         rect
	across, down axis
}

func newCamera(p control.Pose, area rect) camera {
	return camera{p, area, newAxis(p.Centre.X, p.Zoom, area.x, area.width), newAxis(p.Centre.Y, p.Zoom-1, area.y, area.height)}
}

func (v camera) Middle() hashlife.Point { return v.Centre }

func (v camera) CellAt(x, y float64) hashlife.Point { return v.cellAt(int(x), int(y)) }

func (v camera) cellAt(x, y int) hashlife.Point {
	return hashlife.Point{X: v.across.cellAt(x), Y: v.down.cellAt(y)}
}

// place returns the characters that show a box, which may lie outside the area.
func (v camera) place(box hashlife.Rect) rect {
	x, width := v.across.span(box.X, box.Width)
	y, height := v.down.span(box.Y, box.Height)
	return rect{x, y, width, height}
}

func (v camera) Shows(box hashlife.Rect) bool {
	place := v.place(box)
	return place.intersect(v.area) == place
}

func (v camera) InSight() hashlife.Rect {
	corner, far := v.cellAt(v.area.x, v.area.y), v.cellAt(v.area.x+v.area.width-1, v.area.y+v.area.height-1)
	return corner.Box(far.Sub(corner).Add(v.tiles(1, 1)))
}

func (v camera) CentredOn(cell hashlife.Point) control.Pose {
	return control.Pose{Centre: cell, Zoom: v.Zoom}
}

// tiles returns the cells in so many tiles across and down.
func (v camera) tiles(dx, dy int) hashlife.Point {
	return hashlife.Point{X: v.across.cells(dx), Y: v.down.cells(dy)}
}

// scrolled returns the pose so many tiles further on.
func (v camera) scrolled(dx, dy int) control.Pose { return v.CentredOn(v.Centre.Add(v.tiles(dx, dy))) }

// panned moves by about a tenth of the screen's height.
func (v camera) panned(dx, dy int) control.Pose {
	rows := max(v.area.height/10, 1)
	return v.scrolled(dx*max(2*rows/v.across.characters, 1), dy*max(rows/v.down.characters, 1))
}

// CursorStep is a cell, or a character if that is more.
func (v camera) CursorStep(dx, dy float64, fine bool) (hashlife.Point, control.Pose) {
	step := v.tiles(int(dx), int(dy))
	if fine || v.Zoom == zoomHalfBlocks {
		step = hashlife.Pt(int64(dx), int64(dy))
	}
	return step, v.scrolled(int(dx), int(dy))
}

// nearer returns the zoom so many levels further in.
func (v camera) nearer(levels Zoom) Zoom {
	return max(control.Furthest, min(v.Zoom+levels, Zooms.Nearest))
}

func (v camera) ZoomedAt(zoom Zoom, x, y float64) control.Pose {
	return v.keeping(v.CellAt(x, y), zoom, int(x), int(y))
}

// keeping returns a pose at another zoom that has a cell under a character.
func (v camera) keeping(cell hashlife.Point, zoom Zoom, x, y int) control.Pose {
	under := newCamera(v.CentredOn(cell).At(zoom), v.area).cellAt(x, y)
	return v.CentredOn(cell.Add(cell.Sub(under))).At(zoom)
}

func (v camera) Framing(box hashlife.Rect, margin int, limit Zoom) control.Pose {
	return framing(box.Grow(int64(margin)), v.area, limit)
}

// Following arrives at once.
func (v camera) Following(box, _ hashlife.Rect, gliding bool) (control.Pose, bool) {
	limit := max(v.Zoom, zoomSquares)
	roomy := framing(box, v.area.centred(v.area.width*2/3, v.area.height*2/3), limit)
	nearMiddle := v.area.centred(v.area.width/5, v.area.height/4)
	switch {
	case gliding:
		return framing(box, v.area, limit), false
	case v.Shows(box) && roomy.Zoom > v.Zoom:
		return roomy, false
	case !v.Shows(box) || v.place(roomy.Centre.Box(hashlife.Pt(1, 1))).intersect(nearMiddle).empty():
		return framing(box, v.area, v.Zoom), false
	}
	return v.Pose, false
}

// framing returns the nearest pose, no nearer than limit, that shows all of a box.
func framing(box hashlife.Rect, area rect, limit Zoom) control.Pose {
	const widestScreenBits = 14
	bits := max(box.Width.BitLen(), box.Height.BitLen())
	p := control.Pose{Centre: box.Middle(), Zoom: min(limit, Zoom(widestScreenBits-bits))}
	// Beyond this the box is smaller than a character, and zooming out cannot help.
	for p.Zoom > Zoom(-bits-1) && !newCamera(p, area).Shows(box) {
		p.Zoom--
	}
	return p
}

func sum(a, b *big.Int) *big.Int        { return new(big.Int).Add(a, b) }
func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func plus(a *big.Int, b int) *big.Int   { return sum(a, big.NewInt(int64(b))) }
