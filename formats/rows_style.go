package formats

import (
	"bytes"
	"strings"

	"github.com/life/life/formats/internal/syntax"
)

// A rowStyle is the way that one file draws its rows of cells. It is worked out
// from the first rows together, since one row alone can be read in several ways.
type rowStyle struct {
	live, dead string // the marks
	spacing    spacing
	margin     string // the indentation that the first rows share
}

type spacing uint8

const (
	packed    spacing = iota // .O.
	spaced                   // . O .
	delimited                // .,O,. or ,X, as from a spreadsheet
	tabbed                   // the same, with tabs for delimiters and for indentation
	blankDead                // spaces are the dead cells
)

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

// surveyRows looks ahead at the rows, and leaves the input where it was.
func (d *decoding) surveyRows() (rowStyle, error) {
	start := d.at(d.in.Finished() + 1)
	var plain, hashed rowSurvey // without, and with, the lines that start with #
	d.in.Mark()
	for l := d.line; hashed.rows < lookaheadLines && d.in.Held() < lookaheadBytes && d.in.Scan(); {
		if syntax.IsRow(l.Text) && len(l.Text) > 0 {
			hashed.add(l.Indented)
			if l.Text[0] != '#' {
				plain.add(l.Indented)
			}
		} else if l.Fence || len(l.Text) > 0 && !syntax.IsComment(l) && !syntax.IsRuled(l.Text) {
			break
		}
	}
	d.in.Rewind()
	if d.doc.Format == Life105 || plain.sawAny("Oo*Xx@1") {
		return plain.style("Oo*Xx@", start)
	}
	return hashed.style("Oo*Xx@#", start)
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

func (s *rowSurvey) style(live string, start Location) (rowStyle, error) {
	style := rowStyle{live: live, dead: ".", margin: string(s.margin)}
	switch {
	case s.sawAny("01") && !s.sawAny(live+".-_"):
		style.live, style.dead = "1", "0"
	case !s.marks['.'] && s.marks['-']:
		style.dead = "-"
	case !s.marks['.'] && s.marks['_']:
		style.dead = "_"
	}
	drawsDead := s.sawAny(style.dead)
	switch {
	case s.adjacent && drawsDead:
	case !s.adjacent && s.tab && drawsDead:
		style.spacing = tabbed
	case !s.adjacent && (s.tab || s.delimiter):
		style.spacing = delimited
	case s.gap && drawsDead:
		style.spacing = spaced
	case s.gap && !(s.parities[0] && s.parities[1]):
		return style, start.malformed("the spaces in these rows may be dead cells or only part the cells; draw dead cells as dots")
	case !drawsDead && (s.gap || s.unevenLeft):
		style.spacing = blankDead
	}
	return style, nil
}
