package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

const lifeOnly = "conflict mode has Life's rule only"

// Rules switches the world's rule and board, and picks those of the worlds to come.
type Rules struct {
	bench   *Bench
	forced  *rule.Rule // Options.Rule, until the user picks another
	library rule.Library
	marks   bool // Options.History

	// What the toggles turned off, so that they can turn it on again.
	moore rule.Rule // may have counts that four neighbours cannot reach
	board rule.Grid
}

func immigration() rule.Rule {
	r, _ := rule.Parse("Immigration") // a name that the package always knows
	return r
}

func onPlane(r rule.Rule) rule.Rule { return r.WithGrid(rule.Grid{}) }

// isLife reports whether r is Conway's rule, on any board.
func isLife(r rule.Rule) bool { return onPlane(r) == rule.Rule{} }

// withMarks returns the History form of r, if the user asked for that and it has one.
func (rs *Rules) withMarks(r rule.Rule) rule.Rule {
	if history, ok := r.WithHistory(); ok && rs.marks {
		return history
	}
	return r
}

// Decoder returns one for a pattern that is to be the world, or a stamp. It looks beside no file.
func (rs *Rules) Decoder(name string, forStamp bool) formats.Decoder {
	if forStamp {
		return formats.Decoder{Name: name, Library: &rs.library}
	}
	return formats.Decoder{Name: name, Library: &rs.library, History: rs.marks, Rule: rs.forced}
}

// switchRule changes the rule in place and says what that means.
func (rs *Rules) switchRule(r rule.Rule, topic Topic, news string) {
	before := rs.bench.World.Rule()
	rs.bench.changeWorld("Switching the rule", func(ctx context.Context, w World) (World, error) { return w.under(ctx, r) }, func() {
		rs.forced = nil
		if speciesSeparate(before, r) { // it has restarted
			rs.bench.Clock.release()
		}
		if r.Grid() != before.Grid() {
			rs.bench.view.ShowBoard()
		}
		rs.bench.say(topic, news)
	})
}

// Set switches to a rule as the user typed it.
func (rs *Rules) Set(text string) error {
	if _, err := rule.Parse(text); errors.As(err, new(*rule.SyntaxError)) {
		return err
	}
	// A name may have to be sought, and a large rule file takes a while to read.
	rs.bench.perform("Reading the rule", func(context.Context) (func(), error) {
		r, err := rs.library.Parse(text)
		return func() { rs.switchRule(r, General, "The rule is now "+r.String()+".") }, err
	})
	return nil
}

// ToggleNeighbourhood switches between Moore and von Neumann.
func (rs *Rules) ToggleNeighbourhood() {
	current := rs.bench.World.Rule()
	r, ok := current.WithNeighbourhood(rule.VonNeumann)
	switch {
	case current.HasSpecies():
		rs.bench.fail(InConflictMode, lifeOnly)
	case !ok:
		rs.bench.fail(General, "only a rule made of neighbour counts can change its neighbourhood")
	case current.Neighbourhood() != rule.VonNeumann:
		rs.moore = current
		rs.switchRule(r, General, "Von Neumann neighbourhood: only the 4 cells that share a side count.")
	default:
		r = rs.moore.WithGrid(current.Grid())
		if narrowed, _ := r.WithNeighbourhood(rule.VonNeumann); narrowed != current {
			r, _ = current.WithNeighbourhood(rule.Moore)
		}
		rs.switchRule(r, General, "Moore neighbourhood: all 8 cells around count.")
	}
}

// ToggleConflict switches between one species and two.
func (rs *Rules) ToggleConflict() {
	switch current := rs.bench.World.Rule(); {
	case current.HasSpecies():
		rs.switchRule(rule.Rule{}.WithGrid(current.Grid()), General, "Classic mode: the two species act as one.")
	case isLife(current):
		rs.switchRule(immigration().WithGrid(current.Grid()), General, "Conflict mode: a newborn takes the colour of most of its parents.")
	default:
		rs.bench.fail(NeedsLifeRule, lifeOnly)
	}
}

// Board returns the bounded grid in use or last used, or else the classroom's.
func (rs *Rules) Board() rule.Grid {
	return cmp.Or(rs.bench.World.Rule().Grid(), rs.board, classroomBoard)
}

// ToggleBoard switches between the endless plane and a board.
func (rs *Rules) ToggleBoard() {
	current := rs.bench.World.Rule()
	if !current.Grid().Bounded() {
		rs.useBoard(rs.Board())
		return
	}
	rs.board = current.Grid()
	rs.switchRule(onPlane(current), General, "The plane is endless again.")
}

// SetBoardSize bounds the world by a board of a size, of the kind last used.
func (rs *Rules) SetBoardSize(s units.Size) {
	board := rs.Board()
	board.Width, board.Height = s.Width, s.Height
	rs.useBoard(board)
}

func (rs *Rules) useBoard(board rule.Grid) {
	r := rs.bench.World.Rule().WithGrid(board)
	rs.switchRule(r, BoardSet, fmt.Sprintf("A board of %dx%d cells.", r.Grid().Width, r.Grid().Height))
}

// prepareFor readies the world, with anew a blank one, for a pattern pasted with
// a rule. An empty world takes on that rule, and in any other it earns a warning.
func (rs *Rules) prepareFor(pasted rule.Rule, anew bool) (news Notice) {
	current := rs.bench.World.Rule()
	if anew {
		current = rs.lastingRule()
	}
	r := pasted.WithGrid(cmp.Or(pasted.Grid(), current.Grid()))
	switch {
	case r == current || r == current.Unmarked() || isLife(r) && current == immigration().WithGrid(r.Grid()):
	// Text that names no rule is read as Life, which must not undo the user's choice.
	case (anew || rs.bench.World.Now.Empty()) && rs.forced == nil && pasted != rule.Rule{}:
		rs.bench.blank(r)
		return Notice{Text: "The rule is now " + r.String() + ", as pasted."}
	default:
		news = Notice{fmt.Sprintf("The pasted pattern is for %v, but this world runs %v.", pasted, current), Warning, OtherRule}
	}
	if anew {
		rs.bench.Blank()
	}
	return news
}

// lastingRule returns the rule for the next world to begin with.
func (rs *Rules) lastingRule() rule.Rule {
	if rs.bench.World.classroom {
		return rule.Rule{}
	}
	return rs.bench.World.Rule()
}

// ruleFor returns the rule to run an entry under. The board and conflict mode
// stay as the user set them, so far as the entry allows.
func (rs *Rules) ruleFor(entry catalog.Entry) rule.Rule {
	switch current := rs.lastingRule(); {
	case rs.forced != nil:
		return *rs.forced
	case current.HasSpecies() && isLife(entry.Rule):
		return current
	default:
		return rs.withMarks(entry.Rule.WithGrid(current.Grid()))
	}
}
