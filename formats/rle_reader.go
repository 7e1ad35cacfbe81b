package formats

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An rleReader reads the header of RLE, and what surrounds its items.
type rleReader struct {
	*decoding
	width, height int64 // as the header declares them; they never clip the cells
	own           rule.Rule

	// Under a two-state rule, B is a dead cell in capitals; but beside A and . it
	// is state 2, of a rule that the file fails to name.
	sawCapitalB, sawStateTags bool
	sawOtherLive              bool // O, x, y or z, which under more states mean something else
}

func readRLE(d *decoding) (*hashlife.Pattern, error) {
	r := &rleReader{decoding: d}
	first := r.readUpToItems()
	// A rule that has a name may yet be defined after the cells.
	own, ruleErr := d.fileRule()
	if ruleErr != nil || own.States() > 2 || bytes.ContainsAny(first, "ACDEFGHIJKLMN") {
		if open, awaited := placeholder(cmp.Or(d.ruleText, d.RuleText)); awaited {
			own = open
		} else {
			d.fail(ruleErr)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	r.own = own
	items, start := newItemReader(d, own, "pqrstuvwxy", r.stateOf), d.here()
	if own.States() == 2 {
		items.prefixes = ""
	}
	r.readItems(items, first)
	fault := d.err
	if _, malformed := fault.(*SyntaxError); malformed && ruleErr != nil {
		d.err = nil // the cells may be sound under the rule that is missing, which is then the one to blame
	}
	d.readToEnd(nil)
	d.findRulesAgain()
	own = d.ownRule()
	p, err := items.builder.Pattern()
	switch {
	case fault != nil || err != nil:
		return nil, cmp.Or(fault, err)
	case own.States() > 2 && (r.sawCapitalB || r.sawOtherLive):
		return nil, start.unsupported("the cells were read by the two-state rule of this name; give the embedded rule a name of its own")
	case r.height > 1 && items.origin == nil && items.y == 0 && items.x > r.width:
		return nil, start.malformed("the header says %d rows, but the cells are one long row; a shell or an editor may have removed the $ signs", r.height)
	case d.corner != nil:
		return p.Shift(*d.corner), nil
	}
	return p.Shift(r.cornerOn(own.Grid())), nil
}

// readUpToItems reads the header, which may be folded or absent, and the comments
// around it. It returns the first items.
func (r *rleReader) readUpToItems() (items []byte) {
	for warned := false; len(items) == 0 && r.scan(); {
		line := r.line.Text
		if syntax.IsComment(r.line) && line[0] == '#' {
			r.readComment()
			continue
		}
		start := max(syntax.FindRLEHeader(line), 0)
		if start > 0 && !warned {
			warned = true
			r.skipText(r.line.Number, "skipped the text before the header: %s", excerpt(line[:start]))
		}
		items = r.readHeader(line[start:])
	}
	return items
}

// readItems reads first, and the lines that go on from it.
func (r *rleReader) readItems(items *itemReader, first []byte) {
	r.inData = true
	l, last := r.line, r.line.Number
	after, ended := items.read(first)
	for !ended && r.scan() && !l.Fence {
		if l.Starts && syntax.HasPrefixFold(l.Text, "x") && syntax.StartsPattern(l.Text) {
			r.warnOfSecondPattern()
			break
		} else if syntax.IsComment(l) && l.Text[0] == '#' {
			r.readComment()
		} else if len(l.Text) > 0 {
			last = l.Number
			after, ended = items.read(l.Text)
		}
	}
	switch {
	case ended:
		r.readAfterEnd(bytes.TrimLeft(after, text.Separators+"!"), items.rows() < r.height)
	case items.counting || items.prefix != 0:
		r.fail(r.at(last).malformed("the data ends inside a count or a state, so the file is cut short"))
	case items.rows() < r.height:
		r.fail(r.at(last).malformed("the cells end without a ! after %d of their %d rows, so the file is cut short", items.rows(), r.height))
	default:
		r.warn(last, "the cells do not end with !, so the file may be cut short")
	}
}

func (r *rleReader) stateOf(tag []byte, state int64) hashlife.State {
	switch c, twoState := tag[0], r.own.States() == 2; {
	case c == 'b':
	case c == 'o':
		state = 1
	case twoState && (c == 'O' || c >= 'x' && c <= 'z'):
		r.sawOtherLive, state = true, 1
	case twoState && c == 'B':
		r.sawCapitalB = true
	case c == '.':
		r.sawStateTags = true
	case c >= 'A' && c <= 'X':
		r.sawStateTags, state = true, state+int64(c-'A'+1)
	default:
		r.unexpected(tag, "RLE data")
	}
	met := r.meet(state, r.own)
	if r.sawCapitalB && r.sawStateTags {
		r.malformed("the letter B beside A or . is state 2, which the rule %s does not have", r.own)
	}
	return met
}

// readAfterEnd keeps what follows the ! as comments, up to any rule or second pattern.
func (r *rleReader) readAfterEnd(rest []byte, lacksRows bool) {
	before, l := r.notes, r.line
	for sameLine := true; sameLine || r.scan(); sameLine = false {
		if !sameLine {
			rest = l.Text
		}
		switch {
		case len(rest) == 0:
		case !sameLine && r.definitions.Holds(l.Number):
			return
		case lacksRows && !syntax.StartsPattern(rest) && syntax.IsMoreCells(rest):
			r.malformed("more cells follow a ! that comes before the header's last row")
		case syntax.StartsPattern(rest) || syntax.IsMoreCells(rest):
			r.notes = before
			r.warnOfSecondPattern()
			return
		case !l.Ends:
			r.fail(r.here().noteTooLong())
		case sameLine:
			r.fail(r.notes.add(commentNote, strings.TrimLeft(l.After('!'), " \t"), r.here()))
		case syntax.IsComment(l):
			r.readNote()
		default:
			r.fail(r.notes.add(commentNote, l.Original(), r.here()))
		}
	}
}

// readHeader reads the keys of a header line and returns any cells after them.
func (r *rleReader) readHeader(line []byte) (cells []byte) {
	for key, rest := syntax.CutKey(line); key != "" && r.err == nil; key, rest = syntax.CutKey(line) {
		value, next := text.CutField(rest)
		switch key {
		case "rule", "rules":
			value, next = syntax.CutRule(rest)
			r.setRule(string(value))
		case "x":
			r.width = r.size(key, value)
		case "y":
			r.height = r.size(key, value)
		}
		line = bytes.TrimLeft(next, text.Separators)
	}
	return line
}

func (r *rleReader) size(key string, value []byte) int64 {
	if !syntax.AllDigits(bytes.TrimPrefix(value, []byte("-"))) {
		r.malformed("the header's %s must be a whole number of cells, not %s", key, excerpt(value))
	}
	n, _ := strconv.ParseInt(string(value), 10, 64) // the nearest, if it is out of range
	return max(n, 0)                                // a negative size is as good as none
}

// cornerOn returns where Golly puts cells that have no position of their own.
func (r *rleReader) cornerOn(g rule.Grid) hashlife.Point {
	exceeds := func(size, limit int64) bool { return size == 0 || limit > 0 && size > limit }
	switch {
	case !g.Bounded():
		return hashlife.Pt(0, 0)
	case exceeds(r.width, g.Width) || exceeds(r.height, g.Height):
		return hashlife.Pt(g.Corner())
	}
	return hashlife.Pt(-(r.width / 2), -(r.height / 2))
}
