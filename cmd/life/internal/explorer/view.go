package explorer

import (
	"fmt"
	"image/color"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
)

// settings are the choices that the reset key takes back.
type settings struct {
	colour    color.RGBA
	grid      bool
	dots      bool
	bare      bool // the panels are hidden
	follow    bool
	delay     time.Duration
	step      *big.Int
	spawnRate float64
	soupSize  units.Size // zero: fill the board or the screen
}

func defaultSettings() settings {
	return settings{colour: picture.DefaultPalette().First, delay: DefaultDelay, step: one(), spawnRate: 0.35}
}

func (a *app) resetSettings() {
	a.settings = defaultSettings()
	a.camera.zoom = a.home.zoom
	a.rethinkStep()
	a.say("Settings reset.")
}

// stage is the part of the screen that shows the world.
func (a *app) stage() rect {
	all := a.canvas.bounds()
	if a.settings.bare {
		return all
	}
	return rect{0, 1, all.width, max(all.height-3, 0)}
}

func (a *app) viewport() viewport { return a.camera.on(a.stage()) }

// steer hands the camera to the user.
func (a *app) steer(c camera) { a.camera, a.settings.follow = c, false }

// pan moves by about a tenth of the screen's height.
func (a *app) pan(dx, dy int) {
	v := a.viewport()
	rows := max(v.area.height/10, 1)
	across, down := max(2*rows/v.across.characters, 1), max(rows/v.down.characters, 1)
	a.steer(camera{v.moved(v.centre, dx*across, dy*down), v.zoom})
}

func (z Zoom) by(levels int) Zoom { return max(zoomFurthest, min(z+Zoom(levels), zoomNearest)) }

// zoomBy zooms about the middle of the screen, or in the editor about the cursor.
func (a *app) zoomBy(levels int) {
	v := a.viewport()
	if cursor := cellBox(a.editor.cursor); a.editor.open && v.shows(cursor) {
		place := v.place(cursor)
		a.steer(v.zoomedAt(v.zoom.by(levels), a.editor.cursor, place.x, place.y))
		return
	}
	a.steer(camera{v.centre, v.zoom.by(levels)})
}

func (a *app) goHome() { a.steer(a.home) }

func (a *app) toggleFollow() {
	a.settings.follow = !a.settings.follow
	if a.settings.follow && !a.world.now.lifeless() {
		a.camera = framing(a.world.now.box, a.stage(), a.followLimit())
	}
}

func (a *app) followLimit() Zoom { return max(a.camera.zoom, zoomSquares) }

// follow keeps every live cell in sight. It lets the pattern wobble a little,
// or an oscillator would shake the whole screen.
func (a *app) follow() {
	if !a.settings.follow || a.world.now.lifeless() {
		return
	}
	box, v := a.world.now.box, a.viewport()
	roomy := framing(box, v.area.centred(v.area.width*2/3, v.area.height*2/3), a.followLimit())
	nearMiddle := v.area.centred(v.area.width/5, v.area.height/4)
	switch {
	case !v.shows(box):
		a.camera = framing(box, v.area, v.zoom)
	case roomy.zoom > v.zoom:
		a.camera = roomy
	case v.place(cellBox(roomy.centre)).intersect(nearMiddle).empty():
		a.camera = framing(box, v.area, v.zoom)
	}
}

func (a *app) togglePanels() { a.settings.bare = !a.settings.bare }
func (a *app) toggleGrid()   { a.settings.grid = !a.settings.grid }

func (a *app) toggleDots() {
	a.settings.dots = !a.settings.dots
	if a.camera.zoom < zoomHalfBlocks {
		a.say("Squares and dots differ only when zoomed in.")
	}
}

func (a *app) askColour() {
	c := a.settings.colour
	q := question{label: "Colour of live cells", answer: fmt.Sprintf("%d, %d, %d", c.R, c.G, c.B), hint: "R, G, B from 0 to 255"}
	a.ask(q, func(text string) error {
		colour, err := parseColour(text)
		if err == nil {
			a.settings.colour = colour
		}
		return err
	})
}

func parseColour(text string) (color.RGBA, error) {
	malformed := fmt.Errorf("%q is not a colour: give R, G, B from 0 to 255, such as 255, 160, 0", text)
	fields := strings.Fields(strings.ReplaceAll(text, ",", " "))
	var channels [3]uint8
	if len(fields) != len(channels) {
		return color.RGBA{}, malformed
	}
	for i, field := range fields {
		value, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return color.RGBA{}, malformed
		}
		channels[i] = uint8(value)
	}
	return color.RGBA{R: channels[0], G: channels[1], B: channels[2], A: 255}, nil
}
