package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

const lifeOnly = "conflict mode has Life's rule only"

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

// IsLife reports whether r is Conway's rule, on any board.
func IsLife(r rule.Rule) bool { return onPlane(r) == rule.Rule{} }

// withMarks returns the History form of r, if the user asked for that and it has one.
func (b *Bench) withMarks(r rule.Rule) rule.Rule {
	if history, ok := r.WithHistory(); ok && b.marks {
		return history
	}
	return r
}

// Decoder returns one for a pattern that is to be the world, or a stamp. It looks beside no file.
func (b *Bench) Decoder(name string, forStamp bool) formats.Decoder {
	if forStamp {
		return formats.Decoder{Name: name, Library: &b.library}
	}
	return formats.Decoder{Name: name, Library: &b.library, History: b.marks, Rule: b.forcedRule}
}

// switchRule changes the rule in place and says what that means.
func (b *Bench) switchRule(r rule.Rule, topic Topic, news string) {
	before := b.World.Rule()
	b.changeWorld("Switching the rule", func(ctx context.Context, w World) (World, error) { return w.under(ctx, r) }, func() {
		b.forcedRule = nil
		if speciesPart(before, r) { // it has restarted
			b.Clock.release()
		}
		if r.Grid() != before.Grid() {
			b.view.ShowBoard()
		}
		b.say(topic, news)
	})
}

// SetRule switches to a rule as the user typed it.
func (b *Bench) SetRule(text string) error {
	if _, err := rule.Parse(text); errors.As(err, new(*rule.SyntaxError)) {
		return err
	}
	// A name may have to be sought, and a large rule file takes a while to read.
	b.perform("Reading the rule", func(context.Context) (func(), error) {
		r, err := b.library.Parse(text)
		return func() { b.switchRule(r, General, "The rule is now "+r.String()+".") }, err
	})
	return nil
}

// SetRuleOnBoard is SetRule for a rule that is picked from a list, which keeps any board.
func (b *Bench) SetRuleOnBoard(text string) error {
	return b.SetRule(text + b.World.Rule().Grid().String())
}

// ToggleNeighbourhood switches between Moore and von Neumann.
func (b *Bench) ToggleNeighbourhood() {
	current := b.World.Rule()
	r, ok := current.WithNeighbourhood(rule.VonNeumann)
	switch {
	case InConflict(current):
		b.fail(InConflictMode, lifeOnly)
	case !ok:
		b.fail(General, "only a rule made of neighbour counts can change its neighbourhood")
	case current.Neighbourhood() != rule.VonNeumann:
		b.switches.moore = current
		b.switchRule(r, General, "Von Neumann neighbourhood: only the 4 cells that share a side count.")
	default:
		r = b.switches.moore.WithGrid(current.Grid())
		if narrowed, _ := r.WithNeighbourhood(rule.VonNeumann); narrowed != current {
			r, _ = current.WithNeighbourhood(rule.Moore)
		}
		b.switchRule(r, General, "Moore neighbourhood: all 8 cells around count.")
	}
}

// ToggleConflict switches between one species and two.
func (b *Bench) ToggleConflict() {
	switch current := b.World.Rule(); {
	case InConflict(current):
		b.switchRule(rule.Rule{}.WithGrid(current.Grid()), General, "Classic mode: the two species act as one.")
	case IsLife(current):
		b.switchRule(immigration().WithGrid(current.Grid()), General, "Conflict mode: a newborn takes the colour of most of its parents.")
	default:
		b.fail(NeedsLifeRule, lifeOnly)
	}
}

// Board returns the bounded grid in use or last used, or else the classroom's.
func (b *Bench) Board() rule.Grid {
	return cmp.Or(b.World.Rule().Grid(), b.switches.board, classroomBoard)
}

// ToggleBoard switches between the endless plane and a board.
func (b *Bench) ToggleBoard() {
	current := b.World.Rule()
	if !current.Grid().Bounded() {
		b.useBoard(b.Board())
		return
	}
	b.switches.board = current.Grid()
	b.switchRule(onPlane(current), General, "The plane is endless again.")
}

// SetBoardSize bounds the world by a board of a size, of the kind last used.
func (b *Bench) SetBoardSize(s units.Size) {
	board := b.Board()
	board.Width, board.Height = s.Width, s.Height
	b.useBoard(board)
}

func (b *Bench) useBoard(board rule.Grid) {
	r := b.World.Rule().WithGrid(board)
	b.switchRule(r, BoardSet, fmt.Sprintf("A board of %dx%d cells.", r.Grid().Width, r.Grid().Height))
}

// prepareFor readies the world, with anew a blank one, for a pattern pasted with
// a rule. An empty world takes on that rule, and in any other it earns a warning.
func (b *Bench) prepareFor(pasted rule.Rule, anew bool) (news Notice) {
	current := b.World.Rule()
	if anew {
		current = b.lastingRule()
	}
	r := pasted.WithGrid(cmp.Or(pasted.Grid(), current.Grid()))
	switch {
	case r == current || r == current.Unmarked() || IsLife(r) && current == immigration().WithGrid(r.Grid()):
	// Text that names no rule is read as Life, which must not undo the user's choice.
	case (anew || b.World.Now.Empty()) && b.forcedRule == nil && pasted != rule.Rule{}:
		b.blank(r)
		return Notice{Text: "The rule is now " + r.String() + ", as pasted."}
	default:
		news = Notice{fmt.Sprintf("The pasted pattern is for %v, but this world runs %v.", pasted, current), Warning, OtherRule}
	}
	if anew {
		b.Blank()
	}
	return news
}
