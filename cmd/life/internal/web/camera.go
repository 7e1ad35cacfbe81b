package web

import (
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A Zoom is a scale: a cell is 2^Zoom pixels wide. Pixels are those of CSS.
type Zoom float64

const (
	zoomNearest  Zoom = 7
	zoomFitting  Zoom = 5.5 // the nearest that fitting a pattern goes
	zoomEditing  Zoom = 4
	zoomAiming   Zoom = 2 // the furthest at which a click draws
	zoomFurthest Zoom = -1 << 16
	zoomSlack    Zoom = 0.2 // more than framing gives up to make cells whole pixels
)

// ParseZoom reads a scale of pixels to cells, such as 16, 2:1 or 1:2^20, and returns the nearest power of two that shows at least as much.
func ParseZoom(text string) (Zoom, error) {
	zoom, err := workbench.ParseScale(text, "pixels")
	return min(Zoom(zoom), zoomNearest), err
}

// String gives the scale as pixels to cells.
func (z Zoom) String() string {
	switch {
	case z >= 0:
		return fmt.Sprintf("%.3g:1", math.Exp2(float64(z)))
	case z > -9:
		return fmt.Sprintf("1:%.3g", math.Exp2(float64(-z)))
	}
	return "1:" + units.Spell(scaled(1, float64(-z)), 6)
}

// A stage is the size of the page's canvas.
type stage struct{ width, height float64 }

// defaultStage stands in until a page has told its own.
var defaultStage = stage{1280, 720}

// A camera is a place and a scale. Its numbers are never changed in place, so cameras that are == show the same.
type camera struct {
	centre hashlife.Point // in 2^-subcell cells
	zoom   Zoom
}

const (
	subcell = 16
	// offStage is a distance in pixels beyond any screen. Larger ones are cut to it.
	offStage = 1 << 20
)

// scaled returns x times 2^exponent, cut to a whole number.
func scaled(x, exponent float64) *big.Int {
	whole := math.Floor(exponent)
	f := big.NewFloat(x * math.Exp2(exponent-whole))
	n, _ := f.SetMantExp(f, int(whole)).Int(nil)
	return n
}

// pixels returns how long so many 2^-subcell cells are on the screen.
func (z Zoom) pixels(length *big.Int) float64 {
	whole := math.Floor(float64(z))
	f := new(big.Float).SetPrec(64).SetInt(length)
	x, _ := f.SetMantExp(f, int(whole)-subcell).Float64()
	return max(-offStage, min(x*math.Exp2(float64(z)-whole), offStage))
}

func shifted(p hashlife.Point, bits int) hashlife.Point {
	if bits < 0 {
		return hashlife.Point{X: new(big.Int).Rsh(p.X, uint(-bits)), Y: new(big.Int).Rsh(p.Y, uint(-bits))}
	}
	return hashlife.Point{X: new(big.Int).Lsh(p.X, uint(bits)), Y: new(big.Int).Lsh(p.Y, uint(bits))}
}

// origin is the camera for a world with nothing in it.
func origin() camera { return centredOn(workbench.CellBox(hashlife.Pt(0, 0)), zoomEditing) }

func centredOn(box hashlife.Rect, zoom Zoom) camera {
	return camera{shifted(box.Corner(), subcell).Add(shifted(box.Size(), subcell-1)), zoom}
}

// framing returns the nearest camera, no nearer than limit, that shows all of a box.
func framing(box hashlife.Rect, on stage, limit Zoom) camera {
	zoom := Zoom(min(math.Log2(on.width)-log2(box.Width), math.Log2(on.height)-log2(box.Height)))
	if zoom = max(min(zoom, limit), zoomFurthest); zoom > 3 { // even cells are worth a little room
		zoom = Zoom(math.Log2(math.Floor(math.Exp2(float64(zoom)) + 1e-9)))
	}
	return centredOn(box, zoom)
}

func log2(n *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetPrec(64).SetInt(n).MantExp(&mantissa)
	x, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(x)
}

// cellSize returns the pixels across a cell, which from far away is 0.
func (c camera) cellSize() float64 { return math.Exp2(float64(c.zoom)) }

// middle returns the cell in the middle of the stage.
func (c camera) middle() hashlife.Point { return shifted(c.centre, -subcell) }

// panned returns the camera so many pixels to the right and down.
func (c camera) panned(dx, dy float64) camera {
	exponent := float64(subcell - c.zoom)
	return camera{c.centre.Add(hashlife.Point{X: scaled(dx, exponent), Y: scaled(dy, exponent)}), c.zoom}
}

// A viewport is a camera's picture on a stage.
type viewport struct {
	camera
	stage
}

func (v viewport) cellAt(x, y float64) hashlife.Point {
	return v.panned(x-v.width/2, y-v.height/2).middle()
}

// zoomedAt returns a camera at another zoom that keeps a point of the stage where it is.
func (v viewport) zoomedAt(zoom Zoom, x, y float64) camera {
	dx, dy := x-v.width/2, y-v.height/2
	return camera{v.panned(dx, dy).centre, max(zoomFurthest, min(zoom, zoomNearest))}.panned(-dx, -dy)
}

// cells returns those that are in sight, or within a margin of so many pixels.
func (v viewport) cells(margin float64) hashlife.Rect {
	return workbench.CellBox(v.cellAt(-margin, -margin)).Union(workbench.CellBox(v.cellAt(v.width+margin, v.height+margin)))
}

// A place is a rectangle in the pixels of the stage, which may reach beyond it.
type place struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

func (v viewport) place(box hashlife.Rect) place {
	near := shifted(box.Corner(), subcell).Sub(v.centre)
	far := near.Add(shifted(box.Size(), subcell))
	const nudge = 1.0 / 32 // off the very middle of a pixel, where cells and grid lines might round apart
	x, y := v.width/2+nudge, v.height/2+nudge
	return place{x + v.zoom.pixels(near.X), y + v.zoom.pixels(near.Y), x + v.zoom.pixels(far.X), y + v.zoom.pixels(far.Y)}
}

func (p place) middle() (x, y float64) { return (p.Left + p.Right) / 2, (p.Top + p.Bottom) / 2 }

// shows reports whether all of a box is in sight.
func (v viewport) shows(box hashlife.Rect) bool {
	const rounding = 0.5
	p := v.place(box)
	return p.Left > -rounding && p.Top > -rounding && p.Right < v.width+rounding && p.Bottom < v.height+rounding
}

// A ruler is a round number of cells, as long as it is on the screen.
type ruler struct {
	Pixels float64 `json:"pixels"`
	Label  string  `json:"label"`
}

func (z Zoom) ruler() ruler {
	const longest = 130 // pixels
	digits := max((math.Log2(longest)-float64(z))*math.Log10(2), 0)
	whole, fraction := math.Modf(digits)
	first := int64(1)
	for _, round := range []int64{2, 5} {
		if math.Log10(float64(round)) <= fraction {
			first = round
		}
	}
	cells := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(whole)), nil)
	label := units.Spell(cells.Mul(cells, big.NewInt(first)), 7) + " cells"
	if whole == 0 && first == 1 {
		label = "1 cell"
	}
	return ruler{z.pixels(cells.Lsh(cells, subcell)), label}
}
