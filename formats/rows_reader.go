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
	markDead                // and the next two are in the order of their states
	markLive
	markSecond // live, and of the second species
	markIgnored
	markDelimiter
)

func readRows(d *decoding) (*hashlife.Pattern, error) {
	if d.snapshot && (d.ruleErr != nil || d.named.HasStates()) {
		return readLetters(d)
	}
	style, err := syntax.SurveyRows(d.in, d.doc.Format == Life105)
	if err != nil {
		return nil, &SyntaxError{d.at(d.in.Finished() + 1), err}
	}
	r := newRowReader(d, style)
	d.readBody(body{accepts: syntax.IsRow, take: r.readRow, special: r.sortLine})
	d.fail(r.judgeWhole())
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
	if style.Delimited {
		define(text.Separators, markDelimiter)
	}
	if style.Spaced {
		define(" ", markIgnored)
	} else if style.BlanksAreDead() {
		define(" ", markDead)
	}
	return r
}

// sortLine sorts out the lines that mean something else among rows than elsewhere.
func (r *rowReader) sortLine(l *text.Line) (done bool) {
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
			r.malformed("%s may be a row or part of the comments; start comments with !", excerpt(line))
		}
		r.readRow(l)
		r.inData = true
		return true
	case line[0] == '#' && r.meaning['#'] == markLive && r.rows > 0:
		r.malformed("%s is not a row, in a picture whose live cells are #", excerpt(line))
	case line[0] == '#' && syntax.IsRow(line) && bytes.Contains(line, []byte(".")) && !bytes.Contains(line, []byte(" ")):
		r.malformed("%s may be a row or a comment, in a picture whose live cells are not #", excerpt(line))
	}
	return r.err != nil
}

func (r *rowReader) readRow(l *text.Line) {
	row := l.Text
	margin := l.Indented[:len(l.Indented)-len(row)]
	if !l.Starts {
		r.readMarks(row)
		return
	}
	if !syntax.IsRow(row) && !syntax.ConsistsOf(row, r.style.Dead+text.Separators) {
		r.unexpected(bytes.TrimLeft(row, r.style.Live+r.style.Dead+text.Separators), "a row of cells")
		return
	}
	r.startRow()
	if r.style.InMargin {
		row, margin = bytes.TrimPrefix(l.Indented, []byte(r.style.Margin)), nil
	}
	r.readMarks(row)
	// Indentation may change only between rows of one width, as when pasting
	// has stripped the first line. Otherwise it might stand for dead cells.
	if string(margin) != r.margin && r.rows > 1 && r.x != r.width {
		r.malformed("the row is indented unlike the one before; draw dead cells as %q", r.style.Dead)
	}
	r.margin, r.width = string(margin), r.x
}

func (r *rowReader) startRow() {
	r.noticeSpacing()
	if r.block != r.corner {
		r.block, r.rows, r.blanks = r.corner, 0, 0
	}
	if r.rows == 0 && r.style.BlanksAreDead() {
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

func (r *rowReader) readMarks(row []byte) {
	for len(row) > 0 && r.err == nil {
		n, meaning := 1, r.meaning[row[0]]
		for n < len(row) && r.meaning[row[n]] == meaning {
			n++
		}
		switch {
		case meaning == markUnknown:
			r.unexpected(row, "a row of cells")
		case meaning == markDelimiter && r.fieldTaken:
			r.x, r.fieldTaken = r.x+int64(n-1), false
		case meaning == markDelimiter: // each ends an empty field, which is a dead cell
			r.x += int64(n)
		case meaning == markIgnored:
		case r.style.Delimited && (n > 1 || r.fieldTaken):
			r.malformed("a field of this row holds more than one cell")
		default:
			if meaning != markDead {
				r.fail(r.builder.Add(hashlife.Run{Origin: r.block, X: r.x, Y: r.y, Length: int64(n), State: hashlife.State(meaning - markDead)}))
			}
			r.x, r.fieldTaken = r.x+int64(n), true
		}
		r.lastMark, row = row[0], row[n:]
	}
}
