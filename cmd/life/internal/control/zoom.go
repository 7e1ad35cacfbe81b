package control

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
)

// A Zoom is a scale: a cell is 2^Zoom pixels of the [Stage] wide.
type Zoom float64

// Furthest is the smallest scale.
const Furthest Zoom = -1 << 16

// OffStage is a distance in pixels beyond any screen. Larger ones are cut to it.
const OffStage = 1 << 20

// Cells returns the whole cells in so many pixels.
func (z Zoom) Cells(pixels float64) *big.Int {
	whole := math.Floor(float64(-z))
	f := big.NewFloat(pixels * math.Exp2(float64(-z)-whole))
	n, _ := f.SetMantExp(f, int(whole)).Int(nil)
	return n
}

// Pixels returns how long so many cells are on the screen.
func (z Zoom) Pixels(cells *big.Int) float64 {
	whole := math.Floor(float64(z))
	f := new(big.Float).SetPrec(64).SetInt(cells)
	x, _ := f.SetMantExp(f, int(whole)).Float64()
	return max(-OffStage, min(x*math.Exp2(float64(z)-whole), OffStage))
}

// zoomToFit returns the scale at which so many cells take so many pixels.
func zoomToFit(cells *big.Int, pixels float64) Zoom {
	var mantissa big.Float
	exponent := new(big.Float).SetPrec(64).SetInt(cells).MantExp(&mantissa)
	x, _ := mantissa.Float64()
	return Zoom(math.Log2(pixels/x) - float64(exponent))
}

// Spell gives the scale as pixels to cells, in full up to so many digits.
func (z Zoom) Spell(digits int) string {
	switch {
	case z >= 0:
		return fmt.Sprintf("%.3g:1", math.Exp2(float64(z)))
	case z > -9:
		return fmt.Sprintf("1:%.3g", math.Exp2(float64(-z)))
	}
	return "1:" + units.Spell(z.Cells(1), digits)
}

// Zooms are the scales at which a front end's cells become large enough for something.
type Zooms struct {
	Unit      string // what the user calls a pixel
	Nearest   Zoom
	EveryCell Zoom // the furthest at which every cell can be told apart
	Clickable Zoom // the furthest at which a click draws
	Editable  Zoom // the furthest at which the editor opens
	Taught    Zoom // the furthest with room for the marks of a lesson
	Numbered  Zoom // and for its numbers
	Close     Zoom // where the camera goes if it is too far out for one of those
	Fitting   Zoom // the nearest that fitting a pattern goes
	Slack     Zoom // the most that framing gives up to make cells a whole size
}

// Parse reads a scale of the screen's units to cells, such as 4, 2:1 or 1:2^20, and
// returns the highest power of two, up to the nearest, that shows at least as much.
func (z Zooms) Parse(text string) (Zoom, error) {
	left, right, isRatio := strings.Cut(text, ":")
	if !isRatio {
		right = "1"
	}
	screen, screenErr := units.ParseCount(left)
	cells, cellsErr := units.ParseCount(right)
	if screenErr != nil || cellsErr != nil || screen.Sign() == 0 || cells.Sign() == 0 {
		return 0, fmt.Errorf("%q is not a scale: give %s to cells, such as 4, 1:1 or 1:1024", text, z.Unit)
	}
	if screen.Cmp(cells) >= 0 {
		return min(Zoom(new(big.Int).Quo(screen, cells).BitLen()-1), z.Nearest), nil
	}
	return Zoom(-cells.Quo(cells.Sub(cells, big.NewInt(1)), screen).BitLen()), nil
}
