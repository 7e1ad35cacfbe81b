package formats

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
)

// A Stream reads the patterns of one text in turn, in bounded memory: a forum post,
// files joined end to end, or a list of RLEs or apgcodes. Words between patterns are
// skipped, and comment lines go with the pattern that follows them. It is for one
// goroutine at a time.
type Stream struct {
	dec   Decoder
	ctx   context.Context
	input io.Reader
	hold  budget.Hold
	split *splitter
	ended bool
}

// NewStream returns a Stream that reads the patterns in r with dec's options, and stops when ctx ends.
func (dec Decoder) NewStream(ctx context.Context, r io.Reader) *Stream {
	return &Stream{dec: dec, ctx: ctx, input: safefile.Reader(ctx, r)}
}

// Read reads the next pattern into u, or returns [io.EOF] after the last. An error
// in one pattern does not affect the next. A text without any is a [*SyntaxError].
// Line numbers count from the start of the text, and u may differ from call to call.
func (s *Stream) Read(u *hashlife.Universe) (*Document, error) {
	if s.ended {
		return nil, io.EOF
	}
	s.hold = *budget.NewHold(u)
	defer s.hold.Release()
	whole := decoding{Decoder: s.dec}
	if s.split == nil {
		in, err := text.Open(s.ctx, s.input, &s.hold)
		if err != nil {
			s.ended = true
			return nil, whole.inputError(err, 0)
		}
		s.split = &splitter{in: in, hold: &s.hold}
	}
	var doc *Document
	var err error
	if s.split.nextPattern() {
		doc, err = s.dec.Read(s.ctx, u, s.split)
		countLinesFrom(s.split.part.first, doc, err)
		io.Copy(io.Discard, s.split) // what follows a fault; the splitter keeps any error
	} else {
		err = whole.at(0).malformed("there is no pattern in the text")
	}
	if s.ended = !s.split.more; s.split.err != nil {
		return nil, whole.inputError(s.split.err, s.split.in.Finished()+1)
	}
	return doc, err
}

// countLinesFrom makes the outcome of reading part of a text name the lines of the whole.
func countLinesFrom(first int, doc *Document, err error) {
	var located interface{ startAt(int) }
	if errors.As(err, &located) {
		located.startAt(first)
	}
	for i := 0; doc != nil && i < len(doc.Warnings); i++ {
		doc.Warnings[i].startAt(first)
	}
}

func (l *Location) startAt(first int) { l.Line = max(l.Line, 1) + first - 1 }

// A splitter is a Reader of one pattern's lines at a time.
type splitter struct {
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
	more     bool    // and the scanner's line is of another
}

// A section is what the lines being scanned are part of.
type section uint8

const (
	inWords section = iota
	inRLEHeader
	inRLEItems
	inRows
	inNumberedFormat  // Life 1.05, Life 1.06 or macrocell
	inRuleDescription // which may have examples
	inRuleDefinition
)

func (s section) isRLE() bool { return s == inRLEHeader || s == inRLEItems }

func (s section) takesApgcodes() bool { return s == inWords || s == inRuleDefinition }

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
	if p.add(l.Number, l.Number, []byte(l.Original())); l.Ends {
		p.text = append(p.text, '\n')
	}
}

// nextPattern scans up to the cells of the next pattern, and reports whether there is one.
func (s *splitter) nextPattern() bool {
	s.part, s.hasCells, s.complete = passage{}, false, false
	if s.more {
		s.more = false
		s.sort(&s.line)
	}
	for !s.hasCells && !s.complete {
		s.scan()
	}
	return s.part.first > 0
}

func (s *splitter) Read(p []byte) (int, error) {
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

func (s *splitter) scan() {
	if s.err = s.hold.Cover(2 * int64(len(s.comments.text))); s.err == nil && s.nextLine() {
		s.sort(&s.line)
		return
	}
	if s.complete = true; s.err == nil {
		s.err = s.in.Err()
	}
	s.closeBlock()
}

// nextLine parts files that were joined without a line end between them, and apgcodes that share a line.
func (s *splitter) nextLine() bool {
	if s.line, s.glued = s.glued, (text.Line{}); s.line.Text == nil {
		if !s.in.Scan() {
			return false
		}
		s.line = s.in.Line
	}
	l := &s.line
	if first, rest := text.CutField(l.Text); l.Starts && len(rest) > 0 && isApgcode(first) && s.within.takesApgcodes() && !startsWithRule(rest) {
		s.glued = l.CutBefore(rest, len(first))
		return true
	}
	end := bytes.IndexByte(l.Text, '!') + 1
	cells, rest := l.Text[:end], bytes.TrimLeft(l.Text[end:], " \t")
	if end == 0 || len(rest) == 0 || l.Starts && l.Text[0] == '#' {
		return true
	}
	endsRLE := s.within.isRLE() || findRLEHeader(cells) >= 0 || startsBareRLE(cells)
	if endsRLE && (findRLEHeader(rest) >= 0 || rest[0] == '#' || isMacrocellSignature(rest) || startsWithApgcode(rest) || startsBareRLE(rest) && bytes.Contains(rest, []byte("!"))) {
		s.glued = l.CutAfter('!')
	}
	return true
}

// sort gives a line to the current pattern, holds it, skips it, or finds it to start the next.
func (s *splitter) sort(l *text.Line) {
	line, inRLE := l.Text, s.within.isRLE()
	switch {
	case l.Fence:
		s.closeBlock()
	case !l.Starts || len(line) == 0:
		if s.within != inWords && (!l.Starts || l.PageBreak()) {
			s.keep(l)
		}
	case isLifeSignature(line) || isMacrocellSignature(line):
		s.begin(l, inNumberedFormat)
	case isComment(l) && !(inRLE && line[0] == '!' && !startsPattern(line)):
		s.comments.addLine(l)
		s.titled = s.titled || startsPattern(line)
	case findRLEHeader(line) >= 0 && (s.within != inRLEHeader || lower(line[0]) == 'x'):
		s.begin(l, inRLEHeader)
	case startsRuleFile(line) && !inRLE && (s.within != inRuleDefinition || line[0] == '@'):
		s.within = inRuleDescription
		s.keep(l)
	case s.within == inRuleDescription && bytes.HasPrefix(line, []byte("@")):
		s.within = inRuleDefinition
		s.keep(l)
	case (s.within == inWords || s.titled) && s.startsRows(line):
		s.begin(l, inRows)
	case (s.within == inWords || s.within == inRows) && startsBareRLE(line), s.within == inRuleDefinition && isMoreCells(line) && !isIconRow(l):
		s.begin(l, inRLEItems)
	case s.within.takesApgcodes() && startsWithApgcode(line):
		s.begin(l, inWords)
	case (s.within == inRows || s.within == inNumberedFormat) && l.Number > max(s.part.last, s.comments.last)+1 && isProse(line):
		s.within = inWords
	case s.within != inWords:
		s.keep(l)
	}
}

// startsRows is strict without a comment, since words have dots and stars too.
func (s *splitter) startsRows(line []byte) bool {
	if bytes.HasPrefix(s.comments.text, []byte("!")) || s.titled {
		return isRow(line) || s.titled && isLetterRow(line)
	}
	return consistsOf(line, ".O*") && bytes.ContainsAny(line, "O*") && bytes.ContainsAny(line, ".O")
}

func startsWithApgcode(line []byte) bool {
	first, _ := text.CutField(line)
	return isApgcode(line) || isApgcode(first)
}

// startsWithRule keeps an apgcode from being read without the rule that stands beside it.
func startsWithRule(words []byte) bool {
	first, _ := text.CutField(words)
	return !isApgcode(first) && isRule(first)
}

// isIconRow tells a rule file's pixels, which stand in quotes, from cells.
func isIconRow(l *text.Line) bool { return strings.Contains(l.Original(), `"`) }

// startsBareRLE accepts damaged items too, so that they are reported and not skipped.
func startsBareRLE(line []byte) bool {
	items, _, _ := bytes.Cut(line, []byte("!"))
	oneWord := !bytes.ContainsAny(items, " \t")
	return oneWord && bytes.Contains(items, []byte("$")) && bytes.ContainsAny(items, "oABC") ||
		isMoreCells(line) || consistsOf(items, "0123456789bo$ ") && bytes.Contains(items, []byte("o"))
}

func (s *splitter) begin(l *text.Line, within section) {
	if s.hasCells {
		s.complete, s.more, s.within = true, true, inWords
		return
	}
	s.hasCells, s.within = true, within
	s.keep(l)
}

func (s *splitter) keep(l *text.Line) {
	s.keepComments()
	s.part.addLine(l)
	switch {
	case !s.within.isRLE():
	case bytes.Contains(l.Text, []byte("!")):
		s.within = inWords
	case findRLEHeader(l.Text) < 0:
		s.within = inRLEItems
	}
}

func (s *splitter) keepComments() {
	if c := s.comments; c.first > 0 {
		s.part.add(c.first, c.last, c.text)
	}
	s.comments, s.titled = passage{}, false
}

// closeBlock ends a block of code, or the text. Comments before a block are not part of it.
func (s *splitter) closeBlock() {
	if s.hasCells && (s.complete || s.comments.first == s.part.last+1) {
		s.keepComments()
	}
	s.within, s.comments, s.titled = inWords, passage{}, false
}
