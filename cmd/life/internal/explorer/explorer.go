// Package explorer is the terminal's view of a workbench, behind `life explore`:
// keys, mouse, prompts, panels and drawing.
//
// One goroutine, the controller's loop, owns all state. Besides the workbench's
// steps and tasks it has one kind of work done elsewhere: a capture (paint.go)
// turns cells into pixels, and the last one stands in for it.
package explorer

import (
	"context"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

// An overlay covers part of the screen and takes all input while it is open.
type overlay interface {
	press(a *app, k key)
	draw(a *app, c *canvas)
}

// app is the [control.Frontend] for a terminal.
type app struct {
	screen  tcell.Screen
	ctl     *control.Controller
	bench   *workbench.Bench
	editor  *workbench.Editor
	panels  panels
	overlay overlay
	retry   retry
	pasted  *strings.Builder // not nil while the terminal is pasting
	drag    drag

	theme    theme
	canvas   canvas
	capturer capturer
	bare     bool // the panels are hidden
}

// Run takes over an initialised screen until the user quits or ctx ends. However
// it returns, by a panic too, it restores the terminal, and rescues unsaved
// drawings unless the user has given them up. Ctrl-C gives context.Canceled.
// With ascii it uses no Unicode, even if the terminal has it.
func Run(ctx context.Context, screen tcell.Screen, options control.Options, ascii bool) error {
	a := newApp(ctx, screen, options, ascii)
	defer a.ctl.End()
	defer screen.Fini()
	defer screen.Suspend() // Fini follows whether or not this works
	go a.forwardEvents()
	screen.EnableMouse()
	screen.EnablePaste()
	if !a.ctl.Begun {
		a.openMenu()
	} else if len(a.bench.Rescued()) > 0 {
		a.panels.offer = "An unsaved drawing was rescued last time: m, then r, recovers it."
	}
	return a.ctl.Run(ctx)
}

// forwardEvents goes on after the loop has ended, since tcell cannot stop while its queue of events is full.
func (a *app) forwardEvents() {
	events := make(chan tcell.Event, 256)
	go a.screen.ChannelEvents(events, nil)
	for event := range events {
		a.ctl.Call(func() { a.receive(event) })
	}
	a.ctl.Call(func() { a.ctl.Stop(nil) })
}

func newApp(ctx context.Context, screen tcell.Screen, options control.Options, ascii bool) *app {
	hasUnicode := strings.HasPrefix(strings.ToLower(screen.CharacterSet()), "utf") // locales spell it UTF-8 or utf8
	a := &app{screen: screen, theme: newTheme(screen.Colors(), hasUnicode && !ascii)}
	a.canvas.resize(screen.Size())
	a.ctl = control.New(ctx, a, control.Traits{Zooms: Zooms, FrameRate: 60, Shown: func() { a.overlay = nil }}, options)
	a.bench, a.editor = a.ctl.Bench, &a.ctl.Bench.Editor
	a.panels = panels{app: a}
	return a
}

// stage is the part of the screen that shows the world.
func (a *app) stage() rect {
	if a.bare {
		return a.canvas.bounds()
	}
	return a.canvas.bounds().inset(0, 1, 0, 2)
}

func (a *app) Stage() control.Stage { return stageOf(a.stage()) }

func (a *app) HoldsTime() bool { return a.overlay != nil }

func (a *app) Draw() {
	c := &a.canvas
	c.resize(a.screen.Size())
	c.fill(c.bounds(), a.theme.text)
	c.caret = rect{}
	a.drawWorld(c)
	a.panels.draw(c)
	if a.overlay != nil {
		a.overlay.draw(a, c)
	}
	c.flush(a.screen, a.theme)
}

func (a *app) drawWorld(c *canvas) {
	wanted := captureSpec{subject: a.ctl.Subject(), pose: a.ctl.Pose, area: a.stage()}
	if wanted.area.empty() {
		return
	}
	if a.editor.Stamp != nil {
		wanted.stamp, wanted.stampAt = a.editor.Stamp, a.editor.Cursor
	}
	b := a.brush(a.bench.World.Rule())
	b.guides = a.editor.Open
	b.paint(c, a.capturer.latest(a, wanted))
	if a.editor.Open && a.overlay == nil {
		a.drawCursor(c)
	}
}

func (a *app) Tell(n workbench.Notice) {
	a.panels.notice = n
	a.retry.failed = a.retry.failed || n.Tone == workbench.Failure
}

func (a *app) Room() units.Size {
	stage := a.stage()
	return units.Size{Width: int64(stage.width), Height: int64(4 * (stage.height / 2))}
}

func (a *app) Share(text string) { a.screen.SetClipboard([]byte(text)) }
