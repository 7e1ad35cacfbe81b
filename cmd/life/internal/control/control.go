// Package control turns the user's input into calls on a workbench and moves of a camera,
// alike for the terminal and the browser. A [Frontend] names its keys or buttons by [Verb],
// passes on the pointer, and draws.
//
// One goroutine, the loop in [Controller.Run], owns the controller, the bench and the front end.
package control

import (
	"cmp"
	"context"
	"image/color"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Frontend is a screen. Tell, Room and Share are those of [workbench.View].
type Frontend interface {
	Tell(workbench.Notice)
	Room() units.Size
	Share(text string)

	Stage() Stage
	// HoldsTime reports whether a run must wait, as behind a dialog.
	HoldsTime() bool
	// Draw shows the state.
	Draw()
}

// Options say what a Controller starts with. With neither a Source nor a SpawnRate, its front end starts at the menu.
type Options struct {
	workbench.Options
	Zoom   *Zoom // of the first world; nil fits it
	Follow bool
}

// Traits are how one front end differs from the other.
type Traits struct {
	Zooms     Zooms
	Grid      bool        // grid lines are on until the user turns them off
	FrameRate int         // the most frames in a second
	CanDraw   func() bool // if not nil, frames wait until it is true
	Shown     func()      // if not nil, is called when a new world or stamp comes into view
}

// Settings are the choices about the picture that resetting takes back.
type Settings struct {
	Colour     *color.RGBA // of live cells; nil for the rule's own
	Grid, Dots bool
	Following  bool
}

// A Controller joins a workbench to a front end, which reads its fields.
type Controller struct {
	Settings
	Bench   *workbench.Bench
	Actions map[Verb]func(text string) error
	Pose    Pose
	Begun   bool // a world has been chosen, so there is no need to start at the menu
	Stale   bool // the screen no longer shows the state; the front end may set it

	frontend  Frontend
	traits    Traits
	firstZoom *Zoom // until a world has been shown
	editor    *workbench.Editor
	views     map[Verb]func() // the actions that change only what the user sees

	home     func() Pose   // works it out for the stage as it is now
	steered  bool          // since the camera was last home
	gliding  bool          // towards what it follows
	followed hashlife.Rect // in the last frame
	stroke   stroke

	calls    chan func()   // from other goroutines
	ended    chan struct{} // closed once the loop takes no more calls
	backlog  []func()      // input that waits for a task
	stopped  bool
	err      error // that stopped it
	quitting bool  // the user has asked to
}

// New returns a Controller whose bench works until End. It may outlast ctx, to finish the last edit.
func New(ctx context.Context, f Frontend, t Traits, o Options) *Controller {
	c := &Controller{
		Settings: Settings{Grid: t.Grid, Following: o.Follow},
		Begun:    o.Source != nil || o.SpawnRate > 0,
		Stale:    true,
		frontend: f, traits: t, firstZoom: o.Zoom, calls: make(chan func()), ended: make(chan struct{}),
	}
	c.Bench = workbench.New(context.WithoutCancel(ctx), benchView{f, c}, o.Options)
	c.editor = &c.Bench.Editor
	c.views = c.viewCommands()
	c.Actions = c.actions()
	c.setHome(c.origin)
	return c
}

// Say tells the user something that calls for no action.
func (c *Controller) Say(text string) { c.frontend.Tell(workbench.Notice{Text: text}) }

// Fail tells the user of an error, if there is one.
func (c *Controller) Fail(err error) {
	if err != nil {
		c.frontend.Tell(workbench.Notice{Text: err.Error(), Tone: workbench.Failure})
	}
}

// Palette returns the colours of the world.
func (c *Controller) Palette() picture.Palette { return c.PaletteFor(c.Bench.World.Rule()) }

// PaletteFor returns the colours of a rule, with the user's own for the first state if there is one.
func (s Settings) PaletteFor(r rule.Rule) picture.Palette {
	p := picture.RulePalette(r)
	p.First = *cmp.Or(s.Colour, &p.First)
	return p
}

// Taught reports whether the teaching view is on, and cells are large enough for it.
func (c *Controller) Taught() bool {
	return c.Bench.Aids.Teaching && c.Pose.Zoom >= c.traits.Zooms.Taught
}

// Numbered reports whether the stage is taught, with numbers.
func (c *Controller) Numbered() bool {
	return c.Taught() && c.Pose.Zoom >= c.traits.Zooms.Numbered && workbench.HasCounts(c.Bench.World.Rule())
}

// Subject returns what the stage is to show.
func (c *Controller) Subject() workbench.Subject { return c.Bench.Subject(c.Taught()) }
