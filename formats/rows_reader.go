package formats

import (
	"bytes"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A rowReader reads cells drawn as rows: plaintext, and Life 1.05, which adds #P
// lines that start a new block of rows.
type rowReader struct {
	*decoding
	style   syntax.RowStyle
	meaning [256]markMeaning
	builder *hashlife.Builder

	block      *hashlife.Point // the corner that x and y count from
	x, y       int64
	rows       int   // in this block
	blanks     int64 // empty lines since the last row
	doubled    int   // rows that came after exactly one empty line
	lastMark   byte
	fieldTaken bool // the current field between delimiters has its mark

	margin string // of the last row
	width  int64
}

type markMeaning uint8

const (
	markUnknown markMeaning = iota
	markDead
	markLive
	markSecond // live, and of the second species
	markIgnored
	markDelimiter
)

func readRows(d *decoding) (*hashlife.Pattern, error) {
	style, err := syntax.SurveyRows(d.in, d.doc.Format == Life105)
	if err != nil {
		return nil, &SyntaxError{d.at(d.in.Finished() + 1), err}
	}
	r := newRowReader(d, style)
	for done := false; !done && d.in.Scan(); {
		if done, err = r.readLine(d.line); err != nil {
			return nil, err
		}
	}
	if err := r.judgeWhole(); err != nil {
		return nil, err
	}
	return r.builder.Pattern()
}

// judgeWhole looks for doubts that no single row gives.
func (r *rowReader) judgeWhole() error {
	switch end := r.in.Finished(); {
	case r.rows == 1 && r.x == 1 && (r.lastMark == 'x' || r.lastMark == '#'):
		return r.at(end).malformed("a lone %c is no pattern; the file may be RLE that is cut short", r.lastMark)
	case r.rows == 1 && r.style.Dead == "0":
		return r.at(end).malformed("a lone line of digits is no pattern")
	case r.doc.Format != Cells:
	case !r.inData:
		return r.at(end).malformed("the file ends after its comments, with no rows, so it may be cut short; an empty pattern is a row with one dot")
	case r.rows > 2 && r.doubled == r.rows-1 && !r.singleSpaced:
		r.warn(0, "every other line is blank, and is read as an empty row; remove them if the text was double-spaced")
	}
	return nil
}

func newRowReader(d *decoding, style syntax.RowStyle) *rowReader {
	r := &rowReader{decoding: d, style: style, builder: d.universe.NewBuilder(d.named.WithGrid(rule.Grid{}))}
	define := func(marks string, m markMeaning) {
		for _, c := range marks {
			r.meaning[c] = m
		}
	}
	define(style.Live, markLive)
	define(style.Dead, markDead)
	if d.snapshot && d.named.HasSpecies() {
		define("*", markSecond)
	}
	switch style.Spacing {
	case syntax.Spaced:
		define(" ", markIgnored)
	case syntax.Delimited, syntax.Tabbed:
		define(text.Separators, markDelimiter)
		define(" ", markIgnored)
	case syntax.BlankDead:
		define(" ", markDead)
	}
	return r
}

// readLine sorts out the lines that mean something else among rows than elsewhere.
func (r *rowReader) readLine(l *text.Line) (done bool, err error) {
	switch line := l.Text; {
	case !l.Starts || l.Fence || l.PageBreak():
	case len(line) == 0:
		// Life 1.05 and a matrix of numbers spell out their empty rows.
		if r.rows > 0 && r.doc.Format == Cells && r.style.Dead != "0" {
			r.blanks++
		}
	case isBlockStart(line):
		r.doc.Format = Life105
	case line[0] == '#' && r.meaning['#'] == markLive && syntax.IsHashRow(line):
		if r.rows == 0 && r.afterHashComment && syntax.ConsistsOf(line, "#") {
			return true, r.here().malformed("%s may be a row or part of the comments; start comments with !", excerpt(line))
		}
		err = r.read(l)
		r.inData = true
		return false, err
	case line[0] == '#' && r.meaning['#'] == markLive && r.rows > 0:
		return true, r.here().malformed("%s is not a row, in a picture whose live cells are #", excerpt(line))
	case line[0] == '#' && syntax.IsRow(line) && bytes.Contains(line, []byte(".")) && !bytes.Contains(line, []byte(" ")):
		return true, r.here().malformed("%s may be a row or a comment, in a picture whose live cells are not #", excerpt(line))
	}
	return r.readBodyLine(r)
}

func (r *rowReader) accepts(line []byte) bool { return syntax.IsRow(line) }

func (r *rowReader) read(l *text.Line) error {
	row := l.Text
	margin := l.Indented[:len(l.Indented)-len(row)]
	if l.Starts {
		if !syntax.IsRow(row) && !syntax.ConsistsOf(row, r.style.Dead+text.Separators) {
			return r.unexpected(bytes.TrimLeft(row, r.style.Live+r.style.Dead+text.Separators), "a row of cells")
		}
		r.startRow()
		if r.style.Spacing == syntax.BlankDead || r.style.Spacing == syntax.Delimited {
			row, margin = bytes.TrimPrefix(l.Indented, []byte(r.style.Margin)), nil
		}
	}
	if err := r.readMarks(row); err != nil || !l.Starts {
		return err
	}
	return r.checkMargin(margin)
}

func (r *rowReader) startRow() {
	r.noticeSpacing()
	if r.block != r.corner {
		r.block, r.rows, r.blanks = r.corner, 0, 0
	}
	if r.rows == 0 && r.style.Spacing == syntax.BlankDead {
		r.warnOnce("spaces are read as dead cells")
	}
	if r.blanks == 1 {
		r.doubled++
	}
	r.y += r.blanks + 1
	if r.rows == 0 {
		r.y = 0
	}
	r.x, r.blanks, r.fieldTaken = 0, 0, false
	r.rows++
}

// checkMargin lets indentation change only between rows of one width, as when
// pasting has stripped the first line. Otherwise it might stand for dead cells.
func (r *rowReader) checkMargin(margin []byte) error {
	if string(margin) != r.margin {
		if r.rows > 1 && r.x != r.width {
			return r.here().malformed("the row is indented unlike the one before; draw dead cells as %q", r.style.Dead)
		}
		r.margin = string(margin)
	}
	r.width = r.x
	return nil
}

func (r *rowReader) readMarks(row []byte) error {
	inFields := r.meaning[','] == markDelimiter
	for len(row) > 0 {
		n, meaning := 1, r.meaning[row[0]]
		for n < len(row) && r.meaning[row[n]] == meaning {
			n++
		}
		switch {
		case meaning == markUnknown:
			return r.unexpected(row, "a row of cells")
		case meaning == markDelimiter:
			r.endFields(n)
		case meaning == markIgnored:
		case inFields && (n > 1 || r.fieldTaken):
			return r.here().malformed("a field of this row holds more than one cell")
		default:
			if err := r.addCells(n, meaning); err != nil {
				return err
			}
		}
		r.lastMark, row = row[0], row[n:]
	}
	return nil
}

// endFields passes n delimiters. An empty field is a dead cell.
func (r *rowReader) endFields(n int) {
	if r.fieldTaken {
		n--
	}
	r.x, r.fieldTaken = r.x+int64(n), false
}

func (r *rowReader) addCells(n int, meaning markMeaning) error {
	run := hashlife.Run{Origin: r.block, X: r.x, Y: r.y, Length: int64(n), State: hashlife.Alive}
	r.x, r.fieldTaken = r.x+run.Length, true
	switch meaning {
	case markDead:
		return nil
	case markSecond:
		run.State = hashlife.Second
	}
	return r.builder.Add(run)
}
