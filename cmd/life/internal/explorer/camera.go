package explorer

import (
	"github.com/life/life/cmd/life/internal/control"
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

// stageOf returns an area in pixels.
func stageOf(area rect) control.Stage {
	return control.Stage{Width: float64(area.width), Height: float64(2 * area.height), Tiled: true}
}

// pixel returns the upper one of a character, on the stage of an area.
func (r rect) pixel(column, row int) (x, y float64) {
	return float64(column - r.x), float64(2 * (row - r.y))
}

// characters returns those that show a place on the stage of an area. They may lie outside it.
func (r rect) characters(p control.Place) rect {
	return rect{r.x + int(p.Left), r.y + int(p.Top/2), int(p.Right - p.Left), int(p.Bottom-p.Top) / 2}
}

// tileSize returns the characters across and down a large cell, or else 1 and 1.
func tileSize(zoom Zoom) (width, height int) { return 1 << int(max(zoom, 0)), 1 << int(max(zoom-1, 0)) }

// scrolled returns a pose further on by the whole tiles in so many characters.
func scrolled(p control.Pose, columns, rows int) control.Pose {
	width, height := tileSize(p.Zoom)
	return p.Panned(rect{}.pixel(columns-columns%width, rows-rows%height))
}

// pan moves by about a tenth of the screen's height.
func (a *app) pan(dx, dy int) {
	width, height := tileSize(a.ctl.Pose.Zoom)
	rows := max(a.stage().height/10, 1)
	a.ctl.Steer(scrolled(a.ctl.Pose, dx*max(2*rows, width), dy*max(rows, height)))
}
