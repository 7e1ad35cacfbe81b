// Package workbench is a world being explored: its time, its edits and their
// undoing, and its files. It has no screen; a [View] shows it, and package control works it.
//
// One goroutine, the view's loop, owns a [Bench] and never computes anything
// that grows with the pattern. That work goes to other goroutines, which post
// back a function for the loop to call. It comes in two kinds:
//
//   - a step (clock.go) advances time, and input goes on as usual;
//   - a task (job.go) edits, opens or saves, and input queues behind it.
//
// Patterns are immutable, so the timeline and the undo history are just kept Patterns.
package workbench

import (
	"cmp"
	"context"
	"math/big"
	"sync"
	"time"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Options say what a Bench starts with: a Source, a soup, or else nothing.
type Options struct {
	Universe    *hashlife.Universe
	Source      *source.Loaded
	SourceName  string       // as the user typed it
	SpawnRate   float64      // above 0: start with a soup this dense
	Rule        *rule.Rule   // overrides the rule of every pattern, until the user picks another
	Library     rule.Library // where rules that are not built in are sought
	History     bool         // two-state patterns take their rule's History form
	Delay       time.Duration
	Step        *big.Int // nil: 1
	PauseEvery  *big.Int // nil: never
	Paused      bool
	StateFolder string // where drawings are rescued to, and recovered from

	// Rescued is told at the End where unsaved drawings went, and why any did not. If it is nil, none are rescued.
	Rescued func(paths []string, err error)
}

// A View is told of what it cannot read off the Bench, always from its own loop.
type View interface {
	Tell(Notice)
	// Room returns how many cells a soup needs to fill the view.
	Room() units.Size
	// ShowWorld frames a world that has just begun, with a margin of so many cells.
	ShowWorld(margin int)
	// ShowBoard frames a board that has just changed.
	ShowBoard()
	// ShowStamp brings up the editor for a stamp that has just been picked up.
	ShowStamp()
	// Share puts the text of a copy on the system's clipboard.
	Share(text string)
}

// A Bench is a world with all that acts on it. A view reads its fields, and
// changes them only through methods unless they say otherwise.
type Bench struct {
	Posted   chan func() // delivers the calls that the loop must make for other goroutines
	Universe *hashlife.Universe
	World    World
	Clock    Clock
	Editor   Editor
	Rules    Rules
	Soups    Soups
	Task     *Job // under way, or nil; input must wait for it
	Aids     Aids
	Report   *Report // on show, or nil

	ctx         context.Context
	cancel      context.CancelFunc
	view        View
	stateFolder string
	tellRescued func([]string, error)
	history     history
	focus       estimate[hashlife.Rect] // of the cells without their ships; empty if all or none of them are ships
	sight       estimate[bool]          // that a box is empty
	saving      sync.Mutex              // held while a file is being written
}

// New returns a Bench that works until ctx ends, or its own End.
func New(ctx context.Context, view View, o Options) *Bench {
	b := &Bench{Posted: make(chan func()), Universe: o.Universe, view: view, stateFolder: o.StateFolder, tellRescued: o.Rescued}
	b.ctx, b.cancel = context.WithCancel(ctx)
	b.history.saved = map[string]int{}
	b.Rules = Rules{bench: b, forced: o.Rule, library: o.Library, marks: o.History}
	b.Soups = Soups{bench: b, Rate: cmp.Or(o.SpawnRate, defaultSpawnRate)}
	b.Clock = Clock{bench: b, Delay: o.Delay, Step: cmp.Or(o.Step, one()), pauseEvery: o.PauseEvery}
	b.Editor = Editor{bench: b, Species: hashlife.Alive}
	if o.Paused {
		b.Clock.Motion = Paused
	}
	b.setWorld(emptyWorld(o.Universe, b.Rules.withMarks(*cmp.Or(o.Rule, new(rule.Rule)))))
	if o.Source != nil {
		b.adopt(o.SourceName, *o.Source)
	} else if o.SpawnRate > 0 {
		b.Soups.Roll()
	}
	return b
}

// End abandons all work. Unsaved drawings are given up if the user has agreed to the end, and otherwise rescued.
func (b *Bench) End(agreed bool) {
	b.cancel()
	if agreed {
		for _, w := range b.history.drawings(b.World) {
			b.Discard(w.rescued) // so that it is not offered again
		}
	} else if b.tellRescued != nil {
		b.tellRescued(b.rescue())
	}
	b.saving.Lock() // a save that was cut short must first remove its temporary file
	defer b.saving.Unlock()
}

// ResetSettings takes back the delay, the step size, the aids and the choices for soups.
func (b *Bench) ResetSettings() {
	b.Clock.Delay, b.Soups.Rate, b.Soups.size = DefaultDelay, defaultSpawnRate, units.Size{}
	b.Aids = Aids{}
	b.Clock.SetStep(one())
	b.say(noAdvice, "Settings reset.")
}

func one() *big.Int { return big.NewInt(1) }
