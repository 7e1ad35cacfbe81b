package workbench

import (
	"cmp"
	"context"
	"math/big"
	"path/filepath"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Moment is a pattern with the figures that a view shows, which can take
// too long for the loop to work out.
type Moment struct {
	*hashlife.Pattern
	Population *big.Int
	Species    []*big.Int    // the population of each, if there are two
	Box        hashlife.Rect // meaningless if the pattern is empty
}

// Measure works out the figures of p.
func Measure(p *hashlife.Pattern) Moment {
	m := Moment{Pattern: p, Population: p.Population()}
	m.Box, _ = p.Bounds()
	if p.Rule().HasSpecies() {
		second := p.PopulationOf(hashlife.Second)
		m.Species = []*big.Int{new(big.Int).Sub(m.Population, second), second}
	}
	return m
}

// extinct reports whether nothing lives or ever will.
func (m Moment) extinct() bool { return m.Empty() && !m.Rule().Alternates() }

// A World is everything that undo restores. It is a value: a change makes a new one.
type World struct {
	about  formats.Document // name, author and comments; no pattern
	Credit string
	Path   string // the file it was opened from or saved to
	label  string // the name of a file that is not on this machine's paths
	soup   bool   // rolled and not edited since, so that restart rolls again
	edit   int    // numbers the last edit; 0 if there was none

	// drawn is what restart returns to. It has a drawingRule, and so keeps its species or states under any other.
	drawn *hashlife.Pattern
	// first is as far back as time goes: drawn, or the last change of rule.
	first   Moment
	Now     Moment
	Outcome Outcome

	dropped        *big.Int // how many cells fell off the board when it was made
	merged         bool     // its states were made one then
	editedComments []string // the comments that are all it says about itself once it is edited
	randomSpecies  bool     // its species are chance's choice, not the user's
	classroom      bool     // its board and rule are a Classroom's
	replaced       bool     // in the history: what followed was another world, not a change to this
	rescued        string   // the file that it was recovered from
}

func emptyWorld(u *hashlife.Universe, r rule.Rule) World {
	nothing := Measure(u.Empty(r))
	return World{drawn: u.Empty(drawingRule(r)), first: nothing, Now: nothing}
}

// Rule returns the rule in force, with its board.
func (w World) Rule() rule.Rule { return w.Now.Rule() }

// BoardAlong returns the box of a board. In a direction in which that is endless, it is as long as another box.
func BoardAlong(g rule.Grid, along hashlife.Rect) hashlife.Rect {
	x, y := g.Corner()
	board := hashlife.Box(x, y, g.Width, g.Height)
	if g.Width == 0 {
		board.X, board.Width = along.X, along.Width
	}
	if g.Height == 0 {
		board.Y, board.Height = along.Y, along.Height
	}
	return board
}

// BoardBox returns the box of the board with its edge, if it is bounded both ways.
func (w World) BoardBox() (hashlife.Rect, bool) {
	board := BoardAlong(w.Rule().Grid(), hashlife.Box(0, 0, 0, 0))
	return board.Grow(1), !board.Empty()
}

// Title returns what to call the world.
func (w World) Title() string {
	_, file := filepath.Split(w.Path)
	return cmp.Or(w.about.Name, file, w.label, "Untitled")
}

// Vanished reports whether a drawing has died out. Nobody means to save the nothing that is left.
func (w World) Vanished() bool { return w.edit != 0 && w.Now.Empty() && !w.AsDrawn() }

// AsDrawn reports whether no time has passed since the world was drawn.
func (w World) AsDrawn() bool { return w.Now.Generation().Cmp(w.drawn.Generation()) == 0 }

// beginning returns the world with time starting afresh from p, under r.
func (w World) beginning(ctx context.Context, p *hashlife.Pattern, r rule.Rule) (World, error) {
	p, merged, err := adapted(ctx, p, r)
	if err != nil {
		return World{}, err
	}
	inside, dropped, err := centredIfCut(p).WithContext(ctx).Clip()
	if err != nil {
		return World{}, err
	}
	w.first = Measure(inside)
	w.Now, w.Outcome, w.dropped, w.merged = w.first, Outcome{}, dropped, merged
	return w, nil
}

// centredIfCut moves a pattern to the middle of a board that would cut it, if all of it then fits.
func centredIfCut(p *hashlife.Pattern) *hashlife.Pattern {
	centred := p.Center()
	if _, err := centred.Wrap(); err != nil {
		return p
	}
	return centred
}

func (w World) restarted(ctx context.Context) (World, error) {
	return w.beginning(ctx, w.drawn, w.Rule())
}

// hidesSpecies reports whether cells of the second species were drawn that the rule does not tell apart.
func (w World) hidesSpecies() bool {
	return w.Rule().Plain() && w.drawn.Rule().HasSpecies() && !w.randomSpecies && w.drawn.PopulationOf(hashlife.Second).Sign() > 0
}

// holding returns the world with p as what was drawn, under r.
func (w World) holding(ctx context.Context, p *hashlife.Pattern, r rule.Rule) (World, error) {
	w.drawn = p.WithRule(drawingRule(p.Rule()))
	return w.beginning(ctx, p, r)
}

// under returns the world under another rule. Time goes on from the present,
// unless the species separate: their colours are known only as they were drawn.
func (w World) under(ctx context.Context, r rule.Rule) (World, error) {
	if w.AsDrawn() || speciesSeparate(w.Rule(), r) {
		return w.beginning(ctx, w.drawn, r)
	}
	return w.beginning(ctx, w.Now.Pattern, r)
}

func speciesSeparate(from, to rule.Rule) bool { return from.Plain() && to.HasSpecies() }

// cells returns the present with as much of its colours as is known.
func (w World) cells(ctx context.Context) (*hashlife.Pattern, error) {
	p, err := w.coloured(ctx)
	if err == nil {
		p, _, err = adapted(ctx, p, drawingRule(w.Rule()).WithGrid(w.Rule().Grid()))
	}
	if err != nil {
		return nil, err
	}
	return centredIfCut(p), nil // as beginning has shown them
}

// coloured returns the present. Species that classic mode hides are worked out by running the drawing in conflict mode.
func (w World) coloured(ctx context.Context) (*hashlife.Pattern, error) {
	if w.AsDrawn() {
		return w.drawn, nil
	}
	if !w.hidesSpecies() || !isLife(w.Rule()) {
		return w.Now.Pattern, nil
	}
	start, err := w.beginning(ctx, w.drawn, immigration().WithGrid(w.Rule().Grid()))
	if err != nil {
		return nil, err
	}
	p, err := start.Now.Advance(ctx, new(big.Int).Sub(w.Now.Generation(), w.drawn.Generation()))
	if err == nil && !p.WithRule(w.Rule()).Equal(w.Now.Pattern) { // it has run under another rule meanwhile
		p = w.Now.Pattern
	}
	return p, err
}

// An edit changes cells that have a drawingRule.
type edit func(*hashlife.Pattern) (*hashlife.Pattern, error)

// edited returns the world after an edit. If that has changed no cell, it is not to replace w.
func (w World) edited(ctx context.Context, apply edit) (_ World, changed bool, err error) {
	before, err := w.cells(ctx)
	if err != nil {
		return w, false, err
	}
	after, err := apply(before.WithContext(ctx))
	if err != nil {
		return w, false, err
	}
	inside, dropped, err := after.WithContext(ctx).Clip()
	w.dropped, w.merged = dropped, false
	if err != nil || inside.Equal(before) {
		return w, false, err
	}
	w.about, w.Credit, w.soup = formats.Document{Comments: w.editedComments}, "", false
	w, err = w.holding(ctx, inside, w.Rule())
	w.dropped = dropped
	return w, true, err
}
