package explorer

import (
	"cmp"
	"context"
	"math/big"
	"path/filepath"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A moment is a pattern with the figures that the panels show, which can take
// too long for the loop to work out.
type moment struct {
	*hashlife.Pattern
	population *big.Int
	second     *big.Int      // how many are of the second species; nil if there is only one
	box        hashlife.Rect // meaningless if the pattern is empty
}

func measure(p *hashlife.Pattern) moment {
	m := moment{Pattern: p, population: p.Population()}
	m.box, _ = p.Bounds()
	if p.Rule().Species() == 2 {
		m.second = p.PopulationOf(hashlife.Second)
	}
	return m
}

func (m moment) lifeless() bool { return m.population.Sign() == 0 }

// A world is everything that undo restores. It is a value: a change makes a new one.
type world struct {
	about  formats.Document // name, author and comments; no pattern
	credit string
	path   string // the file it was opened from or saved to
	soup   bool   // rolled and not edited since, so that restart rolls again
	edit   int    // numbers the last edit; 0 if there was none

	// drawn is what restart returns to. It keeps both species under any rule.
	drawn *hashlife.Pattern
	// first is as far back as time goes: drawn, or the last change of rule.
	first moment
	now   moment
	fate  fate
}

func emptyWorld(u *hashlife.Universe, r rule.Rule) world {
	nothing := measure(u.Empty(r))
	return world{drawn: u.Empty(immigration()), first: nothing, now: nothing}
}

func (w world) rule() rule.Rule { return w.now.Rule() }

func (w world) title() string {
	_, file := filepath.Split(w.path)
	return cmp.Or(w.about.Name, file, "Untitled")
}

// asDrawn reports whether no time has passed since the world was drawn.
func (w world) asDrawn() bool { return w.now.Generation().Cmp(w.drawn.Generation()) == 0 }

// A change is a new world, and how many cells fell off its board.
type change struct {
	world
	dropped *big.Int
}

// beginning returns the world with time starting afresh from p, under r.
func (w world) beginning(p *hashlife.Pattern, r rule.Rule) (change, error) {
	inside, dropped, err := p.WithRule(r).Clip()
	if err != nil {
		return change{}, err
	}
	w.first = measure(inside)
	w.now, w.fate = w.first, fate{}
	return change{w, dropped}, nil
}

// holding returns the world with p as what was drawn, under r.
func (w world) holding(p *hashlife.Pattern, r rule.Rule) (change, error) {
	w.drawn = p.WithRule(immigration())
	return w.beginning(p, r)
}

// under returns the world under another rule. Time goes on from the present,
// unless the species part: their colours are known only as they were drawn.
func (w world) under(r rule.Rule) (change, error) {
	if w.asDrawn() || r.Species() > w.rule().Species() {
		return w.beginning(w.drawn, r)
	}
	return w.beginning(w.now.Pattern, r)
}

// cells returns the present with as much of its colours as is known.
func (w world) cells() *hashlife.Pattern {
	coloured := immigration().WithGrid(w.rule().Grid())
	if w.asDrawn() {
		return w.drawn.WithRule(coloured)
	}
	return w.now.WithRule(coloured)
}

// An edit changes cells of two species.
type edit func(*hashlife.Pattern) (*hashlife.Pattern, error)

func (w world) edited(apply edit) (change, error) {
	p, err := apply(w.cells())
	if err != nil {
		return change{}, err
	}
	inside, dropped, err := p.Clip()
	if err != nil {
		return change{}, err
	}
	w.soup = false
	c, err := w.holding(inside, w.rule())
	c.dropped = dropped
	return c, err
}

// setWorld shows another world, with a timeline of its own.
func (a *app) setWorld(w world) {
	a.stopStep()
	a.world, a.clock.goal, a.clock.timeline = w, nil, newTimeline()
	a.clock.timeline.keep(w.now)
}

// changeWorld computes a change as a task, makes it undoable and calls then.
func (a *app) changeWorld(doing string, compute func(context.Context, world) (change, error), then func()) {
	a.stopStep()
	before := a.world
	a.perform(doing, func(ctx context.Context) (func(), error) {
		c, err := compute(ctx, before)
		return func() {
			a.history.record(before)
			a.setWorld(c.world)
			if a.history.unsaved(before) && c.edit == 0 {
				a.say("u brings your drawing back.")
			}
			then()
			if c.dropped.Sign() > 0 {
				a.warn(quantity(c.dropped, "cell") + " fell off the board. u undoes this.")
			}
		}, err
	})
}

func (a *app) clear() {
	empty := emptyWorld(a.universe, a.world.rule())
	empty.edit = a.world.edit
	a.history.record(a.world)
	a.setWorld(empty)
	a.halt()
	a.say("Cleared. u brings it back.")
}

func (a *app) restart() {
	if a.world.soup {
		a.rerollSoup()
		return
	}
	a.changeWorld("Restarting", func(_ context.Context, w world) (change, error) {
		return w.beginning(w.drawn, w.rule())
	}, a.release)
}
