package rule

import "strings"

// Parse reads a rule in any usual spelling, with or without a grid suffix. It
// also knows a few names, such as Life, HighLife, Seeds and Immigration.
func Parse(text string) (Rule, error) {
	r, marked, err := ParseMarked(text)
	if marked {
		return Rule{}, &UnsupportedError{Text: text, Family: "History and Super"}
	}
	return r, err
}

// ParseMarked is like [Parse], but also reads rules that end in History or
// Super, such as LifeHistory, whose extra states mark cells. For those it
// returns the two-state rule beneath, and true: odd states are the live ones.
func ParseMarked(text string) (r Rule, marked bool, err error) {
	body, suffix, hasGrid := strings.Cut(text, ":")
	s := newScanner(text, 0, len(body))
	plain := *s
	if r, err = plain.rule(); err != nil && (s.cutSuffix("History") || s.cutSuffix("Super")) {
		marked = true
		r, err = s.markedBase()
	}
	if err != nil {
		return Rule{}, false, err
	}
	if marked && r.Species() > 1 {
		return Rule{}, false, &UnsupportedError{Text: text}
	}
	if hasGrid {
		if r.grid, err = newScanner(text, len(text)-len(suffix), len(text)).grid(); err != nil {
			return Rule{}, false, err
		}
	}
	return r, marked, nil
}

// markedBase reads the rule before History or Super, where Golly lets Life take
// the letter of a neighbourhood.
func (s *scanner) markedBase() (Rule, error) {
	if name := strings.ToLower(s.rest()); name == "lifeh" || name == "lifev" {
		return Parse("B3/S23" + name[len("life"):])
	}
	return s.rule()
}

// rule reads all that comes before the grid suffix.
func (s *scanner) rule() (Rule, error) {
	body := s.rest()
	if body == "" {
		return Rule{}, s.failAt(s.pos, "expected a rule, such as B3/S23")
	}
	if strings.EqualFold(body, immigrationName) {
		return Rule{notation: immigration}, nil
	}
	if counts, ok := namedRule(body); ok {
		return Parse(counts)
	}
	read := s.countRule
	if strings.HasPrefix(strings.ToUpper(body), mapPrefix) {
		read = s.mapRule
	}
	r, err := read()
	if err == nil {
		return r, nil
	}
	family := familyOf(body)
	if plain, ok := twoStateForm(body); ok && family == "Generations" {
		if r, err := Parse(plain); err == nil {
			return r, nil
		}
	}
	if family != "" || isName(body) {
		return Rule{}, &UnsupportedError{Text: s.text, Family: family}
	}
	return Rule{}, err
}

// A part is the text on one side of the slash.
type part struct {
	label rune // 'b', 's', or 0 if it has none
	start int
	conditions
}

// countRule reads birth and survival counts.
func (s *scanner) countRule() (Rule, error) {
	n := Moore
	if s.cutSuffix("V") {
		n = VonNeumann
	} else if s.cutSuffix("H") {
		n = Hexagonal
	}
	first, err := s.part(n)
	if err != nil {
		return Rule{}, err
	}
	slash := s.accept('/') || s.accept('_')
	second, err := s.part(n)
	switch {
	case err != nil:
		return Rule{}, err
	case s.peek() != endOfText:
		return Rule{}, s.failAt(s.pos, "expected a neighbour count, as in B3/S23")
	case first.label == 0 && !slash:
		return Rule{}, s.failAt(first.start, "expected B or S, or a slash between survival and birth counts")
	case first.label != 0 && first.label == second.label:
		return Rule{}, s.failAt(second.start, "a rule has one B part and one S part")
	}
	if first.label != 'b' && second.label != 's' {
		first, second = second, first
	}
	return newRule(tableOf(first.conditions, second.conditions, n), n, birthSurvival), nil
}

func (s *scanner) part(n Neighbourhood) (part, error) {
	label := s.peek()
	p := part{start: s.pos}
	if s.accept('b') || s.accept('s') {
		p.label = label
	}
	var named [len(p.conditions)]bool
	for s.atDigit() {
		count := int(s.peek() - '0')
		if count > n.size() {
			return p, s.failAt(s.pos, "a cell has only %d neighbours in the %v neighbourhood", n.size(), n)
		}
		s.pos++
		listed, exclude, err := s.shapes(count, n)
		if err != nil {
			return p, err
		}
		// As in Golly, a count that comes again only adds or removes the letters it lists.
		set := &p.conditions[count]
		if !named[count] && (exclude || listed == 0) {
			*set = everyShape
		}
		if named[count] = true; exclude {
			*set &^= listed
		} else {
			*set |= listed
		}
	}
	return p, nil
}

// shapes reads the Hensel letters, if any, that follow a count.
func (s *scanner) shapes(count int, n Neighbourhood) (set shapeSet, exclude bool, err error) {
	known := letters(count, everyShape)
	exclude = s.accept('-')
	for c := s.peek(); 'a' <= c && c <= 'z' && c != 'b' && c != 's'; c = s.peek() {
		k := strings.IndexRune(known, c)
		switch {
		case c == 'v' || c == 'h':
			return 0, false, s.failAt(s.pos, "V or H comes once, after all the counts")
		case n != Moore:
			return 0, false, s.failAt(s.pos, "the %v neighbourhood takes no letters", n)
		case known == "":
			return 0, false, s.failAt(s.pos, "the count %d takes no letters", count)
		case k < 0:
			return 0, false, s.failAt(s.pos, "the count %d takes only the letters %s", count, known)
		}
		set |= 1 << k
		s.pos++
	}
	if exclude && set == 0 && !(s.atDigit() && n == Moore) { // B2-3 excludes nothing
		return 0, false, s.failAt(s.pos, "expected the letters to exclude after the minus sign")
	}
	return set, exclude, nil
}
