package formats

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func (e *encoding) planCells() error {
	if area := new(big.Int).Mul(e.box.Width, e.box.Height); area.Cmp(big.NewInt(maxFlat)) > 0 {
		return e.tooLargeForFlat("a box of %s x %s cells is over the limit of 10^9 cells", roughly(e.box.Width), roughly(e.box.Height))
	}
	r := e.pattern.Rule()
	e.loseIf(r.States() > 2, fmt.Sprintf("the rule (%s)", r))
	e.losePosition()
	e.loseGeneration()
	e.body = e.writeCells
	if r.States() > 2 {
		r = rule.Rule{}
	}
	ruleLine := ""
	if r != (rule.Rule{}) || slices.ContainsFunc(e.doc.Comments, func(comment string) bool { _, ok := ruleInComment(comment); return ok }) {
		ruleLine = fmt.Sprintf("!%s %s\n", ruleLabel, r) // before any comment that could be taken for it
	}
	return e.addNotes(noteStyle{"!" + nameLabel, "!" + authorLabel, "!"}, ruleLine)
}

// writeCells pads every row to the full width, so that no editor can lose one.
func (e *encoding) writeCells(out *output) {
	width := max(e.box.Width.Int64(), 1)
	var x, y int64
	endRow := func() {
		out.repeat('.', width-x)
		out.buf = append(out.buf, '\n')
		x, y = 0, y+1
	}
	for run := range e.atOrigin().Runs() {
		for y < run.Y && out.ok() {
			endRow()
		}
		out.repeat('.', run.X-x)
		out.repeat('O', run.Length)
		if x = run.X + run.Length; !out.ok() {
			return
		}
	}
	endRow()
}

// planLife plans what Life 1.05 and Life 1.06 have in common.
func (e *encoding) planLife(version string, body func(*output)) error {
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
	if ok && allDigits([]byte(birth)) && allDigits([]byte(survival)) {
		return survival + "/" + birth
	}
	return r.String()
}

const (
	blockSide = 80      // the customary length of a line
	maxPieces = 1 << 15 // held at once
)

// A blockWriter gathers a band of rows and writes it as Life 1.05 blocks side by
// side, leaving out the empty ones, so a sparse pattern costs only its cells.
type blockWriter struct {
	out    *output
	frame  frame
	blocks map[int64][]piece // by the x of their left edge
	pieces int
	top    int64
}

// A piece is the part of a run that lies within one block.
type piece struct{ x, y, length int64 }

func (e *encoding) writeLife105(out *output) {
	w := blockWriter{out: out, frame: newFrame(e.box.Corner()), blocks: map[int64][]piece{}}
	for run := range e.atOrigin().Runs() {
		if run.Origin != w.frame.origin || run.Y >= w.top+blockSide {
			w.flush()
			w.frame.follow(run.Origin)
			w.top = run.Y
		}
		if w.add(run); !out.ok() {
			return
		}
	}
	w.flush()
}

func (w *blockWriter) add(run hashlife.Run) {
	for x, end := run.X, run.X+run.Length; x < end && w.out.ok(); {
		edge := x - x%blockSide
		length := min(end, edge+blockSide) - x
		w.blocks[edge] = append(w.blocks[edge], piece{x, run.Y, length})
		if w.pieces++; w.pieces == maxPieces {
			w.flush()
		}
		x += length
	}
}

func (w *blockWriter) flush() {
	for _, edge := range slices.Sorted(maps.Keys(w.blocks)) {
		w.writeBlock(w.blocks[edge])
	}
	w.blocks, w.pieces = map[int64][]piece{}, 0
}

func (w *blockWriter) writeBlock(pieces []piece) {
	left := slices.MinFunc(pieces, func(a, b piece) int { return cmp.Compare(a.x, b.x) }).x
	out, x, y := w.out, left, pieces[0].y
	out.buf = w.frame.appendLine(append(out.buf, "#P "...), x, y)
	for _, p := range pieces {
		if p.y > y {
			out.buf = append(out.buf, '\n')
			for x, y = left, y+1; y < p.y; y++ {
				out.buf = append(out.buf, ".\n"...)
			}
		}
		out.repeat('.', p.x-x)
		out.repeat('*', p.length)
		x = p.x + p.length
	}
	out.buf = append(out.buf, '\n')
}
