package formats

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An encoding is a file that has been planned: its limits are checked and its
// losses known, so that writing it can only fail in the writer. Its first error sticks.
type encoding struct {
	Encoder
	ctx  context.Context
	file Location
	doc  *Document

	pattern *hashlife.Pattern
	box     hashlife.Rect // 0 x 0 at 0,0 for the empty pattern

	head []byte
	hold *budget.Hold // for head, until it is written
	tail string
	lost []string
	err  error
}

func (e *encoding) fail(err error) { e.err = cmp.Or(e.err, err) }

// printf adds to the head.
func (e *encoding) printf(format string, args ...any) { e.head = fmt.Appendf(e.head, format, args...) }

func (e *encoding) plan() {
	if e.Format >= MCell {
		e.fail(e.file.unsupported("the format %s cannot be written", e.Format))
	} else if e.Format != RLE && e.Format != Macrocell {
		e.loseStates()
	}
	if e.err == nil {
		e.box, _ = e.pattern.Bounds()
		e.Format.spec().plan(e)
	}
}

// warnings names what is lost.
func (e *encoding) warnings() []Warning {
	n := len(e.lost)
	if n == 0 {
		return nil
	}
	list := e.lost[n-1]
	if n > 1 {
		list = strings.Join(e.lost[:n-1], ", ") + " or " + list
	}
	return []Warning{{e.file, e.Format.spec().title + " cannot hold " + list}}
}

// loseStates leaves the cells of one state, for a format that knows only live and dead.
func (e *encoding) loseStates() {
	p, r := e.pattern, e.pattern.Rule()
	switch hasWalls := r.Marked() && p.PopulationOf(rule.Wall).Sign() > 0; {
	case r.HasSpecies(): // which is Life without its colours
		e.pattern = p.WithRule(rule.Rule{}.WithGrid(r.Grid()))
		e.lost = append(e.lost, "the two species of the rule Immigration")
	case hasWalls && e.Format == Apgcode:
		e.fail(e.file.unsupported("an apgcode cannot hold the walls of the rule %s", r))
	case r.Marked():
		e.loseIf(hasWalls, "the marks and walls of the rule %s", r)
		e.loseIf(!hasWalls, "the marks of the rule %s", r)
		e.pattern, e.err = p.WithContext(e.ctx).Convert(r.Unmarked())
	case r.States() > 2 && e.Format == Apgcode:
		e.fail(e.file.unsupported("an apgcode cannot hold the %d states of the rule %s", r.States(), r))
	case r.States() > 2:
		e.loseIf(p.Population().Cmp(p.PopulationOf(hashlife.Alive)) != 0, "the states above 1 (they are written as live)")
		e.pattern = p.WithRule(rule.Rule{}).WithRule(r)
	}
	e.loseIf((e.Format != Cells || r.States() == 2) && e.doc.EmbedRule && r.HasFile(), "the rule's definition")
}

func (e *encoding) displaced() bool { return e.box.X.Sign() != 0 || e.box.Y.Sign() != 0 }

// edges returns the x and y of the box's first cell, and then of its last, as seen from origin.
func (e *encoding) edges(origin hashlife.Point) []*big.Int {
	first := e.box.Corner().Sub(origin)
	last := first.Add(e.box.Size()).Sub(hashlife.Pt(1, 1))
	return []*big.Int{first.X, first.Y, last.X, last.Y}
}

// checkFlat applies the limits of the formats that list cells at coordinates.
func (e *encoding) checkFlat() error {
	population := new(big.Int) // marks included
	for state := 1; state < e.pattern.Rule().States(); state++ {
		population.Add(population, e.pattern.PopulationOf(hashlife.State(state)))
	}
	if population.Cmp(big.NewInt(maxFlat)) > 0 {
		return e.tooLargeForFlat("%s live cells are over the limit of 10^9", roughly(population))
	}
	if slices.ContainsFunc(e.edges(hashlife.Point{}), tooLarge) {
		return e.tooLargeForFlat("a coordinate is over the limit of 10^%d", maxExponent)
	}
	return nil
}

func (e *encoding) tooLargeForFlat(format string, args ...any) error {
	return e.file.overLimit("too large for %s: %s; save it as macrocell (.mc)", e.Format.spec().title, fmt.Sprintf(format, args...))
}

func (e *encoding) checkGeneration() error {
	switch generation := e.pattern.Generation(); {
	case generation.Sign() < 0:
		return e.file.unsupported("a file cannot hold a negative generation")
	case tooLarge(generation):
		return e.file.overLimit("the generation is over the limit of 10^%d", maxExponent)
	}
	return nil
}

// loseIf adds to the list of what the format cannot hold.
func (e *encoding) loseIf(lost bool, format string, args ...any) {
	if lost {
		e.lost = append(e.lost, fmt.Sprintf(format, args...))
	}
}

func (e *encoding) losePosition() {
	e.loseIf(e.displaced(), "the position (%s,%s)", roughly(e.box.X), roughly(e.box.Y))
}

func (e *encoding) loseGeneration() {
	e.loseIf(e.pattern.Generation().Sign() != 0, "the generation (%s)", roughly(e.pattern.Generation()))
}

// roughly prints n in full if it is short, and otherwise as in 1.7e99.
func roughly(n *big.Int) string {
	text := n.String()
	digits := strings.TrimPrefix(text, "-")
	if len(digits) <= 24 {
		return text
	}
	return fmt.Sprintf("about %s.%se%d", strings.TrimSuffix(text, digits[1:]), digits[1:3], len(digits)-1)
}
