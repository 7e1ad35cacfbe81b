package formats

import (
	"bytes"
	"cmp"
	"math"

	"github.com/life/life/formats/internal/text"
)

const (
	// maxPreamble is more than the comments that the limits allow can take up.
	maxPreamble = 4 * maxNotes

	// How far to look beyond a line before deciding what it is.
	lookaheadLines = 200
	lookaheadBytes = 1 << 20

	endOfFile = math.MaxInt // as a line number
)

// A detector finds a file's format and the line where its cells start. A header
// settles both. Without one the first line that looks like cells does, unless a
// header soon follows and shows it to be part of the surrounding text.
type detector struct {
	*decoding
	found     verdict // from a header, or from the first cells
	sure      bool
	hasHeader bool
	until     int // bytes held at which to settle for found

	declared   Format // what comments promise, if signed
	signed     bool
	commented  bool // there are comments in words
	shown      bool // one of them is the header of a snapshot
	firstText  int  // lines, or 0 while there is none
	firstJunk  int  // neither words nor cells, so perhaps damaged cells
	firstRLE   int  // of the lines that could all be RLE, up to the current one
	firstHash  int  // a comment, or a row with # for its live cells
	ruleFile   int  // the start of a rule's definition
	oddExcerpt string
}

type verdict struct {
	format Format
	start  int
}

// detect leaves the input where it was.
func (d *decoding) detect() (format Format, start int, err error) {
	d.in.Mark()
	defer d.in.Rewind()
	t, blank := detector{decoding: d}, true
	for !t.settled() && d.in.Scan() {
		if blank = blank && len(d.line.Text) == 0 && d.line.Ends; blank {
			d.in.Mark() // nothing so far needs a second look
		}
		if d.in.Held() > maxPreamble {
			return 0, 0, d.here().overLimit("no pattern starts in the first 64 MiB; comments have a limit of 16 MiB")
		}
		if err := t.look(d.line); err != nil {
			return 0, 0, err
		}
	}
	// A post may define a rule before its pattern, but then that has a header.
	if t.ruleFile > 0 && !t.hasHeader {
		return 0, 0, t.at(t.ruleFile).unsupported("the file defines a rule and is not a pattern; --rule takes its path")
	}
	if t.found.start == 0 {
		err = t.concludeWithoutCells()
	}
	return t.found.format, t.found.start, err
}

func (t *detector) settled() bool {
	return t.sure || t.found.start > 0 && (t.line.Number > t.found.start+lookaheadLines || t.in.Held() > t.until)
}

func (t *detector) look(l *text.Line) error {
	line := l.Text
	switch {
	case !l.Starts || len(line) == 0:
	case isComment(l):
		return t.lookAtComment(l)
	case isMacrocellSignature(line):
		t.found, t.sure, t.hasHeader = verdict{Macrocell, l.Number}, true, true
	case t.found.start == 0 && isHTML(line):
		return t.here().malformed("the file is HTML (a web page), not a pattern; download the raw file instead")
	case findRLEHeader(line) >= 0:
		t.found, t.sure, t.hasHeader = verdict{RLE, l.Number}, true, true
	case t.found.start == 0 && bytes.IndexByte(line, 0) >= 0:
		return t.here().malformed("the file is binary data (it has NUL bytes), not a pattern")
	case t.found.start == 0 && isDblifeMove(line):
		return t.here().unsupported("the dblife format is not supported")
	case t.found.start == 0 && hasPrefixFold(line, "3D version"):
		return t.here().unsupported("three-dimensional patterns (RLE3) are not supported")
	case t.found.start == 0 && startsRuleFile(line):
		t.ruleFile = cmp.Or(t.ruleFile, l.Number)
		t.lookAtData(line)
	default:
		t.lookAtData(line)
	}
	return nil
}

func (t *detector) lookAtComment(l *text.Line) error {
	line := l.Text
	switch {
	case line[0] == '#' && isHashRow(line):
		t.firstHash = cmp.Or(t.firstHash, l.Number)
		if !l.Ends {
			t.propose(Cells)
		}
		return nil
	case !l.Ends:
		return t.here().noteTooLong()
	case hasPrefixFold(line, "#MCell"):
		return t.here().unsupported("the MCell format is not supported")
	case t.found.start > 0 && !isLifeSignature(line): // too late to promise anything
	case isLifeSignature(line):
		*t = detector{decoding: t.decoding, signed: true, declared: Life105}
		if bytes.Contains(line, []byte("1.06")) {
			t.declared = Life106
		}
	case isBlockStart(line) && t.declared != Life106:
		t.signed, t.declared = true, Life105
	case line[0] == '!' && !t.signed:
		t.signed, t.declared = true, Cells
	}
	t.commented, t.shown = true, t.shown || isSnapshotHeader(line)
	return nil
}

func (t *detector) lookAtData(line []byte) {
	items, _, ended := bytes.Cut(line, []byte("!"))
	if t.firstRLE = cmp.Or(t.firstRLE, t.line.Number); !isRLEData(line) || isProse(items) {
		t.firstRLE = 0
	}
	switch {
	case isLeaf(line) && bytes.Contains(line, []byte("*")):
		t.propose(Macrocell)
	case t.firstRLE > 0 && (bytes.Contains(items, []byte("$")) || ended && t.isOneRowOfRLE(items)):
		if t.found.start >= t.firstRLE {
			t.found = verdict{} // those were not rows or numbers after all
		}
		t.propose(RLE)
		t.sure = t.sure || t.found.format == RLE && bytes.Contains(items, []byte("$"))
	case isPair(line) || t.promisesLife() && startsAsNumber(line):
		t.propose(Life106)
	case isRow(line) && t.promisesLife():
		t.propose(Life105)
	case isRow(line) || t.shown && isLetterRow(line):
		t.propose(Cells)
	case isApgcode(line):
		t.propose(Apgcode)
	case isProse(line):
		t.note(&t.firstText)
	default:
		t.note(&t.firstJunk)
	}
}

// isOneRowOfRLE tells items before a ! from a drawn row, or a pair of numbers,
// that a remark or a stray ! follows.
func (t *detector) isOneRowOfRLE(items []byte) bool {
	if isRow(items) {
		cells := bytes.TrimLeft(items, "10") // a count may be spelt in the digits that rows use
		return t.found.start == 0 && !bytes.HasPrefix(items, []byte("0")) && len(cells) > 0 && consistsOf(cells, "o")
	}
	return !consistsOf(items, "0123456789 \t")
}

func (t *detector) promisesLife() bool { return t.declared == Life105 || t.declared == Life106 }

// note records the current line as the first of its kind.
func (t *detector) note(firstOfKind *int) {
	if *firstOfKind == 0 && t.firstJunk == 0 {
		t.oddExcerpt = excerpt(t.line.Text)
	}
	*firstOfKind = cmp.Or(*firstOfKind, t.line.Number)
}

// propose takes the current line as the first cells, unless others came before.
// The format's reader starts at any junk before it, and says what is wrong there.
func (t *detector) propose(f Format) {
	if t.found.start > 0 {
		return
	}
	start := cmp.Or(t.firstJunk, t.line.Number)
	switch {
	case f == RLE:
		start = min(start, t.firstRLE)
	case f == Cells && t.firstHash > 0:
		start = min(start, t.firstHash)
	}
	t.found, t.until = verdict{f, start}, t.in.Held()+lookaheadBytes
	// "ooo" may yet turn out to be RLE.
	t.sure = t.signed && f != RLE && (t.firstRLE == 0 || !bytes.Contains(t.line.Text, []byte("o")))
}

func (t *detector) concludeWithoutCells() error {
	switch odd := cmp.Or(t.firstJunk, t.firstText); {
	case t.firstJunk > 0 && t.signed:
		t.found = verdict{t.declared, t.firstJunk}
	case odd > 0:
		return t.at(odd).malformed("not a pattern in any known format: %s", t.oddExcerpt)
	case t.firstHash > 0 && t.hashesAreCells():
		t.found = verdict{Cells, t.firstHash}
	case t.signed:
		t.found = verdict{t.declared, endOfFile}
	case t.commented:
		return t.at(t.in.Finished()).malformed("the file ends after its comments, with no pattern")
	default:
		return t.at(0).malformed("the input is empty")
	}
	return nil
}

// hashesAreCells decides for a file in which every line starts with # or !.
func (t *detector) hashesAreCells() bool { return !t.commented || t.declared == Cells }
