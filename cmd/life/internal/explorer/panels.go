package explorer

import (
	"fmt"
	"slices"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats/picture"
)

// A meter counts the frames of the last second.
type meter struct{ frames []time.Time }

func (m *meter) tick(now time.Time) {
	m.frames = append(slices.DeleteFunc(m.frames, func(t time.Time) bool { return now.Sub(t) >= time.Second }), now)
}

// draw puts the state on the screen.
func (a *app) draw() {
	c := &a.canvas
	c.resize(a.screen.Size())
	c.fill(c.bounds(), a.theme.text)
	c.caret = rect{}
	a.meter.tick(time.Now())
	a.follow()
	a.drawWorld(c)
	if !a.settings.bare {
		a.drawTitle(c, c.bounds().row(0))
		a.drawFigures(c, c.bounds().row(c.height-2))
	}
	a.drawFooter(c)
	if a.overlay != nil {
		a.overlay.draw(a, c)
	}
	c.flush(a.screen, a.theme)
	a.stale = false
}

func (a *app) drawWorld(c *canvas) {
	wanted := shot{pattern: a.world.now.Pattern, camera: a.camera, area: a.stage()}
	if wanted.area.empty() {
		return
	}
	if a.editor.stamp != nil {
		wanted.stamp, wanted.stampAt = a.editor.stamp, a.editor.cursor
	}
	b := a.brush()
	b.guides = a.editor.open
	b.paint(c, a.scenery.scene(a, wanted))
	if a.editor.open && a.overlay == nil {
		a.drawCursor(c)
	}
}

func (a *app) drawTitle(c *canvas, row rect) {
	t, w := a.theme, a.world
	left := line{a.badge(), {" " + w.title(), t.barValue}}
	if a.history.unsaved(w) {
		left = append(left, span{"*", t.barAccent})
	}
	var right line
	if a.settings.follow {
		right = append(right, span{"follow  ", t.barAccent})
	}
	right = append(right, a.figure("rule", shortened(w.rule().String(), row.width/3))...)
	right = append(right, a.figure(" delay", a.settings.delay.String())...)
	if credited := append(left, span{"  " + w.credit, t.barLabel}); credited.width()+right.width() < row.width {
		left = credited
	}
	c.fill(row, t.bar)
	c.writeEnds(row, left, right)
}

func shortened(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return text[:max(length-1, 0)] + "…"
}

func (a *app) badge() span {
	_, inMenu := a.overlay.(*menu)
	switch t := a.theme; {
	case inMenu:
		return span{" MENU    ", t.editing}
	case a.busy():
		return span{" WORKING ", t.caution}
	case a.editor.open:
		return span{" EDITOR  ", t.editing}
	case a.clock.motion == running:
		return span{" RUNNING ", t.good}
	default:
		return span{" PAUSED  ", t.caution}
	}
}

func (a *app) figure(label, value string) line {
	return line{{label + " ", a.theme.barLabel}, {value + " ", a.theme.barValue}}
}

// drawFigures shortens the numbers until they fit. If nothing does, generation and population come first.
func (a *app) drawFigures(c *canvas, row rect) {
	c.fill(row, a.theme.bar)
	var left, right line
	for _, digits := range []int{40, 21, 15, 12, 9, 6} {
		for _, withTotal := range []bool{true, false} {
			if left, right = a.census(digits, withTotal), a.pace(); left.width()+right.width() < row.width {
				c.writeEnds(row, left, right)
				return
			}
		}
	}
	c.write(row, append(left, right...))
}

// census gives the generation and the population, which for two species is a sum.
func (a *app) census(digits int, withTotal bool) line {
	now := a.world.now
	l := append(a.figure(" generation", units.Spell(now.Generation(), digits)), span{" population ", a.theme.barLabel})
	total := span{units.Spell(now.population, digits) + " ", a.theme.barValue}
	if now.second == nil {
		return append(l, total)
	}
	if withTotal {
		l = append(l, total, span{"= ", a.theme.barLabel})
	}
	first := span{units.Spell(difference(now.population, now.second), digits), a.theme.barValue}
	second := span{units.Spell(now.second, digits), a.theme.barValue}
	if a.theme.shaded {
		first.style = first.style.Foreground(terminalColour(a.settings.colour))
		second.style = second.style.Foreground(terminalColour(picture.DefaultPalette().Second))
	}
	return append(l, first, span{" + ", a.theme.barLabel}, second, span{" ", a.theme.bar})
}

func (a *app) pace() line {
	fps := 0
	if a.clock.motion == running {
		fps = len(a.meter.frames)
	}
	return slices.Concat(a.figure("step", units.Spell(a.settings.step, 6)), a.figure(" scale", a.camera.zoom.String()),
		line{{fmt.Sprintf(" %2d", fps), a.theme.barValue}, {" fps ", a.theme.barLabel}})
}
