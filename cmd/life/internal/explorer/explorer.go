// Package explorer is the full-screen program behind `life explore`.
//
// One goroutine, the loop in Run, owns all state and never computes anything
// that grows with the pattern. That work goes to other goroutines, which post
// back a function for the loop to call. It comes in three kinds:
//
//   - a step (clock.go) advances time, and input goes on as usual;
//   - a task (task.go) edits, opens or saves, and input queues behind it;
//   - a capture (scene.go) turns cells into pixels, and the last one stands in for it.
//
// Patterns are immutable, so the timeline and the undo history are just kept Patterns.
package explorer

import (
	"context"
	"fmt"
	"math/big"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Options say what the explorer starts with. With neither a Source nor a
// SpawnRate it starts at the menu.
type Options struct {
	Universe   *hashlife.Universe
	Source     *source.Loaded
	SourceName string     // as the user typed it
	SpawnRate  float64    // above 0: start with a soup this dense
	Rule       *rule.Rule // overrides the rule of every pattern, until the user picks another
	Delay      time.Duration
	Step       *big.Int // nil: 1
	PauseEvery *big.Int // nil: never
	Zoom       *Zoom    // nil: fit the pattern
	Paused     bool
	Follow     bool
	ASCII      bool // use no Unicode, even if the terminal has it
}

// frameTime is the least time between two frames.
const frameTime = time.Second / 60

// An overlay covers part of the screen and takes all input while it is open.
type overlay interface {
	press(a *app, k key)
	draw(a *app, c *canvas)
}

// app is the whole state of the explorer.
type app struct {
	ctx      context.Context
	screen   tcell.Screen
	universe *hashlife.Universe
	posted   chan func()
	saving   *sync.Mutex // held while a file is being written

	world      world
	history    history
	forcedRule *rule.Rule
	switches   switches
	clock      clock
	settings   settings
	camera     camera
	home       camera
	firstZoom  *Zoom // asked for on the command line, until a pattern has used it
	editor     editor
	input      input
	task       *task
	overlay    overlay
	notice     notice
	retry      retry

	theme    theme
	canvas   canvas
	scenery  scenery
	meter    meter
	stale    bool // the screen no longer shows the state
	finished bool
	err      error
}

// Run takes over an initialised screen until the user quits or ctx ends, and
// restores the terminal however it returns, by a panic too. Ctrl-C gives
// context.Canceled.
func Run(ctx context.Context, screen tcell.Screen, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	events := make(chan tcell.Event, 256)
	go screen.ChannelEvents(events, nil)
	var saving sync.Mutex
	defer func() {
		cancel()
		restore(screen, events)
		saving.Lock() // a save that was cut short must first remove its temporary file
		defer saving.Unlock()
	}()

	screen.EnableMouse()
	screen.EnablePaste()
	a := newApp(ctx, screen, options)
	a.saving = &saving
	a.start(options)
	return a.loop(events)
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

func newApp(ctx context.Context, screen tcell.Screen, options Options) *app {
	a := &app{
		ctx:        ctx,
		screen:     screen,
		universe:   options.Universe,
		posted:     make(chan func()),
		forcedRule: options.Rule,
		settings:   defaultSettings(),
		camera:     origin(),
		theme:      newTheme(screen.Colors(), !options.ASCII && screen.CharacterSet() == "UTF-8"),
		stale:      true,
	}
	a.home = a.camera
	a.canvas.resize(screen.Size())
	a.settings.delay = options.Delay
	a.settings.follow = options.Follow
	if options.Step != nil {
		a.settings.step = options.Step
	}
	a.clock.pauseEvery = options.PauseEvery
	if options.Paused {
		a.clock.motion = paused
	}
	var r rule.Rule
	if options.Rule != nil {
		r = *options.Rule
	}
	a.setWorld(emptyWorld(a.universe, r))
	return a
}

func (a *app) start(options Options) {
	a.firstZoom = options.Zoom
	switch {
	case options.Source != nil:
		a.load(options.SourceName, func(context.Context) (source.Loaded, error) { return *options.Source, nil })
	case options.SpawnRate > 0:
		a.settings.spawnRate = options.SpawnRate
		a.newSoup()
	default:
		a.openMenu()
	}
}

// loop sleeps until something happens: with nothing running, no timer is set.
func (a *app) loop(events <-chan tcell.Event) error {
	var nextFrame time.Time
	var frameDue <-chan time.Time
	for !a.finished {
		a.keepTime()
		if a.stale && frameDue == nil {
			frameDue = time.After(time.Until(nextFrame))
		}
		select {
		case <-a.ctx.Done():
			return a.ctx.Err()
		case event, open := <-events:
			if !open {
				return nil
			}
			a.receive(event)
		case call := <-a.posted:
			call()
			a.stale = true
		case <-frameDue:
			frameDue, nextFrame = nil, time.Now().Add(frameTime)
			a.draw()
		}
	}
	return a.err
}

func (a *app) finish(err error) { a.finished, a.err = true, err }

func (a *app) quit() {
	if !a.history.unsaved(a.world) {
		a.finish(nil)
		return
	}
	a.confirm("Your edits are not saved. Quit anyway?", func() { a.finish(nil) })
}

// loseTerminal ends the run when the terminal can no longer be read.
func (a *app) loseTerminal(err error) {
	a.finish(fmt.Errorf("reading the terminal: %w", err))
}
