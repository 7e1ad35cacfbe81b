package syntax

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife/rule"
)

const (
	// RuleStart starts a rule file.
	RuleStart = "@RULE "
	// RuleMark starts each line of a rule file within macrocell, where Golly takes it for a comment.
	RuleMark = "#@"

	// reach is how far ahead of a pattern its rule is sure to be found: several times the longest post.
	reach = 512 << 10
	// remembered is how many bytes of the rules that lie behind are kept for the patterns to come.
	remembered = 2 << 20
)

// ErrRuleTooLarge is the error of a text that has a rule over [rule.MaxFileSize].
var ErrRuleTooLarge = errors.New("the embedded rule is over the limit of 16 MiB")

// A Definition is a rule file within a text.
type Definition struct {
	Name, Text  string // Text is empty until its end has been seen, and once it is forgotten
	First, Last int    // lines
	Words       int    // the first line of any words that follow it, and are not part of it

	end    int  // the last line of those words, and of the next pattern's comments
	after  int  // the line of the last pattern's header before it
	trails bool // the rules of this name follow their patterns, as in files joined end to end
}

const emptySize = 256

func (d *Definition) size() int { return emptySize + len(d.Text) }

// Definitions collects the rule files of a text while that is scanned.
type Definitions struct {
	All []*Definition
	// Unserved is for the reader to fill: the names, in lower case, that patterns gave and no rule here had.
	Unserved map[string]bool
	// Late is the first rule that has come with such a name since.
	Late *Definition

	in         *text.Scanner
	hold       *budget.Hold
	size       int // of All
	open       *openRule
	header     []byte // the start of the last pattern's
	headerLine int
	ended      bool
	forgotten  map[string]*Definition // by name, in lower case
}

// WatchForRules returns the Definitions of the text that in is about to scan, and counts them in hold.
func WatchForRules(in *text.Scanner, hold *budget.Hold) *Definitions {
	ds := &Definitions{in: in, hold: hold, forgotten: map[string]*Definition{}, Unserved: map[string]bool{}}
	in.Watcher = ds.see
	return ds
}

func (ds *Definitions) see(l *text.Line) error {
	ds.ended = l == nil
	if ds.open != nil && (ds.ended || ds.open.endsAt(l)) {
		ds.open.finish(ds.ended || l.Fence)
		if ds.Late == nil && ds.Unserved[strings.ToLower(ds.open.Name)] {
			ds.Late = ds.open.Definition
		}
		ds.size += ds.open.size()
		ds.open = nil
	}
	if ds.open == nil && !ds.ended && l.Starts && len(l.Text) > 0 {
		switch c := l.Text[0]; {
		case (c == '@' || c == '#') && startsRule(bytes.TrimPrefix(l.Text, []byte(RuleMark))):
			ds.begin(l)
		case (Lower(c) == 'x' || c == '[') && StartsPattern(l.Text):
			ds.header, ds.headerLine = append(ds.header[:0], l.Text[:min(len(l.Text), 1<<10)]...), l.Number
		}
	}
	if ds.open == nil {
		return nil
	}
	ds.open.add(l)
	if len(ds.open.lines) > rule.MaxFileSize {
		return ErrRuleTooLarge
	}
	return ds.hold.Cover(int64(ds.size + emptySize*len(ds.forgotten) + 4*len(ds.open.lines)))
}

func startsRule(line []byte) bool {
	return bytes.HasPrefix(line, []byte(RuleStart)) || bytes.HasPrefix(line, []byte("@RULE\t"))
}

func (ds *Definitions) begin(l *text.Line) {
	_, rest := text.CutField(l.Text)
	name, _ := text.CutField(rest)
	d, marked := &Definition{Name: string(name), First: l.Number, after: ds.headerLine}, l.Text[0] == '#'
	d.trails = marked || bytes.Contains(bytes.ToLower(ds.header), bytes.ToLower(name))
	if earlier, _ := ds.around(d.Name, l.Number); earlier != nil {
		d.trails = earlier.trails
	}
	ds.All = append(ds.All, d)
	ds.open = &openRule{Definition: d, marked: marked, quoted: !startsRule([]byte(l.Original())), variables: map[string]bool{}}
}

// At returns the rule that a line is part of, or follows as words or a comment; or nil.
func (ds *Definitions) At(line int) *Definition {
	i, _ := slices.BinarySearchFunc(ds.All, line, func(d *Definition, line int) int { return cmp.Compare(d.end, line) })
	if i < len(ds.All) && ds.All[i].First <= line {
		return ds.All[i]
	}
	return nil
}

// Holds reports whether a line is part of a rule.
func (ds *Definitions) Holds(line int) bool {
	d := ds.At(line)
	return d != nil && line <= d.Last
}

// around returns the nearest whole rules of a name on either side of a line.
func (ds *Definitions) around(name string, line int) (earlier, later *Definition) {
	earlier = ds.forgotten[strings.ToLower(name)]
	for _, d := range ds.All {
		switch {
		case d.Text == "" || !strings.EqualFold(d.Name, name):
		case d.First < line:
			earlier = d
		default:
			return earlier, d
		}
	}
	return earlier, nil
}

// Find returns the rule of a name for the pattern that starts on a line, or nil. A rival is a
// different one that the pattern might mean instead.
func (ds *Definitions) Find(name string, line int) (found, rival *Definition) {
	switch earlier, later := ds.around(name, line); {
	case earlier == nil || later == nil || earlier.Text == later.Text:
		return cmp.Or(later, earlier), nil
	case later.trails && later.after <= line:
		return later, nil
	default:
		return earlier, later
	}
}

// HasLookedAhead reports whether the rules within reach of the current line have all been seen.
func (ds *Definitions) HasLookedAhead() bool { return ds.ended || ds.in.Ahead() >= reach }

// LookAhead sees them, and as many again so as not to be needed soon.
func (ds *Definitions) LookAhead() {
	var last *openRule // within that distance, which is read to its end
	ds.in.LookAhead(func() bool {
		if ds.in.Held() < 2*reach {
			last = ds.open
			return true
		}
		return last != nil && last == ds.open
	})
}

// Forget keeps a long text from filling memory with the rules before a line.
func (ds *Definitions) Forget(line int) {
	for ds.size > remembered && len(ds.All) > 1 && ds.All[1].end < line {
		d := ds.All[0]
		ds.size -= d.size()
		d.Text, ds.forgotten[strings.ToLower(d.Name)] = "", d
		ds.All[0], ds.All = nil, ds.All[1:]
	}
}
