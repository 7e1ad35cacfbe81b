package syntax

import (
	"bytes"
	"io"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/text"
)

// A Splitter is a Reader of one pattern's lines at a time.
type Splitter struct {
	Rules   *Definitions // the rule files of the text, which are not part of any one pattern
	HasMore bool         // another pattern follows the one that has been read, and the current line is its first

	in          *text.Scanner
	hold        *budget.Hold
	err         error
	line, glued text.Line // the current one; and what follows the end of RLE on it, if that starts another pattern

	within   section
	part     passage // of the current pattern, not yet read
	comments passage // whose pattern is not known yet
	titled   bool    // one of those can only start a file
	hasCells bool    // the current pattern has begun
	complete bool    // all its lines have been scanned
}

// A section is what the lines being scanned are part of.
type section uint8

const (
	inWords section = iota
	inRLEHeader
	inRLEItems
	inRows
	inNumberedFormat // Life 1.05, Life 1.06, macrocell or MCell
)

func (s section) isRLE() bool { return s == inRLEHeader || s == inRLEItems }

// A passage is some lines of a text. Those left out are blank, so that numbers stay right.
type passage struct {
	text        []byte
	first, last int
}

func (p *passage) add(first, last int, lines []byte) {
	if p.first == 0 {
		p.first, p.last = first, first
	}
	p.text = append(append(p.text, bytes.Repeat([]byte("\n"), max(first-p.last-1, 0))...), lines...)
	p.last = last
}

func (p *passage) addLine(l *text.Line) {
	p.add(l.Number, l.Number, []byte(l.Original()))
	if l.Ends {
		p.text = append(p.text, '\n')
	}
}

// NewSplitter returns one that counts the comments and rules that it keeps in hold.
func NewSplitter(in *text.Scanner, hold *budget.Hold) *Splitter {
	return &Splitter{in: in, hold: hold, Rules: WatchForRules(in, hold)}
}

// FirstLine returns the number of the current pattern's first line.
func (s *Splitter) FirstLine() int { return s.part.first }

// Err returns any error of the input, and the line that it spoilt.
func (s *Splitter) Err() (line int, err error) { return s.in.Finished() + 1, s.err }

// NextPattern scans up to the cells of the next pattern, and reports whether there is one.
func (s *Splitter) NextPattern() bool {
	s.part, s.hasCells, s.complete = passage{}, false, false
	s.Rules.Forget(s.line.Number)
	if s.HasMore {
		s.HasMore = false
		s.sort(&s.line)
	}
	for !s.hasCells && !s.complete {
		s.scan()
	}
	return s.part.first > 0
}

func (s *Splitter) Read(p []byte) (int, error) {
	for len(s.part.text) < len(p) && !s.complete {
		s.scan()
	}
	if len(s.part.text) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.part.text)
	s.part.text = s.part.text[n:]
	return n, nil
}

func (s *Splitter) scan() {
	s.err = s.hold.Cover(2 * int64(len(s.comments.text)))
	if s.err == nil && s.nextLine() {
		s.sort(&s.line)
		return
	}
	s.complete = true
	if s.err == nil {
		s.err = s.in.Err()
	}
	s.closeBlock()
}

// nextLine parts files that were joined without a line end between them, and apgcodes that share a line.
func (s *Splitter) nextLine() bool {
	s.line, s.glued = s.glued, (text.Line{})
	if s.line.Text == nil {
		if !s.in.Scan() {
			return false
		}
		s.line = s.in.Line
	}
	l := &s.line
	if first, rest := text.CutField(l.Text); l.Starts && len(rest) > 0 && IsApgcode(first) && s.within == inWords && !startsWithRule(rest) {
		s.glued = l.CutBefore(rest, len(first))
		return true
	}
	end := bytes.IndexByte(l.Text, '!') + 1
	cells, rest := l.Text[:end], bytes.TrimLeft(l.Text[end:], " \t")
	if end == 0 || len(rest) == 0 || l.Starts && l.Text[0] == '#' {
		return true
	}
	endsRLE := s.within.isRLE() || FindRLEHeader(cells) >= 0 || startsBareRLE(cells)
	if endsRLE && (FindRLEHeader(rest) >= 0 || rest[0] == '#' || IsMacrocellSignature(rest) || startsWithApgcode(rest) || startsBareRLE(rest) && bytes.Contains(rest, []byte("!"))) {
		s.glued = l.CutAfter('!')
	}
	return true
}

// sort gives a line to the current pattern, holds it, skips it, or finds it to start the next.
func (s *Splitter) sort(l *text.Line) {
	line, inRLE := l.Text, s.within.isRLE()
	switch kind := Heading(l); {
	case l.Fence:
		s.closeBlock()
	case kind == Blank:
		if s.within != inWords && (!l.Starts || l.PageBreak()) {
			s.keep(l)
		}
	case kind == LifeHeader || kind == MacrocellHeader || kind == MCellHeader:
		s.begin(l, inNumberedFormat)
	case s.within == inNumberedFormat && bytes.HasPrefix(line, []byte("#L")): // the cells of MCell
		s.keep(l)
	case kind == Comment && !(inRLE && line[0] == '!' && !StartsPattern(line)):
		s.comments.addLine(l)
		s.titled = s.titled || StartsPattern(line)
	case kind == RLEHeader && (s.within != inRLEHeader || Lower(line[0]) == 'x'):
		s.begin(l, inRLEHeader)
	case !inRLE && (kind == RuleHeader || s.Rules.At(l.Number) != nil):
		s.skipRule(l)
	case (s.within == inWords || s.titled) && s.startsRows(line):
		s.begin(l, inRows)
	case (s.within == inWords || s.within == inRows) && startsBareRLE(line):
		s.begin(l, inRLEItems)
	case s.within == inWords && startsWithApgcode(line):
		s.begin(l, inWords)
	case (s.within == inRows || s.within == inNumberedFormat) && l.Number > max(s.part.last, s.comments.last)+1 && IsProse(line):
		s.within = inWords
	case s.within != inWords:
		s.keep(l)
	}
}

// startsRows is strict without a comment, since words have dots and stars too.
func (s *Splitter) startsRows(line []byte) bool {
	if bytes.HasPrefix(s.comments.text, []byte("!")) || s.titled {
		return IsRow(line) || s.titled && IsLetterRow(line)
	}
	return isBareRow(line)
}

func isBareRow(line []byte) bool {
	return ConsistsOf(line, ".O*") && bytes.ContainsAny(line, "O*") && bytes.ContainsAny(line, ".O")
}

func startsWithApgcode(line []byte) bool {
	first, _ := text.CutField(line)
	return IsApgcode(line) || IsApgcode(first)
}

// startsWithRule keeps an apgcode from being read without the rule that stands beside it.
func startsWithRule(words []byte) bool {
	first, _ := text.CutField(words)
	return !IsApgcode(first) && IsRule(first)
}

// skipRule passes over a line of a rule file, and the remarks among such lines.
func (s *Splitter) skipRule(l *text.Line) {
	if d := s.Rules.At(l.Number); s.hasCells && d != nil && d.First == l.Number {
		s.keepComments()
	} else if s.Rules.Holds(l.Number) {
		s.comments, s.titled = passage{}, false
	}
	s.within = inWords
}

// startsBareRLE is strict about a line without $ or !, since many words have only letters that are items too.
func startsBareRLE(line []byte) bool {
	return StartsItems(line) && !IsLiveLeaf(line) || IsMoreCells(line) || ConsistsOf(line, "0123456789bo ") && bytes.Contains(line, []byte("o"))
}

func (s *Splitter) begin(l *text.Line, within section) {
	if s.hasCells {
		s.complete, s.HasMore, s.within = true, true, inWords
		return
	}
	s.hasCells, s.within = true, within
	s.keep(l)
}

func (s *Splitter) keep(l *text.Line) {
	s.keepComments()
	s.part.addLine(l)
	switch {
	case !s.within.isRLE():
	case bytes.Contains(l.Text, []byte("!")):
		s.within = inWords
	case FindRLEHeader(l.Text) < 0:
		s.within = inRLEItems
	}
}

func (s *Splitter) keepComments() {
	if c := s.comments; c.first > 0 {
		s.part.add(c.first, c.last, c.text)
	}
	s.comments, s.titled = passage{}, false
}

// closeBlock ends a block of code, or the text. Comments before a block are not part of it.
func (s *Splitter) closeBlock() {
	if s.hasCells && (s.complete || s.comments.first == s.part.last+1) {
		s.keepComments()
	}
	s.within, s.comments, s.titled = inWords, passage{}, false
}
