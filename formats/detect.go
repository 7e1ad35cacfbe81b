package formats

import (
	"bytes"
	"cmp"
	"math"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
)

const (
	// maxPreamble is more than the comments that the limits allow can take up.
	maxPreamble = 4 * maxNotes

	endOfFile = math.MaxInt // as a line number
)

// A detector sets a file's format and the line where its cells start. A header
// settles both. Without one the first line that looks like cells does, unless a
// header soon follows and shows it to be part of the surrounding text.
type detector struct {
	*decoding
	sure      bool
	hasHeader bool
	until     int // bytes held at which to settle for the first cells

	declared   Format // what comments promise, if signed
	signed     bool
	commented  bool // there are comments in words
	shown      bool // one of them is the header of a snapshot
	firstText  int  // lines, or 0 while there is none
	firstJunk  int  // neither words nor cells, so perhaps damaged cells
	firstRLE   int  // of the lines that could all be RLE, up to the current one
	firstHash  int  // a comment, or a row with # for its live cells
	ruleFile   int  // the start of a table or a tree that has no @RULE
	oddExcerpt string
}

// detect leaves the input where it was.
func (d *decoding) detect() error {
	d.in.Mark()
	defer d.in.Rewind()
	t, blank := detector{decoding: d}, true
	for !t.settled() && d.scan() {
		blank = blank && len(d.line.Text) == 0 && d.line.Ends
		if blank {
			d.in.Mark() // nothing so far needs a second look
		}
		if d.in.Held() > maxPreamble {
			return d.here().overLimit("no pattern starts in the first 64 MiB; comments have a limit of 16 MiB")
		}
		d.fail(t.look(d.line))
	}
	if all := d.definitions.All; len(all) > 0 && t.start == 0 && !d.inStream() {
		t.ruleFile = all[0].First
	}
	// A post may give a table before its pattern, but then that has a header.
	if t.ruleFile > 0 && !t.hasHeader {
		return t.at(t.ruleFile).unsupported("the file defines a rule and is not a pattern; --rule takes its path")
	}
	if t.start == 0 {
		return t.concludeWithoutCells()
	}
	return d.err
}

func (t *detector) settled() bool {
	return t.hasHeader || t.sure || t.start > 0 && (t.line.Number > t.start+syntax.LookaheadLines || t.in.Held() > t.until)
}

func (t *detector) look(l *text.Line) error {
	line, kind := l.Text, syntax.Heading(l)
	if kind != syntax.RLEHeader && t.definitions.At(l.Number) != nil {
		return nil
	}
	if refusal := syntax.Refusal(line); refusal != "" && l.Starts && (t.start == 0 || kind == syntax.Comment) {
		return t.here().unsupported("%s", refusal)
	}
	switch {
	case kind == syntax.Blank:
	case kind == syntax.Comment || kind == syntax.LifeHeader:
		return t.lookAtComment(l)
	case kind == syntax.MacrocellHeader:
		t.doc.Format, t.start, t.hasHeader = Macrocell, l.Number, true
	case kind == syntax.MCellHeader:
		t.doc.Format, t.start, t.hasHeader = MCell, l.Number, true
	case t.start == 0 && syntax.IsHTML(line):
		return t.here().malformed("the file is HTML (a web page), not a pattern; download the raw file instead")
	case kind == syntax.RLEHeader:
		t.doc.Format, t.start, t.hasHeader = RLE, l.Number, true
	case t.start == 0 && bytes.IndexByte(line, 0) >= 0:
		return t.here().malformed("the file is binary data (it has NUL bytes), not a pattern; if it is text, save it as UTF-8")
	default:
		if t.start == 0 && kind == syntax.RuleHeader {
			t.ruleFile = cmp.Or(t.ruleFile, l.Number)
		}
		t.lookAtData(line)
	}
	return nil
}

func (t *detector) lookAtComment(l *text.Line) error {
	line := l.Text
	switch {
	case line[0] == '#' && syntax.IsHashRow(line):
		t.firstHash = cmp.Or(t.firstHash, l.Number)
		if !l.Ends {
			t.propose(Cells)
		}
		return nil
	case !l.Ends:
		return t.here().noteTooLong()
	case t.start > 0 && !syntax.IsLifeSignature(line): // too late to promise anything
	case syntax.IsLifeSignature(line):
		*t, t.start = detector{decoding: t.decoding, signed: true, declared: Life105}, 0
		if bytes.Contains(line, []byte("1.06")) {
			t.declared = Life106
		}
	case isBlockStart(line) && t.declared != Life106:
		t.signed, t.declared = true, Life105
	case line[0] == '!' && !t.signed:
		t.signed, t.declared = true, Cells
	}
	t.commented, t.shown = true, t.shown || syntax.IsSnapshotHeader(line)
	return nil
}

func (t *detector) lookAtData(line []byte) {
	items, _, _ := bytes.Cut(line, []byte("!"))
	t.firstRLE = cmp.Or(t.firstRLE, t.line.Number)
	if !syntax.MayBeItems(line) {
		t.firstRLE = 0
	}
	switch isItems := syntax.StartsItems(line); {
	case syntax.IsLiveLeaf(line):
		t.propose(Macrocell)
	case isItems && t.firstRLE > 0 && (t.start == 0 || !syntax.IsRow(items)):
		if t.start >= t.firstRLE {
			t.start = 0 // those were not rows or numbers after all
		}
		t.propose(RLE)
		t.sure = t.sure || t.doc.Format == RLE && bytes.Contains(items, []byte("$"))
	case syntax.IsPair(line) || t.promisesLife() && syntax.StartsAsNumber(line):
		t.propose(Life106)
	case syntax.IsRow(line) && t.promisesLife():
		t.propose(Life105)
	case syntax.IsRow(line) || t.shown && syntax.IsLetterRow(line):
		t.propose(Cells)
	case syntax.IsApgcode(line) && !isItems:
		t.propose(Apgcode)
	case t.firstJunk > 0:
	case isItems || !syntax.IsProse(line):
		t.firstJunk, t.oddExcerpt = t.line.Number, excerpt(line)
	case t.firstText == 0:
		t.firstText, t.oddExcerpt = t.line.Number, excerpt(line)
	}
}

func (t *detector) promisesLife() bool { return t.declared == Life105 || t.declared == Life106 }

// propose takes the current line as the first cells, unless others came before.
// The format's reader starts at any junk before it, and says what is wrong there.
func (t *detector) propose(f Format) {
	if t.start > 0 {
		return
	}
	start := cmp.Or(t.firstJunk, t.line.Number)
	switch {
	case f == RLE:
		start = min(start, t.firstRLE)
	case f == Cells && t.firstHash > 0:
		start = min(start, t.firstHash)
	}
	t.doc.Format, t.start, t.until = f, start, t.in.Held()+syntax.LookaheadBytes
	// "ooo" may yet turn out to be RLE.
	t.sure = t.signed && f != RLE && (t.firstRLE == 0 || !bytes.Contains(t.line.Text, []byte("o")))
}

func (t *detector) concludeWithoutCells() error {
	switch odd := cmp.Or(t.firstJunk, t.firstText); {
	case t.firstJunk > 0 && t.signed:
		t.doc.Format, t.start = t.declared, t.firstJunk
	case odd > 0:
		return t.at(odd).malformed("not a pattern in any known format: %s", t.oddExcerpt)
	case t.firstHash > 0 && (!t.commented || t.declared == Cells): // every line starts with # or !
		t.doc.Format, t.start = Cells, t.firstHash
	case t.signed:
		t.doc.Format, t.start = t.declared, endOfFile
	case t.commented:
		return t.at(t.in.Finished()).malformed("the file ends after its comments, with no pattern")
	default:
		return t.at(0).malformed("the input is empty")
	}
	return nil
}
