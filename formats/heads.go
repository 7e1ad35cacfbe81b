package formats

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife/rule"
)

// This file plans each format: its limits, its losses and the lines before its cells.

var hashNotes = noteStyle{"#N", "#O", "#C"}

func planRLE(e *encoding) {
	e.fail(cmp.Or(e.checkFlat(), e.checkGeneration()))
	if e.err == nil && !output.GapsFit(e.ctx, e.pattern) {
		e.fail(e.tooLargeForFlat("a gap between cells is over the limit of 2^63 - 1 for a run"))
	}
	// Golly only looks for this line at the very top, and without it would centre
	// the cells on a bounded grid.
	r, generation := e.pattern.Rule(), e.pattern.Generation()
	if generation.Sign() != 0 {
		e.printf("#CXRLE Pos=%v Gen=%d\n", e.box.Corner(), generation)
	} else if e.displaced() || r.Grid().Bounded() {
		e.printf("#CXRLE Pos=%v\n", e.box.Corner())
	}
	e.addNotes(hashNotes, "")
	e.printf("x = %d, y = %d, rule = %s\n", e.box.Width, e.box.Height, r)
	e.tail = e.embeddedRule()
}

func planCells(e *encoding) {
	if area := new(big.Int).Mul(e.box.Width, e.box.Height); area.Cmp(big.NewInt(maxFlat)) > 0 {
		e.fail(e.tooLargeForFlat("a box of %s x %s cells is over the limit of 10^9 cells", roughly(e.box.Width), roughly(e.box.Height)))
	}
	r := e.pattern.Rule()
	if r.States() > 2 {
		e.lost, r = append(e.lost, "the rule ("+r.String()+")"), rule.Rule{}
	}
	e.losePosition()
	e.loseGeneration()
	ruleLine := ""
	if r != (rule.Rule{}) || slices.ContainsFunc(e.doc.Comments, func(comment string) bool { _, ok := ruleInComment(comment); return ok }) {
		ruleLine = fmt.Sprintf("!%s %s\n", ruleLabel, r) // before any comment that could be taken for it
	}
	e.addNotes(noteStyle{"!" + nameLabel, "!" + authorLabel, "!"}, ruleLine)
}

// planLife plans what Life 1.05 and Life 1.06 have in common.
func planLife(e *encoding) {
	e.fail(e.checkFlat())
	e.loseGeneration()
	e.printf("#%s\n", e.Format.spec().title)
	e.addNotes(noteStyle{"#D " + nameLabel, "#D " + authorLabel, "#D"}, "")
	if r := e.pattern.Rule(); r != (rule.Rule{}) {
		e.printf("#R %s\n", survivalFirst(r))
	} else if e.Format == Life105 {
		e.printf("#N\n")
	}
}

// survivalFirst spells a plain rule as 23/36, all that the oldest programs read.
func survivalFirst(r rule.Rule) string {
	birth, survival, ok := strings.Cut(strings.TrimPrefix(r.String(), "B"), "/S")
	if ok && syntax.AllDigits([]byte(birth)) && syntax.AllDigits([]byte(survival)) {
		return survival + "/" + birth
	}
	return r.String()
}

func planMacrocell(e *encoding) {
	e.fail(e.checkGeneration())
	if slices.ContainsFunc(e.edges(output.MacrocellCentre()), outsideLargestRoot) {
		e.fail(e.file.overLimit("the pattern lies too far out for macrocell, which has a limit of 40,000 levels"))
	}
	e.printf("[M2] (life)\n#R %s\n", e.pattern.Rule())
	if generation := e.pattern.Generation(); generation.Sign() != 0 {
		e.printf("#G %d\n", generation)
	}
	e.addNotes(hashNotes, "")
	for line := range strings.Lines(e.embeddedRule()) {
		e.printf("%s%s", syntax.RuleMark, line)
	}
}

// outsideLargestRoot takes an offset from the root's centre.
func outsideLargestRoot(offset *big.Int) bool {
	halves := new(big.Int).Rsh(offset, maxLevel-1)
	return halves.Sign() > 0 || halves.Cmp(big.NewInt(-1)) < 0
}

// embeddedRule returns the rule file that goes with the pattern, or "". Like any text that is
// written, it cannot control a terminal.
func (e *encoding) embeddedRule() string {
	if !e.doc.EmbedRule {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return printableRune(r)
	}, e.pattern.Rule().File())
}
