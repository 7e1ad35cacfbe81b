// Package explorer is the terminal's view of a workbench, behind `life explore`:
// keys, mouse, prompts, panels and drawing.
//
// One goroutine, the loop in Run, owns all state. Besides the workbench's steps
// and tasks it has one kind of work done elsewhere: a capture (paint.go) turns
// cells into pixels, and the last one stands in for it.
package explorer

import (
	"context"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

// Options say what the explorer starts with. With neither a Source nor a
// SpawnRate it starts at the menu.
type Options struct {
	workbench.Options
	Zoom   *Zoom // nil: fit the pattern
	Follow bool
	ASCII  bool // use no Unicode, even if the terminal has it
}

// frameTime is the least time between two frames.
const frameTime = time.Second / 60

// An overlay covers part of the screen and takes all input while it is open.
type overlay interface {
	press(a *app, k key)
	draw(a *app, c *canvas)
}

// app joins a workbench to a terminal, and sends input where it belongs.
type app struct {
	screen  tcell.Screen
	bench   *workbench.Bench
	editor  *workbench.Editor
	view    view
	panels  panels
	input   input
	overlay overlay
	retry   retry

	theme    theme
	canvas   canvas
	scenery  scenery
	stale    bool  // the screen no longer shows the state
	quitting bool  // the user has asked to
	err      error // ends the run unasked
}

// Run takes over an initialised screen until the user quits or ctx ends. However
// it returns, by a panic too, it restores the terminal, and rescues unsaved
// drawings unless the user has given them up. Ctrl-C gives context.Canceled.
func Run(ctx context.Context, screen tcell.Screen, options Options) error {
	events := make(chan tcell.Event, 256)
	go screen.ChannelEvents(events, nil)
	a := newApp(context.WithoutCancel(ctx), screen, options) // the last edit may outlast ctx
	defer func() { a.bench.End(a.quitting) }()
	defer restore(screen, events)
	screen.EnableMouse()
	screen.EnablePaste()
	if options.Source == nil && options.SpawnRate == 0 {
		a.openMenu()
	} else if len(a.bench.Rescued()) > 0 {
		a.panels.offer = "An unsaved drawing was rescued last time: m, then r, recovers it."
	}
	err := a.loop(ctx, events)
	if !a.quitting {
		a.bench.Finish(a.replayBacklog)
	}
	return err
}

// restore gives the terminal back. tcell cannot stop while its queue of events
// is full, so they are read until it has.
func restore(screen tcell.Screen, events <-chan tcell.Event) {
	go func() {
		for range events {
		}
	}()
	_ = screen.Suspend() // Fini follows whether or not this works
	screen.Fini()
}

// isUnicode allows for the spellings that locales have: UTF-8, utf8.
func isUnicode(charset string) bool { return strings.HasPrefix(strings.ToLower(charset), "utf") }

func newApp(ctx context.Context, screen tcell.Screen, options Options) *app {
	a := &app{screen: screen, theme: newTheme(screen.Colors(), !options.ASCII && isUnicode(screen.CharacterSet())), stale: true}
	a.canvas.resize(screen.Size())
	a.view = view{canvas: &a.canvas, camera: origin(), home: origin, firstZoom: options.Zoom}
	a.view.following = options.Follow
	a.bench = workbench.New(ctx, a, options.Options)
	a.editor, a.view.bench = &a.bench.Editor, a.bench
	a.panels = panels{theme: a.theme, bench: a.bench, view: &a.view}
	return a
}

// loop sleeps until something happens: with nothing running, no timer is set.
func (a *app) loop(ctx context.Context, events <-chan tcell.Event) error {
	var nextFrame time.Time
	var frameDue <-chan time.Time
	for !a.quitting && a.err == nil {
		a.bench.Clock.Tick(a.overlay != nil)
		if a.stale && frameDue == nil {
			frameDue = time.After(time.Until(nextFrame))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case event, open := <-events:
			if !open {
				return nil
			}
			a.receive(event)
		case call := <-a.bench.Posted:
			call()
			a.replayBacklog()
			a.stale = true
		case <-frameDue:
			frameDue, nextFrame = nil, time.Now().Add(frameTime)
			a.draw()
		}
	}
	return a.err
}

func (a *app) quit() {
	switch leave := func() { a.quitting = true }; {
	case a.bench.UnsavedEarlier():
		a.confirm("An earlier drawing is not saved; u goes back to it. Quit anyway?", leave)
	case a.bench.Unsaved():
		a.confirm("Your edits are not saved. Quit anyway?", leave)
	default:
		leave()
	}
}

// draw puts the state on the screen.
func (a *app) draw() {
	c := &a.canvas
	c.resize(a.screen.Size())
	c.fill(c.bounds(), a.theme.text)
	c.caret = rect{}
	a.view.follow()
	a.drawWorld(c)
	a.panels.draw(c, a.overlay)
	if a.overlay != nil {
		a.overlay.draw(a, c)
	}
	c.flush(a.screen, a.theme)
	a.stale = false
}

func (a *app) drawWorld(c *canvas) {
	wanted := shot{subject: a.bench.Subject(), camera: a.view.camera, area: a.view.stage()}
	if wanted.area.empty() {
		return
	}
	if wanted.camera.zoom < zoomSquares {
		wanted.subject = wanted.subject.Untaught()
	}
	if a.editor.Stamp != nil {
		wanted.stamp, wanted.stampAt = a.editor.Stamp, a.editor.Cursor
	}
	b := a.brush(a.bench.World.Rule())
	b.guides = a.editor.Open
	b.paint(c, a.scenery.scene(a, wanted))
	if a.editor.Open && a.overlay == nil {
		a.view.drawCursor(c, a.theme)
	}
}

// The rest make app a [workbench.View].

func (a *app) Tell(n workbench.Notice) {
	n.Text += advice(n.Topic)
	a.panels.notice = n
	a.retry.failed = a.retry.failed || n.Tone == workbench.Failure
}

func (a *app) say(text string) { a.Tell(workbench.Notice{Text: text}) }

// fail tells of an error, if there is one.
func (a *app) fail(err error) {
	if err != nil {
		a.Tell(workbench.Notice{Text: err.Error(), Tone: workbench.Failure})
	}
}

func (a *app) Room() units.Size {
	stage := a.view.stage()
	return units.Size{Width: int64(stage.width), Height: int64(4 * (stage.height / 2))}
}

func (a *app) ShowWorld(margin int) {
	a.view.begin(margin)
	a.editor.Cursor, a.overlay = a.view.camera.centre, nil
}

func (a *app) ShowBoard() {
	if box, ok := a.bench.World.BoardBox(); ok {
		a.view.setHome(box)
	}
}

// ShowStamp zooms out if the stamp is too large for the screen.
func (a *app) ShowStamp() {
	if a.overlay = nil; !a.editor.Open {
		a.enterEditor()
	}
	box := a.editor.StampBox()
	if c := framing(box, a.view.stage(), a.view.camera.zoom); c.zoom < a.view.camera.zoom {
		if a.view.steer(c); a.bench.World.Now.Empty() {
			a.view.setHome(box)
		}
	}
}

func (a *app) Share(rle []byte) { a.screen.SetClipboard(rle) }
