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
	moore     rule.Rule // may have counts that four neighbours cannot reach
	lastBoard rule.Grid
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

// decoder returns one for a pattern that is to be the world. It looks beside no file.
func (rs *Rules) decoder(name string) formats.Decoder {
	return formats.Decoder{Name: name, Library: &rs.library, History: rs.marks, Rule: rs.forced}
}

// switchRule changes the rule in place and says what that means.
func (rs *Rules) switchRule(r rule.Rule, advice Advice, news string) {
	before := rs.bench.World.Rule()
	rs.bench.changeWorld("Switching the rule", func(ctx context.Context, w World) (World, error) { return w.under(ctx, r) }, func() {
		rs.forced = nil
		if speciesSeparate(before, r) { // it has restarted
			rs.bench.Clock.release()
		}
		if r.Grid() != before.Grid() {
			rs.bench.view.ShowBoard()
		}
		rs.bench.say(advice, news)
	})
}

// Set switches to a rule as the user typed it.
func (rs *Rules) Set(text string) error {
	if _, err := rule.Parse(text); errors.As(err, new(*rule.SyntaxError)) {
		return err
	}
	if current := rs.bench.World.Rule(); text == current.String() { // it may have come with a file, and be in no folder
		rs.bench.say(noAdvice, "The rule is still "+text+".")
		return nil
	}
	// A name may have to be sought, and a large rule file takes a while to read.
	rs.bench.perform("Reading the rule", func(context.Context) (func(), error) {
		r, err := rs.library.Parse(text)
		news := "The rule is now " + r.String() + "."
		if r.Triangular() {
			news += " Its triangular cells are drawn as squares."
		}
		return func() { rs.switchRule(r, noAdvice, news) }, err
	})
	return nil
}

// ToggleNeighbourhood switches between Moore and von Neumann.
func (rs *Rules) ToggleNeighbourhood() {
	current := rs.bench.World.Rule()
	r, ok := current.WithNeighbourhood(rule.VonNeumann)
	switch {
	case current.HasSpecies():
		rs.bench.fail(inConflictMode, lifeOnly)
	case current.IsLongRange():
		rs.bench.fail(noAdvice, "a rule of long range names its own neighbourhood, such as NM or NN at its end")
	case !ok:
		rs.bench.fail(noAdvice, "only a rule made of neighbour counts can change its neighbourhood")
	case current.Neighbourhood() != rule.VonNeumann:
		rs.moore = current
		rs.switchRule(r, noAdvice, "Von Neumann neighbourhood: only the 4 cells that share a side count.")
	default:
		r = rs.moore.WithGrid(current.Grid())
		if narrowed, _ := r.WithNeighbourhood(rule.VonNeumann); narrowed != current {
			r, _ = current.WithNeighbourhood(rule.Moore)
		}
		rs.switchRule(r, noAdvice, "Moore neighbourhood: all 8 cells around count.")
	}
}

// ToggleConflict switches between one species and two.
func (rs *Rules) ToggleConflict() {
	switch current := rs.bench.World.Rule(); {
	case current.HasSpecies():
		rs.switchRule(rule.Rule{}.WithGrid(current.Grid()), noAdvice, "Classic mode: the two species act as one.")
	case isLife(current):
		rs.switchRule(immigration().WithGrid(current.Grid()), noAdvice, "Conflict mode: a newborn takes the colour of most of its parents.")
	default:
		rs.bench.fail(needsLifeRule, lifeOnly)
	}
}

// board returns the bounded grid in use or last used, or else the classroom's.
func (rs *Rules) board() rule.Grid {
	return cmp.Or(rs.bench.World.Rule().Grid(), rs.lastBoard, classroomBoard)
}

// BoardSize returns the size to propose for a board. The endless side of a tube is given as long as the other.
func (rs *Rules) BoardSize() units.Size {
	g := rs.board()
	return units.Size{Width: cmp.Or(g.Width, g.Height), Height: cmp.Or(g.Height, g.Width)}
}

// ToggleBoard switches between the endless plane and a board.
func (rs *Rules) ToggleBoard() {
	current := rs.bench.World.Rule()
	if !current.Grid().Bounded() {
		rs.useBoard(rs.board())
		return
	}
	rs.lastBoard = current.Grid()
	rs.switchRule(onPlane(current), noAdvice, "The plane is endless again.")
}

// SetBoardSize bounds the world by a board of a size, of the kind last used.
func (rs *Rules) SetBoardSize(s units.Size) {
	board := rs.board()
	board.Width, board.Height = s.Width, s.Height
	rs.useBoard(board)
}

func (rs *Rules) useBoard(board rule.Grid) {
	r := rs.bench.World.Rule().WithGrid(board)
	news := fmt.Sprintf("A board of %dx%d cells.", r.Grid().Width, r.Grid().Height)
	if r.Grid() != (rule.Rule{}).WithGrid(board).Grid() {
		news += fmt.Sprintf(" Under this rule a board has no twist or shift, and no side under %d.", 2*r.Radius())
	}
	rs.switchRule(r, boardSet, news)
}

// prepareFor readies the world for a pattern pasted with a rule. With anew it gets a blank world of its own
// rule, as if it were opened. An empty world takes on that rule too, and in any other it earns a warning.
func (rs *Rules) prepareFor(pasted rule.Rule, anew bool) (news Notice) {
	b := rs.bench
	if anew {
		before := b.World.Rule()
		b.blank(*cmp.Or(rs.forced, new(rs.withMarks(pasted))))
		if b.World.Rule() == pasted && pasted != before {
			news.Text = "The rule is now " + pasted.String() + ", as pasted."
		}
	}
	current := b.World.Rule()
	r := pasted.WithGrid(cmp.Or(pasted.Grid(), current.Grid()))
	switch {
	case r == current || r == current.Unmarked() || isLife(r) && current == immigration().WithGrid(r.Grid()):
	// Text that names no rule is read as Life, which must not undo the user's choice.
	case b.World.Now.Empty() && rs.forced == nil && pasted != rule.Rule{}:
		b.blank(r)
		news.Text = "The rule is now " + r.String() + ", as pasted."
	default:
		news = Notice{fmt.Sprintf("The pasted pattern is for %v, but this world runs %v.", pasted, current), Warning, otherRule}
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
