package rule

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A tableShape is a neighbourhood of a @TABLE.
type tableShape struct {
	name       string
	within     Neighbourhood
	columns    []int    // places in a block: the cell, then a ring
	symmetries []string // besides none and permute
}

var tableShapes = []tableShape{
	{"vonNeumann", VonNeumann, []int{atC, atN, atE, atS, atW}, []string{"rotate4", "rotate4reflect", "reflect_horizontal"}},
	{"Moore", Moore, []int{atC, atN, atNE, atE, atSE, atS, atSW, atW, atNW}, []string{"rotate4", "rotate4reflect", "rotate8", "rotate8reflect", "reflect_horizontal"}},
	{"hexagonal", Hexagonal, []int{atC, atN, atE, atSE, atS, atW, atNW}, []string{"rotate2", "rotate3", "rotate6", "rotate6reflect"}},
	{"oneDimensional", VonNeumann, []int{atC, atW, atE}, []string{"reflect"}},
}

// A tableReader reads a @TABLE, and expands each line as it goes.
type tableReader struct {
	*sectionReader
	states    int
	shape     tableShape
	symmetry  string
	variables map[string]members
	room      int64 // the bytes that the rule may still take
	begun     bool  // a line that is no setting has been met
	matcher   *matcher
	slips     []slip
}

// members are the states that an entry stands for, a byte each, in the order of their declaration.
type members string

func readTable(r *sectionReader, room int64) (automaton, error) {
	t := tableReader{sectionReader: r, variables: map[string]members{}, room: room}
	// The settings come first, since the last symmetries govern the transitions before them too.
	t.eachLine(t.readSetting)
	t.at = t.line // a table without transitions needs its settings too
	t.begin()
	t.matcher = &matcher{states: t.states, columns: t.shape.columns}
	t.eachLine(t.readLine)
	square := len(t.shape.columns)%4 == 1
	isotropic := square && slices.Contains([]string{"rotate4reflect", "rotate8reflect", "permute"}, t.symmetry)
	return automaton{t.states, t.shape.within, isotropic, t.matcher.next, t.slips}, t.err
}

// cutSetting takes a line such as n_states:3 apart. A colon may also stand in a remark, or in the name of a variable.
func cutSetting(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.ToLower(strings.TrimSpace(key))
	known := key == "n_states" || key == "neighborhood" || key == "symmetries"
	misspelt := !isDigit(line[0]) && !strings.ContainsAny(key, " \t") && !strings.Contains(line, ",")
	return key, strings.TrimSpace(value), ok && (known || misspelt)
}

func (t *tableReader) readSetting(line string) {
	before := *t
	key, value, ok := cutSetting(line)
	switch {
	case !ok:
		t.begin()
	case key == "n_states":
		t.states = t.looseNumber(value, key, 2, mostStates)
	case key == "neighborhood":
		i := slices.IndexFunc(tableShapes, func(s tableShape) bool { return s.name == value })
		if i < 0 {
			t.fail("unknown neighborhood %s: it must be Moore, vonNeumann, hexagonal or oneDimensional", quote(value))
		} else if value != t.shape.name {
			t.shape, t.symmetry = tableShapes[i], ""
		}
	case key == "symmetries":
		t.setSymmetry(value)
	default:
		t.fail("unknown setting %s", quote(key))
	}
	if t.begun && (t.states != before.states || t.shape.name != before.shape.name) {
		t.fail("%s cannot change once the table has begun", key)
	}
}

func (t *tableReader) setSymmetry(value string) {
	switch known := slices.Concat(t.shape.symmetries, []string{"permute", "none"}); {
	case t.shape.name == "":
		t.fail("neighborhood must come before symmetries")
	case !slices.Contains(known, value):
		t.fail("unknown symmetries %s: %s takes %s", quote(value), t.shape.name, strings.Join(known, ", "))
	case t.symmetry != "" && t.symmetry != value:
		t.tolerate("the symmetries change here, and the last that are given govern all transitions, earlier ones too")
	}
	t.symmetry = value
}

// begin fails unless every setting has been given.
func (t *tableReader) begin() {
	switch {
	case t.states == 0:
		t.fail("the table must first give n_states")
	case t.shape.name == "":
		t.fail("the table must first give its neighborhood")
	case t.symmetry == "":
		t.fail("the table must first give its symmetries")
	}
	t.begun = true
}

// readLine reads a variable or a transition.
func (t *tableReader) readLine(line string) {
	if _, _, ok := cutSetting(line); ok {
		return
	}
	split := func(separators string) []string {
		return strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(separators, c) })
	}
	if words := split(",={}"); len(words) > 0 && strings.EqualFold(words[0], "var") {
		t.declare(words[1:])
		return
	}
	words, entries := split(","), len(t.shape.columns)+1
	ignored := strings.Join(words[min(len(words), entries):], " ")
	if digits := leadingDigits(line); t.states <= 10 && digits != "" && (len(words) == 1 && words[0] == digits || len(digits) >= entries && !strings.Contains(line, ",")) {
		words, ignored = strings.Split(digits, ""), strings.Trim(line[min(len(digits), entries):], blanks+",")
	}
	words = words[:min(len(words), entries)]
	if slices.ContainsFunc(words, func(word string) bool { return !isDigit(word[0]) && strings.ContainsAny(word, "={}") }) {
		t.fail("a set of states needs a name, as in var a={0,1}")
	}
	if ignored != "" {
		t.tolerate("ignored %s after the new state, which is entry %d", quote(ignored), entries)
	}
	t.addTransition(words)
}

func (t *tableReader) declare(words []string) {
	if len(words) < 2 {
		t.fail("a variable needs a name and some states, as in var a={0,1}")
		return
	}
	var all []byte
	var listed [mostStates]bool
	for _, word := range words[1:] {
		for _, state := range []byte(t.entry(word)) {
			if !listed[state] {
				all, listed[state] = append(all, state), true
			}
		}
	}
	if strings.Contains(words[0], ":") {
		t.tolerate("the variable is called %s, colon and all", quote(words[0]))
	}
	t.variables[words[0]] = members(all)
	const bytesPerVariable = 128
	t.spend(bytesPerVariable + len(all))
}

func (t *tableReader) spend(bytes int) {
	t.room -= int64(bytes)
	if t.room < 0 {
		t.fail(overAllowance)
	}
}

func (t *tableReader) entry(word string) members {
	if m, ok := t.variables[word]; ok {
		return m
	}
	if !isDigit(word[0]) {
		t.fail("%s is not a state or a variable", quote(word))
	}
	return members([]byte{byte(t.looseNumber(word, "a state", 0, t.states-1))})
}

func (t *tableReader) addTransition(words []string) {
	columns := len(t.shape.columns)
	if len(words) != columns+1 {
		t.fail("a %s transition has %d entries, not %d", t.shape.name, columns+1, len(words))
		return
	}
	entries, bound := make([]members, len(words)), map[string]bool{}
	for i, word := range words {
		entries[i] = t.entry(word)
		if len(entries[i]) > 1 && slices.Index(words, word) < i {
			bound[word] = true
		}
	}
	if len(entries[columns]) > 1 && !bound[words[columns]] {
		t.fail("the new state %s is a variable that does not occur among the inputs", quote(words[columns]))
	}
	t.bind(words, entries, slices.Sorted(maps.Keys(bound)))
}

// bind gives each name one value after another, the first name fastest.
func (t *tableReader) bind(words []string, entries []members, names []string) {
	if len(names) == 0 {
		t.addImages(entries[:len(entries)-1], entries[len(entries)-1][0])
		return
	}
	name := names[len(names)-1]
	for values := t.variables[name]; values != "" && t.err == nil; values = values[1:] {
		for i, word := range words {
			if word == name {
				entries[i] = values[:1]
			}
		}
		t.bind(words, entries, names[:len(names)-1])
	}
}

// addImages adds a transition in each arrangement that the table's symmetry gives its neighbours.
func (t *tableReader) addImages(inputs []members, output uint8) {
	image := slices.Clone(inputs)
	ring := image[1:]
	if t.symmetry == "permute" {
		slices.Sort(ring)
		for more := true; more && t.err == nil; more = nextPermutation(ring) {
			t.add(image, output)
		}
		return
	}
	turns, sides := 1, 1
	if count, ok := strings.CutPrefix(t.symmetry, "rotate"); ok {
		turns = int(count[0] - '0')
	}
	if strings.Contains(t.symmetry, "reflect") {
		sides = 2
	}
	for range sides {
		for turn := range turns {
			for i := range ring {
				ring[i] = inputs[1+(i+turn*len(ring)/turns)%len(ring)]
			}
			t.add(image, output)
		}
		// East and west change places. North, if there is one, is first in the ring.
		inputs = slices.Clone(inputs)
		slices.Reverse(inputs[min(len(ring)-1, 2):])
	}
}

func (t *tableReader) add(inputs []members, output uint8) {
	if most := min(mostTransitions, mostTransitionStates/t.states); len(t.matcher.outputs) == most {
		t.fail("the table is too large: with its variables and symmetries expanded it has over %d transitions, the limit for %d states", most, t.states)
	} else {
		t.spend(t.matcher.add(inputs, output))
	}
}

// nextPermutation rearranges s into the next in sorted order, and reports false after the last.
func nextPermutation(s []members) bool {
	i := len(s) - 2
	for i >= 0 && s[i] >= s[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(s) - 1
	for s[j] <= s[i] {
		j--
	}
	s[i], s[j] = s[j], s[i]
	slices.Reverse(s[i+1:])
	return true
}
