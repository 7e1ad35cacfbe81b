package syntax

import (
	"bytes"
	"errors"
	"strings"

	"github.com/life/life/formats/internal/text"
)

// How far to look beyond a line before deciding what it is.
const (
	LookaheadLines = 200
	LookaheadBytes = 1 << 20
)

// A RowStyle is the way that one file draws its rows of cells. It is worked out
// from the first rows together, since one row alone can be read in several ways.
type RowStyle struct {
	Live, Dead string // the marks
	Margin     string // the indentation that the first rows share

	Spaced    bool // blanks between the cells mean nothing: . O .
	Delimited bool // each cell has a field, as in a spreadsheet: .,O,. or ,X,
	InMargin  bool // indentation beyond the Margin stands for cells
}

// BlanksAreDead reports whether the dead cells are drawn as spaces.
func (s RowStyle) BlanksAreDead() bool { return s.InMargin && !s.Spaced }

// A rowSurvey is what has been seen of the first rows.
type rowSurvey struct {
	marks      [256]bool
	rows       int
	margin     []byte
	unevenLeft bool
	adjacent   bool    // two marks touch
	gap        bool    // blanks part two marks
	tab        bool    // a tab does
	delimiter  bool    // a comma, a semicolon or a bar is there
	parities   [2]bool // of the columns that hold marks
}

// SurveyRows looks ahead at the rows, in which # may be a live cell unless it is told otherwise. It leaves the input where it was.
func SurveyRows(in *text.Scanner, hashesAreComments bool) (RowStyle, error) {
	var plain, hashed rowSurvey // without, and with, the lines that start with #
	in.Mark()
	for l := &in.Line; hashed.rows < LookaheadLines && in.Held() < LookaheadBytes && in.Scan(); {
		if IsRow(l.Text) && len(l.Text) > 0 {
			hashed.add(l.Indented)
			if l.Text[0] != '#' {
				plain.add(l.Indented)
			}
		} else if l.Fence || len(l.Text) > 0 && !IsComment(l) && !IsRuled(l.Text) {
			break
		}
	}
	in.Rewind()
	if hashesAreComments || plain.sawAny("Oo*Xx@1") {
		return plain.style("Oo*Xx@")
	}
	return hashed.style("Oo*Xx@#")
}

func (s *rowSurvey) add(row []byte) {
	margin := row[:len(row)-len(bytes.TrimLeft(row, " \t"))]
	s.rows++
	if s.rows == 1 {
		s.margin = bytes.Clone(margin)
	}
	s.unevenLeft = s.unevenLeft || !bytes.Equal(margin, s.margin)
	for !bytes.HasPrefix(margin, s.margin) {
		s.margin = s.margin[:len(s.margin)-1]
	}
	afterMark := false
	for i := len(margin); i < len(row); i++ {
		isMark := false
		switch c := row[i]; c {
		case ' ':
			s.gap = true
		case '\t':
			s.tab = true
		case ',', ';', '|':
			s.delimiter = true
		default:
			isMark, s.marks[c], s.parities[i%2] = true, true, true
		}
		s.adjacent, afterMark = s.adjacent || isMark && afterMark, isMark
	}
}

func (s *rowSurvey) sawAny(marks string) bool {
	return strings.ContainsFunc(marks, func(r rune) bool { return s.marks[r] })
}

func (s *rowSurvey) style(live string) (RowStyle, error) {
	style := RowStyle{Live: live, Dead: ".", Margin: string(s.margin)}
	switch {
	case s.sawAny("01") && !s.sawAny(live+".-_"):
		style.Live, style.Dead = "1", "0"
	case !s.marks['.'] && s.marks['-']:
		style.Dead = "-"
	case !s.marks['.'] && s.marks['_']:
		style.Dead = "_"
	}
	drawsDead := s.sawAny(style.Dead)
	switch {
	case s.adjacent && drawsDead:
	case !s.adjacent && s.tab && drawsDead:
		style.Spaced, style.Delimited = true, true
	case !s.adjacent && (s.tab || s.delimiter):
		style.Spaced, style.Delimited, style.InMargin = true, true, true
	case s.gap && drawsDead:
		style.Spaced = true
	case s.gap && !(s.parities[0] && s.parities[1]):
		return style, errors.New("the spaces in these rows may be dead cells or only part the cells; draw dead cells as dots")
	case !drawsDead && (s.gap || s.unevenLeft):
		style.InMargin = true
	}
	return style, nil
}
