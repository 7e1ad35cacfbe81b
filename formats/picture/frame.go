package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Ink says what a pixel shows.
type Ink uint8

// The inks.
const (
	Blank   Ink = iota // dead cells only
	Outside            // beyond a bounded grid
	Edge               // the ring, one pixel thick, just outside a bounded grid
	First              // live cells, at least half of them of the first species; or state 1
	Second             // live cells, most of them of the second species; or state 2
	Trail              // dead cells that were live not long ago; see [Past]
	Other              // cells in a state above 2
)

// A Pixel is one square of cells in a [Frame].
type Pixel struct {
	Ink Ink
	// Shade is the strength of live cells or a trail. The frame's densest pixel has
	// 255, and even a lone cell in a vast pixel has enough to be seen.
	Shade uint8
	// Age is how many steps ago a pixel of First last changed, up to [MaxAge], if a [Past] shows ages.
	Age uint8
	// Color is what the rule gives the pixel's state, or zero if the rule has no colours of its own.
	// Draw with [Palette.Color], which uses it only for Other.
	Color color.RGBA
}

const (
	faintest  = 72 // the least Shade of a live pixel
	fullShade = 255
)

// Live reports whether p shows cells that are not dead.
func (p Pixel) Live() bool { return p.Ink >= First && p.Ink != Trail }

// level sorts a live pixel's shade into one of n equal bands.
func (p Pixel) level(n int) int {
	return max(int(p.Shade)-faintest, 0) * n / (fullShade - faintest + 1)
}

// A Frame is a window onto a pattern, shaded and ready to draw.
type Frame struct {
	size       image.Point
	rule       rule.Rule
	colors     []color.RGBA    // by state, if the rule has its own
	dots       []dot           // row by row
	world      image.Rectangle // the pixels that the rule's grid touches
	wholeCells bool            // each pixel is one cell

	recency      []uint8 // as in a changeRecord; nil without a Past
	ages, trails bool
	lesson       *Lesson // or nil
}

// A dot is a Pixel as a Frame keeps it.
type dot struct {
	state hashlife.State
	shade uint8
}

// offPicture is a distance in pixels that is off any picture.
const offPicture = 1 << 24

// Capture returns what w shows of p.
func Capture(p *hashlife.Pattern, w hashlife.Window) *Frame { return whole(w).capture(p) }

// frameBytes is the memory of a Frame.
func (at framing) frameBytes() int64 { return 2 * int64(at.frame.X) * int64(at.frame.Y) }

// capture measures densities against the densest pixel, since in absolute terms nearly everything
// is empty from far enough away. Unless each pixel is one cell, finding that takes a first pass.
func (at framing) capture(p *hashlife.Pattern) *Frame {
	collectFor(at.frameBytes())
	f := &Frame{size: at.frame, rule: p.Rule(), dots: make([]dot, at.frame.X*at.frame.Y), world: at.world(p), wholeCells: at.wholeCells()}
	for state := 0; hasColors(f.rule) && state < f.rule.States(); state++ {
		f.colors = append(f.colors, f.rule.Color(uint8(state)))
	}
	peak := 0.0
	if !f.wholeCells {
		for _, r := range at.bands(p, 1) {
			peak = highest(peak, r.Live)
		}
	}
	for start, r := range at.bands(p, 0) {
		peak = highest(peak, r.Live)
		for i, share := range r.Live {
			if share > 0 {
				f.dots[start+i] = dot{stateAt(r, i), uint8(faintest + (fullShade-faintest)*math.Sqrt(share/peak))}
			}
		}
	}
	return f
}

// highest is several times as fast as slices.Max, which must allow for NaN.
func highest(peak float64, shares []float64) float64 {
	for _, share := range shares {
		if share > peak {
			peak = share
		}
	}
	return peak
}

// stateAt returns the state to draw for a pixel that is not empty.
func stateAt(r hashlife.Raster, i int) hashlife.State {
	if r.States != nil {
		return r.States[i]
	}
	if r.Second != nil && 2*r.Second[i] > r.Live[i] {
		return hashlife.Second
	}
	return hashlife.Alive
}

// At returns the pixel at x, y from the window's corner, or a blank one if
// that is not in the window.
func (f *Frame) At(x, y int) Pixel {
	at := image.Pt(x, y)
	if !at.In(image.Rectangle{Max: f.size}) {
		return Pixel{}
	}
	if pixel := f.pixel(y*f.size.X + x); pixel.Ink != Blank || at.In(f.world) {
		return pixel
	}
	if at.In(f.world.Inset(-1)) {
		return Pixel{Ink: Edge}
	}
	return Pixel{Ink: Outside}
}

// pixel returns the i-th pixel in row order, with no regard to the grid.
func (f *Frame) pixel(i int) (p Pixel) {
	if f.lesson != nil && f.lesson.Marks[i].Change == Dies {
		return Pixel{Ink: Other, Shade: fullShade, Color: dyingColor}
	}
	if d := f.dots[i]; d.state != hashlife.Dead {
		p = Pixel{Ink: [...]Ink{Blank, First, Second, Other}[min(d.state, 3)], Shade: d.shade}
		if f.colors != nil {
			p.Color = f.colors[d.state]
		}
	}
	if f.recency != nil {
		return f.aged(p, MaxAge-int(f.recency[i]))
	}
	return p
}

// isMarked reports whether the i-th pixel in row order shows cells or a trail.
func (f *Frame) isMarked(i int) bool {
	return f.dots[i].state != hashlife.Dead || f.trails && f.recency[i] > 0
}

// marked yields such pixels, each with its index.
func (f *Frame) marked(yield func(int, Pixel) bool) {
	for i := range f.dots {
		if f.isMarked(i) && !yield(i, f.pixel(i)) {
			return
		}
	}
}

// Paint returns an image of the frame's cells and trails, pixel for pixel.
// All else, a grid's edge too, has index 0, the background. Shades are rounded to
// a few steps, and past 256 colours to the nearest.
func (f *Frame) Paint(p Palette) *image.Paletted {
	img, painter := image.NewPaletted(image.Rectangle{Max: f.size}, nil), newPainter(p)
	for i, pixel := range f.marked {
		img.Pix[i] = painter.shadeIndex(pixel)
	}
	img.Palette = painter.table
	return img
}
