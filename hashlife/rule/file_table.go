package rule

import (
	"errors"
	"fmt"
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

func tableShapes() []tableShape {
	return []tableShape{
		{"vonNeumann", VonNeumann, []int{atC, atN, atE, atS, atW}, []string{"rotate4", "rotate4reflect", "reflect_horizontal"}},
		{"Moore", Moore, []int{atC, atN, atNE, atE, atSE, atS, atSW, atW, atNW}, []string{"rotate4", "rotate4reflect", "rotate8", "rotate8reflect", "reflect_horizontal"}},
		{"hexagonal", Hexagonal, []int{atC, atN, atE, atSE, atS, atW, atNW}, []string{"rotate2", "rotate3", "rotate6", "rotate6reflect"}},
		{"oneDimensional", VonNeumann, []int{atC, atW, atE}, []string{"reflect"}},
	}
}

// A tableReader reads a @TABLE, and expands each line as it goes.
type tableReader struct {
	states    int
	shape     tableShape
	symmetry  string
	variables map[string]members
	room      allowance
	begun     bool // a line that is no setting has been met
	matcher   *matcher
	line      int // from the section's title
	slips     []slip
}

// members are the states that an entry stands for, a byte each, in the order of their declaration.
type members string

func readTable(s section, room allowance) (automaton, error) {
	t := tableReader{variables: map[string]members{}, room: room}
	// The settings come first, since the last symmetries govern the transitions before them too.
	if err := t.eachLine(s, t.readSetting); err != nil {
		return automaton{}, err
	}
	if err := t.begin(); err != nil {
		return automaton{}, s.fail(s.line, err)
	}
	t.matcher = &matcher{states: t.states, columns: t.shape.columns, room: &t.room}
	if err := t.eachLine(s, t.readLine); err != nil {
		return automaton{}, err
	}
	square := len(t.shape.columns)%4 == 1
	isotropic := square && slices.Contains([]string{"rotate4reflect", "rotate8reflect", "permute"}, t.symmetry)
	return automaton{t.states, t.shape.within, isotropic, t.matcher.next, t.slips}, nil
}

func (t *tableReader) eachLine(s section, read func(string) error) error {
	for at, line := range s.lines {
		t.line = at - s.line
		if err := read(line); err != nil {
			return s.fail(at, err)
		}
	}
	return nil
}

// cutSetting takes a line such as n_states:3 apart. A colon may also stand in a remark, or in the name of a variable.
func cutSetting(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.ToLower(strings.TrimSpace(key))
	known := key == "n_states" || key == "neighborhood" || key == "symmetries"
	misspelt := !isDigit(line[0]) && !strings.ContainsAny(key, " \t") && !strings.Contains(line, ",")
	return key, strings.TrimSpace(value), ok && (known || misspelt)
}

func (t *tableReader) readSetting(line string) (err error) {
	key, value, ok := cutSetting(line)
	if !ok {
		return t.begin()
	}
	before := *t
	switch key {
	case "n_states":
		t.states, err = t.number(value, key, 2, mostStates)
	case "neighborhood":
		shapes := tableShapes()
		i := slices.IndexFunc(shapes, func(s tableShape) bool { return s.name == value })
		if i < 0 {
			return fmt.Errorf("unknown neighborhood %s: it must be Moore, vonNeumann, hexagonal or oneDimensional", quote(value))
		}
		if value != t.shape.name {
			t.shape, t.symmetry = shapes[i], ""
		}
	case "symmetries":
		if t.shape.name == "" {
			return errors.New("neighborhood must come before symmetries")
		}
		known := append(t.shape.symmetries, "permute", "none")
		if !slices.Contains(known, value) {
			return fmt.Errorf("unknown symmetries %s: %s takes %s", quote(value), t.shape.name, strings.Join(known, ", "))
		}
		if t.symmetry != "" && t.symmetry != value {
			t.tolerate(changedSetting, "the symmetries change here, and the last that are given govern all transitions, earlier ones too")
		}
		t.symmetry = value
	default:
		return fmt.Errorf("unknown setting %s", quote(key))
	}
	if err == nil && t.begun && (t.states != before.states || t.shape.name != before.shape.name) {
		return fmt.Errorf("%s cannot change once the table has begun", key)
	}
	return err
}

// begin fails unless every setting has been given.
func (t *tableReader) begin() error {
	switch {
	case t.states == 0:
		return errors.New("the table must first give n_states")
	case t.shape.name == "":
		return errors.New("the table must first give its neighborhood")
	case t.symmetry == "":
		return errors.New("the table must first give its symmetries")
	}
	t.begun = true
	return nil
}

// readLine reads a variable or a transition.
func (t *tableReader) readLine(line string) error {
	if _, _, ok := cutSetting(line); ok {
		return nil
	}
	split := func(separators string) []string {
		return strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(separators, c) })
	}
	if words := split(",={}"); len(words) > 0 && strings.EqualFold(words[0], "var") {
		return t.declare(words[1:])
	}
	words, entries := split(","), len(t.shape.columns)+1
	ignored := strings.Join(words[min(len(words), entries):], " ")
	if digits := leadingDigits(line); t.states <= 10 && digits != "" && (len(words) == 1 && words[0] == digits || len(digits) >= entries && !strings.Contains(line, ",")) {
		words, ignored = strings.Split(digits, ""), strings.Trim(line[min(len(digits), entries):], blanks+",")
	}
	words = words[:min(len(words), entries)]
	if slices.ContainsFunc(words, func(word string) bool { return !isDigit(word[0]) && strings.ContainsAny(word, "={}") }) {
		return errors.New("a set of states needs a name, as in var a={0,1}")
	}
	if ignored != "" {
		t.tolerate(afterTransition, fmt.Sprintf("ignored %s after the new state, which is entry %d", quote(ignored), entries))
	}
	return t.addTransition(words)
}

func (t *tableReader) declare(words []string) error {
	if len(words) < 2 {
		return errors.New("a variable needs a name and some states, as in var a={0,1}")
	}
	var all []byte
	var listed [mostStates]bool
	for _, word := range words[1:] {
		some, err := t.entry(word)
		if err != nil {
			return err
		}
		for _, state := range []byte(some) {
			if !listed[state] {
				all, listed[state] = append(all, state), true
			}
		}
	}
	if strings.Contains(words[0], ":") {
		t.tolerate(colonInName, fmt.Sprintf("the variable is called %s, colon and all", quote(words[0])))
	}
	t.variables[words[0]] = members(all)
	const bytesPerVariable = 128
	return t.room.spend(bytesPerVariable + len(all))
}

func (t *tableReader) entry(word string) (members, error) {
	if m, ok := t.variables[word]; ok {
		return m, nil
	}
	if !isDigit(word[0]) {
		return "", fmt.Errorf("%s is not a state or a variable", quote(word))
	}
	state, err := t.number(word, "a state", 0, t.states-1)
	return members([]byte{byte(state)}), err
}

func (t *tableReader) addTransition(words []string) error {
	columns := len(t.shape.columns)
	if len(words) != columns+1 {
		return fmt.Errorf("a %s transition has %d entries, not %d", t.shape.name, columns+1, len(words))
	}
	entries, bound := make([]members, len(words)), map[string]bool{}
	for i, word := range words {
		var err error
		if entries[i], err = t.entry(word); err != nil {
			return err
		}
		if len(entries[i]) > 1 && slices.Index(words, word) < i {
			bound[word] = true
		}
	}
	if len(entries[columns]) > 1 && !bound[words[columns]] {
		return fmt.Errorf("the new state %s is a variable that does not occur among the inputs", quote(words[columns]))
	}
	return t.bind(words, entries, slices.Sorted(maps.Keys(bound)))
}

// bind gives each name one value after another, the first name fastest.
func (t *tableReader) bind(words []string, entries []members, names []string) error {
	if len(names) == 0 {
		return t.addImages(entries[:len(entries)-1], entries[len(entries)-1][0])
	}
	name := names[len(names)-1]
	for values := t.variables[name]; values != ""; values = values[1:] {
		for i, word := range words {
			if word == name {
				entries[i] = values[:1]
			}
		}
		if err := t.bind(words, entries, names[:len(names)-1]); err != nil {
			return err
		}
	}
	return nil
}

// addImages adds a transition in each arrangement that the table's symmetry gives its neighbours.
func (t *tableReader) addImages(inputs []members, output uint8) error {
	image := slices.Clone(inputs)
	ring := image[1:]
	if t.symmetry == "permute" {
		slices.Sort(ring)
		err := t.matcher.add(image, output)
		for err == nil && nextPermutation(ring) {
			err = t.matcher.add(image, output)
		}
		return err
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
			if err := t.matcher.add(image, output); err != nil {
				return err
			}
		}
		// East and west change places. North, if there is one, is first in the ring.
		inputs = slices.Clone(inputs)
		slices.Reverse(inputs[min(len(ring)-1, 2):])
	}
	return nil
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
