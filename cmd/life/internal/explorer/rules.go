package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// switches remember what the toggles turned off, so that they can turn it on again.
type switches struct {
	moore rule.Rule // may have counts that four neighbours cannot reach
	board rule.Grid
}

func immigration() rule.Rule {
	r, _ := rule.Parse("Immigration") // a name that the package always knows
	return r
}

func onPlane(r rule.Rule) rule.Rule { return r.WithGrid(rule.Grid{}) }

func isLife(r rule.Rule) bool { return onPlane(r) == rule.Rule{} }

// boardBox returns the box of a rule's grid with its edge, if it is bounded both ways.
func boardBox(r rule.Rule) (hashlife.Rect, bool) {
	g := r.Grid()
	x, y := g.Corner()
	return grown(hashlife.Box(x, y, g.Width, g.Height), 1), g.Width > 0 && g.Height > 0
}

// switchRule changes the rule in place and says what that means.
func (a *app) switchRule(r rule.Rule, news string) {
	before := a.world.rule()
	a.changeWorld("Switching the rule", func(_ context.Context, w world) (change, error) { return w.under(r) }, func() {
		a.forcedRule = nil
		if r.Species() > before.Species() { // it has restarted
			a.release()
		}
		if box, ok := boardBox(r); ok && r.Grid() != before.Grid() {
			a.home = framing(box, a.stage(), zoomLarge)
			a.camera = a.home
		}
		a.say(news)
	})
}

func (a *app) askRule() {
	q := question{label: "Rule", answer: a.world.rule().String(), hint: "such as B36/S23, Seeds or B3/S23:T80,40"}
	a.ask(q, func(text string) error {
		r, marked, err := rule.ParseMarked(text)
		if err != nil {
			return err
		}
		news := "The rule is now " + r.String() + "."
		if marked {
			news += " History and Super marks are not kept."
		}
		a.switchRule(r, news)
		return nil
	})
}

func (a *app) toggleNeighbourhood() {
	current := a.world.rule()
	r, ok := current.WithNeighbourhood(rule.VonNeumann)
	switch {
	case current.Species() == 2:
		a.fail(errors.New("conflict mode has Life's rule only; c leaves it"))
	case !ok:
		a.fail(errors.New("only a rule made of neighbour counts can change its neighbourhood"))
	case current.Neighbourhood() != rule.VonNeumann:
		a.switches.moore = current
		a.switchRule(r, "Von Neumann neighbourhood: only the 4 cells that share a side count.")
	default:
		r = a.switches.moore.WithGrid(current.Grid())
		if narrowed, _ := r.WithNeighbourhood(rule.VonNeumann); narrowed != current {
			r, _ = current.WithNeighbourhood(rule.Moore)
		}
		a.switchRule(r, "Moore neighbourhood: all 8 cells around count.")
	}
}

func (a *app) toggleConflict() {
	switch current := a.world.rule(); {
	case current.Species() == 2:
		a.switchRule(rule.Rule{}.WithGrid(current.Grid()), "Classic mode: the two species act as one.")
	case isLife(current):
		a.switchRule(immigration().WithGrid(current.Grid()), "Conflict mode: a newborn takes the colour of most of its parents.")
	default:
		a.fail(errors.New("conflict mode has Life's rule only; type B3/S23 after t first"))
	}
}

// board returns the bounded grid in use or last used, or else the classroom's.
func (a *app) board() rule.Grid {
	return cmp.Or(a.world.rule().Grid(), a.switches.board, rule.Grid{Topology: rule.Plane, Width: 100, Height: 50})
}

func (a *app) toggleBoard() {
	current := a.world.rule()
	if !current.Grid().Bounded() {
		a.useBoard(a.board())
		return
	}
	a.switches.board = current.Grid()
	a.switchRule(onPlane(current), "The plane is endless again.")
}

func (a *app) askBoardSize() {
	board := a.board()
	q := question{label: "Board size", answer: units.Size{Width: board.Width, Height: board.Height}.String(), hint: "width x height"}
	a.ask(q, func(text string) error {
		s, err := parseSize(text)
		if err == nil {
			board.Width, board.Height = s.Width, s.Height
			a.useBoard(board)
		}
		return err
	})
}

func (a *app) useBoard(board rule.Grid) {
	r := a.world.rule().WithGrid(board)
	a.switchRule(r, fmt.Sprintf("A board of %v cells. B resizes it, b removes it.", units.Size{Width: r.Grid().Width, Height: r.Grid().Height}))
}
