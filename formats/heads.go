package formats

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife/rule"
)

// This file plans each format: its limits, its losses and the lines before its cells.

func hashNotes() noteStyle { return noteStyle{"#N", "#O", "#C"} }

func (e *encoding) planRLE() error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	if err := e.checkGeneration(); err != nil {
		return err
	}
	if !output.GapsFit(e.ctx, e.pattern) {
		return e.tooLargeForFlat("a gap between cells is over the limit of 2^63 - 1 for a run")
	}
	// Golly only looks for this line at the very top, and without it would centre
	// the cells on a bounded grid.
	r, generation := e.pattern.Rule(), e.pattern.Generation()
	if e.displaced() || generation.Sign() != 0 || r.Grid().Bounded() {
		e.head = fmt.Appendf(e.head, "#CXRLE Pos=%d,%d", e.box.X, e.box.Y)
		if generation.Sign() != 0 {
			e.head = fmt.Appendf(e.head, " Gen=%d", generation)
		}
		e.head = append(e.head, '\n')
	}
	err := e.addNotes(hashNotes(), "")
	e.head = fmt.Appendf(e.head, "x = %d, y = %d, rule = %s\n", e.box.Width, e.box.Height, r)
	e.body, e.tail = output.RLE, e.embeddedRule()
	return err
}

func (e *encoding) planCells() error {
	if area := new(big.Int).Mul(e.box.Width, e.box.Height); area.Cmp(big.NewInt(maxFlat)) > 0 {
		return e.tooLargeForFlat("a box of %s x %s cells is over the limit of 10^9 cells", roughly(e.box.Width), roughly(e.box.Height))
	}
	r := e.pattern.Rule()
	e.loseIf(r.States() > 2, fmt.Sprintf("the rule (%s)", r))
	e.losePosition()
	e.loseGeneration()
	e.body = output.Cells
	if r.States() > 2 {
		r = rule.Rule{}
	}
	ruleLine := ""
	if r != (rule.Rule{}) || slices.ContainsFunc(e.doc.Comments, func(comment string) bool { _, ok := ruleInComment(comment); return ok }) {
		ruleLine = fmt.Sprintf("!%s %s\n", ruleLabel, r) // before any comment that could be taken for it
	}
	return e.addNotes(noteStyle{"!" + nameLabel, "!" + authorLabel, "!"}, ruleLine)
}

// planLife plans what Life 1.05 and Life 1.06 have in common.
func (e *encoding) planLife(version string, body output.Body) error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	e.loseGeneration()
	e.head, e.body = fmt.Appendf(e.head, "#Life %s\n", version), body
	err := e.addNotes(noteStyle{"#D " + nameLabel, "#D " + authorLabel, "#D"}, "")
	if r := e.pattern.Rule(); r != (rule.Rule{}) {
		e.head = fmt.Appendf(e.head, "#R %s\n", survivalFirst(r))
	} else if e.format == Life105 {
		e.head = append(e.head, "#N\n"...)
	}
	return err
}

// survivalFirst spells a plain rule as 23/36, all that the oldest programs read.
func survivalFirst(r rule.Rule) string {
	birth, survival, ok := strings.Cut(strings.TrimPrefix(r.String(), "B"), "/S")
	if ok && syntax.AllDigits([]byte(birth)) && syntax.AllDigits([]byte(survival)) {
		return survival + "/" + birth
	}
	return r.String()
}

func (e *encoding) planMacrocell() error {
	if err := e.checkGeneration(); err != nil {
		return err
	}
	if e.rootLevel() > maxLevel {
		return e.file.overLimit("the pattern lies too far out for macrocell, which has a limit of 40,000 levels")
	}
	e.head, e.body = fmt.Appendf(e.head, "[M2] (life)\n#R %s\n", e.pattern.Rule()), output.Macrocell
	if generation := e.pattern.Generation(); generation.Sign() != 0 {
		e.head = fmt.Appendf(e.head, "#G %d\n", generation)
	}
	err := e.addNotes(hashNotes(), "")
	for line := range strings.Lines(e.embeddedRule()) {
		e.head = append(append(e.head, syntax.RuleMark...), line...)
	}
	return err
}

// rootLevel returns the level of the least root that holds the pattern.
func (e *encoding) rootLevel() int {
	centre, bits := output.MacrocellCentre(), 0
	for i, edge := range e.edges() {
		offset := new(big.Int).Sub(edge, [...]*big.Int{centre.X, centre.Y}[i%2])
		if offset.Sign() < 0 {
			offset.Not(offset)
		}
		bits = max(bits, offset.BitLen())
	}
	return bits + 1
}
