package web

import (
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// A Zoom is a scale: a cell is 2^Zoom pixels wide. Pixels are those of CSS.
type Zoom = control.Zoom

const (
	zoomEditing Zoom = 4
	zoomAiming  Zoom = 2   // the furthest at which a click draws
	zoomSlack   Zoom = 0.2 // more than framing gives up to make cells whole pixels
)

// Zooms are the page's.
var Zooms = control.Zooms{
	EveryCell: 0, Clickable: zoomAiming - zoomSlack, Editable: zoomAiming, Taught: Zoom(math.Log2(7)), Numbered: Zoom(math.Log2(picture.MinNumberedCell - 0.5)),
	Unit: "pixels", Nearest: 7, Close: zoomEditing, Fitting: 5.5, Slack: zoomSlack,
}

// spellZoom gives the scale as pixels to cells.
func spellZoom(z Zoom) string {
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

func (s stage) times(share float64) stage { return stage{s.width * share, s.height * share} }

// defaultStage stands in until a page has told its own.
var defaultStage = stage{1280, 720}

const (
	subcell = 16 // the centre of a pose is in 2^-subcell cells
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
func pixels(z Zoom, length *big.Int) float64 {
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

func centredOn(box hashlife.Rect, zoom Zoom) control.Pose {
	return control.Pose{Centre: shifted(box.Corner(), subcell).Add(shifted(box.Size(), subcell-1)), Zoom: zoom}
}

// framing returns the nearest pose, no nearer than limit, that shows all of a box.
func framing(box hashlife.Rect, on stage, limit Zoom) control.Pose {
	zoom := Zoom(min(math.Log2(on.width)-log2(box.Width), math.Log2(on.height)-log2(box.Height)))
	zoom = max(min(zoom, limit), control.Furthest)
	if zoom > 3 { // even cells are worth a little room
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

// panned returns a pose so many pixels to the right and down.
func panned(p control.Pose, dx, dy float64) control.Pose {
	exponent := float64(subcell - p.Zoom)
	p.Centre = p.Centre.Add(hashlife.Point{X: scaled(dx, exponent), Y: scaled(dy, exponent)})
	return p
}

// A camera is the page's [control.Camera].
type camera struct {
	control.Pose
	stage
}

func (v camera) Middle() hashlife.Point { return shifted(v.Centre, -subcell) }

func (v camera) CellAt(x, y float64) hashlife.Point {
	return shifted(panned(v.Pose, x-v.width/2, y-v.height/2).Centre, -subcell)
}

func (v camera) CentredOn(cell hashlife.Point) control.Pose {
	return centredOn(cell.Box(oneCell), v.Zoom)
}

func (v camera) ZoomedAt(zoom Zoom, x, y float64) control.Pose {
	dx, dy := x-v.width/2, y-v.height/2
	return panned(panned(v.Pose, dx, dy).At(max(control.Furthest, min(zoom, Zooms.Nearest))), -dx, -dy)
}

// zoomedBy zooms by so many powers of two, and by more from far away, where there are many to cross.
func (v camera) zoomedBy(levels, x, y float64) control.Pose {
	const hurryFrom = 16
	return v.ZoomedAt(v.Zoom+Zoom(levels)*max(1, -v.Zoom/hurryFrom), x, y)
}

// Framing adds a few pixels to a margin. A box without one, such as a soup, may fill the stage.
func (v camera) Framing(box hashlife.Rect, margin int, limit Zoom) control.Pose {
	if margin == 0 {
		return framing(box, v.stage, limit)
	}
	return framing(box.Grow(int64(margin)), v.times(0.94), limit)
}

func (v camera) Following(box, before hashlife.Rect, gliding bool) (control.Pose, bool) {
	const roomy, wobble, arrived, pace = 0.75, 0.1, 0.005, 0.06
	v.Pose = v.carried(box, before)
	target := framing(box, v.times(roomy), max(v.Zoom, zoomEditing))
	x, y := v.place(box).middle()
	dx, dy, dz := x-v.width/2, y-v.height/2, target.Zoom-v.Zoom
	switch distance := max(math.Abs(dx)/v.width, math.Abs(dy)/v.height, math.Abs(float64(dz))/4); {
	case !v.Shows(box) || dz > 4:
		return target, false
	case distance > wobble || gliding && distance > arrived:
		return panned(v.Pose, dx*pace, dy*pace).At(v.Zoom + dz*pace), true
	}
	return v.Pose, false
}

// carried returns the pose that has moved along with a fast ship, which would strobe if the camera glided after it.
func (v camera) carried(box, before hashlife.Rect) control.Pose {
	if before.Empty() {
		return v.Pose
	}
	const leastCells, leastPixels = 2, 8
	length := func(p hashlife.Point) *big.Int { return new(big.Int).Add(new(big.Int).Abs(p.X), new(big.Int).Abs(p.Y)) }
	moved := centredOn(box, 0).Centre.Sub(centredOn(before, 0).Centre)
	distance, growth := length(moved), length(shifted(box.Size().Sub(before.Size()), subcell))
	if distance.Cmp(growth) <= 0 || distance.Cmp(big.NewInt(leastCells<<subcell)) <= 0 || pixels(v.Zoom, distance) < leastPixels {
		return v.Pose
	}
	return control.Pose{Centre: v.Centre.Add(moved), Zoom: v.Zoom}
}

// CursorStep is a cell, or a few pixels if that is more.
func (v camera) CursorStep(dx, dy float64, fine bool) (hashlife.Point, control.Pose) {
	stride := max(float64(zoomAiming-v.Zoom), 0)
	if fine {
		stride = 0
	}
	step := hashlife.Point{X: scaled(dx, stride), Y: scaled(dy, stride)}
	return step, control.Pose{Centre: v.Centre.Add(shifted(step, subcell)), Zoom: v.Zoom}
}

var oneCell = hashlife.Pt(1, 1)

// cells returns those that are in sight, or within a margin of so many pixels.
func (v camera) cells(margin float64) hashlife.Rect {
	return v.CellAt(-margin, -margin).Box(oneCell).Union(v.CellAt(v.width+margin, v.height+margin).Box(oneCell))
}

func (v camera) InSight() hashlife.Rect { return v.cells(0) }

// A place is a rectangle in the pixels of the stage, which may reach beyond it.
type place struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

func (v camera) place(box hashlife.Rect) place {
	near := shifted(box.Corner(), subcell).Sub(v.Centre)
	far := near.Add(shifted(box.Size(), subcell))
	const nudge = 1.0 / 32 // off the very middle of a pixel, where cells and grid lines might round apart
	x, y := v.width/2+nudge, v.height/2+nudge
	return place{x + pixels(v.Zoom, near.X), y + pixels(v.Zoom, near.Y), x + pixels(v.Zoom, far.X), y + pixels(v.Zoom, far.Y)}
}

func (p place) middle() (x, y float64) { return (p.Left + p.Right) / 2, (p.Top + p.Bottom) / 2 }

func (v camera) Shows(box hashlife.Rect) bool {
	const rounding = 0.5
	p := v.place(box)
	return p.Left > -rounding && p.Top > -rounding && p.Right < v.width+rounding && p.Bottom < v.height+rounding
}

// A ruler is a round number of cells, as long as it is on the screen.
type ruler struct {
	Pixels float64 `json:"pixels"`
	Label  string  `json:"label"`
}

func rulerAt(z Zoom) ruler {
	const longest = 130 // pixels
	digits := max((math.Log2(longest)-float64(z))*math.Log10(2), 0)
	whole, fraction := math.Modf(digits)
	first := int64(1)
	for _, round := range []int64{2, 5} {
		if math.Log10(float64(round)) <= fraction {
			first = round
		}
	}
	cells := new(big.Int).Mul(units.PowerOfTen(int(whole)), big.NewInt(first))
	label := units.Spell(cells, 7) + " cells"
	if whole == 0 && first == 1 {
		label = "1 cell"
	}
	return ruler{pixels(z, cells.Lsh(cells, subcell)), label}
}
