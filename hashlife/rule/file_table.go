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
	matcher   *matcher // once the settings are complete
}

// members are the states that an entry stands for, a byte each, in the order of their declaration.
type members string

func readTable(s section, room allowance) (automaton, error) {
	t := tableReader{variables: map[string]members{}, room: room}
	for at, line := range s.lines {
		if err := t.readLine(line); err != nil {
			return automaton{}, s.fail(at, err)
		}
	}
	if err := t.begin(); err != nil {
		return automaton{}, s.fail(s.line, err)
	}
	square := len(t.shape.columns)%4 == 1
	isotropic := square && slices.Contains([]string{"rotate4reflect", "rotate8reflect", "permute"}, t.symmetry)
	return automaton{t.states, t.shape.within, isotropic, t.matcher.next}, nil
}

func (t *tableReader) readLine(line string) error {
	if key, value, ok := strings.Cut(line, ":"); ok {
		return t.set(strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value))
	}
	if err := t.begin(); err != nil {
		return err
	}
	words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",={}", c) })
	if len(words) > 0 && strings.EqualFold(words[0], "var") {
		return t.declare(words[1:])
	}
	if strings.ContainsAny(line, "={}") {
		return errors.New("a set of states needs a name, as in var a={0,1}")
	}
	if len(words) == 1 && t.states <= 10 && strings.Trim(words[0], "0123456789") == "" {
		words = strings.Split(words[0], "")
	}
	return t.addTransition(words)
}

func (t *tableReader) set(key, value string) (err error) {
	before := *t
	switch key {
	case "n_states":
		t.states, err = number(value, key, 2, mostStates)
	case "neighborhood":
		shapes := tableShapes()
		i := slices.IndexFunc(shapes, func(s tableShape) bool { return s.name == value })
		if i < 0 {
			return fmt.Errorf("unknown neighborhood %s: it must be Moore, vonNeumann, hexagonal or oneDimensional", quote(value))
		}
		t.shape, t.symmetry = shapes[i], ""
	case "symmetries":
		if t.shape.name == "" {
			return errors.New("neighborhood must come before symmetries")
		}
		known := append(t.shape.symmetries, "permute", "none")
		t.symmetry = value
		if !slices.Contains(known, value) {
			return fmt.Errorf("unknown symmetries %s: %s takes %s", quote(value), t.shape.name, strings.Join(known, ", "))
		}
	default:
		return fmt.Errorf("unknown setting %s", quote(key))
	}
	if err == nil && t.matcher != nil && (t.states != before.states || t.symmetry != before.symmetry) {
		return fmt.Errorf("%s cannot change once the table has begun", key)
	}
	return err
}

// begin ends the settings, if that has not been done.
func (t *tableReader) begin() error {
	switch {
	case t.states == 0:
		return errors.New("the table must first give n_states")
	case t.shape.name == "":
		return errors.New("the table must first give its neighborhood")
	case t.symmetry == "":
		return errors.New("the table must first give its symmetries")
	case t.matcher == nil:
		t.matcher = &matcher{states: t.states, columns: t.shape.columns, room: &t.room}
	}
	return nil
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
	state, err := number(word, "a state", 0, t.states-1)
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
