package rule

import (
	"cmp"
	"image/color"
	"runtime"
	"strings"
	"sync"
	"weak"
)

// longestLine bounds what the words of one line take. Remarks are free.
const longestLine = 64 << 10

// The sections that a rule takes from the first of its files that has them.
var (
	stepTitles   = []string{"@TABLE", "@TREE"}
	wantedTitles = [...][]string{stepTitles, {"@COLORS"}, {"@NAMES"}}
)

// A definition is what rule files say, or the spelling of a rule of long range.
type definition struct {
	name, text string
	automaton
	colors []color.RGBA
	names  []string

	raised    *definition // if the rule fills empty space
	longRange *longRange
}

// An automaton is a table or a tree, ready to run.
type automaton struct {
	states        int
	neighbourhood Neighbourhood
	isotropic     bool
	next          func(block *[9]uint8) uint8
	slips         []slip
}

// definitions holds those in use, by their text, so that equal rules are == and are compiled once.
var definitions = struct {
	sync.Mutex
	byText map[string]weak.Pointer[definition]
}{byText: map[string]weak.Pointer[definition]{}}

// define makes a rule of the first file, with the sections that it lacks from the others.
func (l Library) define(name string, files []ruleFile) (Rule, error) {
	room := l.allowance()
	_, rest, _ := strings.Cut(files[0].text, "\n")
	text := "@RULE " + name + "\n" + strings.TrimRight(rest, blanks) + "\n"
	var found [len(wantedTitles)]section
	for i, f := range files {
		if _, err := f.name(); err != nil {
			return Rule{}, err
		}
		room -= bytesPerByte * int64(len(f.text))
		if room < 0 {
			return Rule{}, f.fail(overAllowance)
		}
		for kind, titles := range wantedTitles {
			if s, ok := f.find(titles); ok && found[kind].title == "" {
				found[kind] = s
				if i > 0 {
					text += s.title + "\n" + strings.TrimRight(s.body, blanks) + "\n"
				}
			}
		}
	}
	for _, s := range found {
		for at, line := range s.lines {
			if len(line) > longestLine {
				return Rule{}, s.errorAt(at, "a line may have at most %d KiB", longestLine>>10)
			}
		}
	}
	steps, colors, names := found[0], found[1], found[2]
	if steps.title == "" {
		return Rule{}, files[0].fail("the rule has no @TABLE or @TREE")
	}
	d, err := intern(text, func() (*definition, error) {
		a, err := readAutomaton(steps, room)
		if err != nil {
			return nil, err
		}
		d := &definition{name: name, text: text, automaton: a, colors: readColors(colors, a.states), names: readNames(names, a.states)}
		d.raised = d.raise()
		return d, nil
	})
	if err != nil {
		return Rule{}, err
	}
	if err := l.admitFilling(d); err != nil {
		return Rule{}, steps.errorAt(steps.line, "%v", err)
	}
	for i := 0; i < len(d.slips) && l.Warn != nil; i++ {
		l.Warn(steps.errorAt(steps.line+d.slips[i].first, "%v", d.slips[i]))
	}
	return d.rule(), nil
}

func (d *definition) rule() Rule {
	// Birth in empty space is left out of the table, where it would mean a background that is live.
	r := newRule(tabulate(func(i int) bool { return i != 0 && d.lives(i) }), d.neighbourhood, birthSurvival)
	r.family, r.moreStates, r.definition = FromFile, uint8(d.states-2), d
	return r
}

func intern(text string, create func() (*definition, error)) (*definition, error) {
	definitions.Lock()
	defer definitions.Unlock()
	if d := definitions.byText[text].Value(); d != nil {
		return d, nil
	}
	d, err := create()
	if err != nil {
		return nil, err
	}
	definitions.byText[text] = weak.Make(d)
	runtime.AddCleanup(d, func(text string) {
		definitions.Lock()
		defer definitions.Unlock()
		if definitions.byText[text].Value() == nil {
			delete(definitions.byText, text)
		}
	}, text)
	return d, nil
}

func readAutomaton(s section, room int64) (automaton, error) {
	r := &sectionReader{section: s, at: s.line}
	if s.title == "@TABLE" {
		return readTable(r, room)
	}
	return readTree(r)
}

// lives is entry i of the rule's Table.
func (a automaton) lives(i int) bool {
	var block [9]uint8
	for cell := range block {
		block[cell] = uint8(stateAt(i, cell))
	}
	return a.next(&block) != 0
}

// File returns the text of a rule file that defines r by itself, or "" if r's family is not [FromFile].
func (r Rule) File() string { return cmp.Or(r.definition, &definition{}).text }
