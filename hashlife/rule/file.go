package rule

import (
	"cmp"
	"fmt"
	"image/color"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"weak"
)

// A ruleFile is the text of a .rule file, and where it came from.
type ruleFile struct {
	path    string
	text    string // from the @RULE line on; each line ends with a line feed, and no blank before that
	skipped int    // blank lines and remarks before the text
}

// newRuleFile tidies a file's text. Every line loses the indentation of @RULE, and no more,
// since a line of the description may start with an indented @.
func newRuleFile(path, text string) ruleFile {
	f, margin := ruleFile{path: path}, ""
	var tidy strings.Builder
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))) {
		line = strings.TrimRight(line, blanks)
		if tidy.Len() == 0 {
			words := strings.TrimSpace(line)
			if words == "" || words[0] == '#' {
				f.skipped++
				continue
			}
			margin, _, _ = strings.Cut(line, words)
		}
		tidy.WriteString(strings.TrimPrefix(line, margin))
		tidy.WriteByte('\n')
	}
	f.text = tidy.String()
	return f
}

// fail reports a fault of the file as a whole, at its @RULE line.
func (f ruleFile) fail(problem string) error { return &FileError{f.path, f.skipped + 1, problem} }

// longestLine bounds what the words of one line take. Remarks are free.
const longestLine = 64 << 10

// A section is a line that starts with @, and those up to the next such.
type section struct {
	path, title string
	line        int // of the title
	body        string
}

// name returns what the first line calls the rule.
func (f ruleFile) name() (string, error) {
	first, _, _ := strings.Cut(f.text, "\n")
	if title, name := firstWords(first); name != "" && title == "@RULE" {
		return name, nil
	}
	return "", f.fail("a rule file starts with @RULE and its name")
}

// lines yields the lines that are not blank or comments, trimmed, with their numbers.
func (s section) lines(yield func(int, string) bool) {
	number := s.line
	for line := range strings.Lines(s.body) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
			return
		}
	}
}

func (s section) fail(line int, problem error) error {
	return &FileError{s.path, line, problem.Error()}
}

// The sections that a rule takes from the first of its files that has them.
var (
	stepTitles   = []string{"@TABLE", "@TREE"}
	wantedTitles = [...][]string{stepTitles, {"@COLORS"}, {"@NAMES"}}
)

// find returns the first section that has one of the titles.
func (f ruleFile) find(titles []string) (section, bool) {
	number, offset := f.skipped, 0
	for line := range strings.Lines(f.text) {
		number, offset = number+1, offset+len(line)
		if title, _ := firstWords(line); line[0] == '@' && slices.Contains(titles, title) {
			body, _, _ := strings.Cut(f.text[offset-1:], "\n@")
			return section{f.path, title, number, strings.TrimPrefix(body, "\n")}, true
		}
	}
	return section{}, false
}

func firstWords(line string) (first, second string) {
	for word := range strings.FieldsSeq(line) {
		if first != "" {
			return first, word
		}
		first = word
	}
	return first, ""
}

// A definition is what rule files say.
type definition struct {
	name, text string
	automaton
	colors []color.RGBA
	names  []string
}

// An automaton is a table or a tree, ready to run.
type automaton struct {
	states        int
	neighbourhood Neighbourhood
	isotropic     bool
	next          func(block *[9]uint8) uint8
}

// definitions holds those in use, by their text, so that equal rules are == and are compiled once.
var definitions = struct {
	sync.Mutex
	byText map[string]weak.Pointer[definition]
}{}

// define makes a rule of the first file, with the sections that it lacks from the others.
func define(name string, files []ruleFile, room allowance) (Rule, error) {
	_, rest, _ := strings.Cut(files[0].text, "\n")
	text := "@RULE " + name + "\n" + strings.TrimRight(rest, blanks) + "\n"
	var found [len(wantedTitles)]section
	for i, f := range files {
		if _, err := f.name(); err != nil {
			return Rule{}, err
		}
		if err := room.spend(bytesPerByte * len(f.text)); err != nil {
			return Rule{}, f.fail(err.Error())
		}
		for kind, titles := range wantedTitles {
			if s, ok := f.find(titles); ok && found[kind].title == "" {
				if found[kind] = s; i > 0 {
					text += s.title + "\n" + strings.TrimRight(s.body, blanks) + "\n"
				}
			}
		}
	}
	for _, s := range found {
		for at, line := range s.lines {
			if len(line) > longestLine {
				return Rule{}, s.fail(at, fmt.Errorf("a line may have at most %d KiB", longestLine>>10))
			}
		}
	}
	if found[0].title == "" {
		return Rule{}, files[0].fail("the rule has no @TABLE or @TREE")
	}
	d, err := intern(text, func() (*definition, error) {
		a, err := readAutomaton(found[0], room)
		if err != nil {
			return nil, err
		}
		return &definition{name, text, a, readColors(found[1], a.states), readNames(found[2], a.states)}, nil
	})
	if err != nil {
		return Rule{}, err
	}
	r := newRule(tabulate(d.lives), d.neighbourhood, birthSurvival)
	r.family, r.moreStates, r.file = FromFile, uint8(d.states-2), d
	return r, nil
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
	if definitions.byText == nil {
		definitions.byText = map[string]weak.Pointer[definition]{}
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

func readAutomaton(s section, room allowance) (a automaton, err error) {
	if s.title == "@TABLE" {
		a, err = readTable(s, room)
	} else {
		a, err = readTree(s)
	}
	if err == nil && a.lives(0) {
		err = s.fail(s.line, fmt.Errorf("the rule turns empty space into state %d, so its patterns are infinite", a.next(new([9]uint8))))
	}
	return a, err
}

// lives is entry i of the rule's Table.
func (a automaton) lives(i int) bool {
	var block [9]uint8
	for cell := range block {
		block[cell] = uint8(i >> (8 - cell) & 1)
	}
	return a.next(&block) != 0
}

// File returns the text of a rule file that defines r by itself, or "" if r's family is not [FromFile].
func (r Rule) File() string { return cmp.Or(r.file, &definition{}).text }

// number reads a whole number of a rule file.
func number(text, what string, least, most int) (int, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	if err != nil || int(n) < least || int(n) > most {
		return 0, fmt.Errorf("%s must be from %d to %d, not %s", what, least, most, quote(strings.TrimSpace(text)))
	}
	return int(n), nil
}

// Places in a block.
const (
	atNW = iota
	atN
	atNE
	atW
	atC
	atE
	atSW
	atS
	atSE
)
