package web

import (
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
	zoomAiming Zoom = 2   // the furthest at which a click draws
	zoomSlack  Zoom = 0.2 // more than framing gives up to make cells whole pixels
)

// Zooms are the page's.
var Zooms = control.Zooms{
	EveryCell: 0, Clickable: zoomAiming - zoomSlack, Editable: zoomAiming, Taught: Zoom(math.Log2(7)), Numbered: Zoom(math.Log2(picture.MinNumberedCell - 0.5)),
	Unit: "pixels", Nearest: 7, Close: 4, Fitting: 5.5, Slack: zoomSlack,
}

// hurried returns the powers of two to zoom by, which are more from far away, where there are many to cross.
func (s *session) hurried(levels float64) Zoom {
	const hurryFrom = 16
	return Zoom(levels) * max(1, -s.ctl.Pose.Zoom/hurryFrom)
}

// place returns where the page is to draw a box.
func place(v control.Camera, box hashlife.Rect) *control.Place {
	const nudge = 1.0 / 32 // off the very middle of a pixel, where cells and grid lines might round apart
	p := v.Place(box)
	return &control.Place{Left: p.Left + nudge, Top: p.Top + nudge, Right: p.Right + nudge, Bottom: p.Bottom + nudge}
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
	return ruler{z.Pixels(cells), label}
}
