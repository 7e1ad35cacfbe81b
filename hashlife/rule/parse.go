package rule

import "strings"

// Parse reads a rule of a built-in family in any usual spelling, with or without a grid
// suffix. It also knows some names, such as Life, HighLife, Immigration and WireWorld.
func Parse(text string) (Rule, error) { return parse(text, (*scanner).builtInRule) }

// parse leaves to read all that comes before the grid suffix.
func parse(text string, read func(*scanner) (Rule, error)) (Rule, error) {
	body, _, hasGrid := strings.Cut(text, ":")
	r, err := read(newScanner(text, 0, len(body)))
	switch {
	case r.Marked() && !r.Unmarked().markable():
		return Rule{}, &UnsupportedError{Text: text, Family: "flashing (B0) or Wolfram " + r.family.String()}
	case err != nil || !hasGrid:
		return r, err
	}
	suffix := newScanner(text, len(body)+1, len(text))
	r.grid = suffix.gridFor(r)
	if suffix.err != nil {
		return Rule{}, suffix.err
	}
	return r, nil
}

// builtInRule reads a name or a spelling.
func (s *scanner) builtInRule() (Rule, error) {
	if r, ok := namedRule(s.rest()); ok {
		return r, nil
	}
	r, err := s.spelledRule()
	if err != nil && !s.looksLongRange() {
		if family := familyOf(s.rest()); family != "" || isName(s.rest()) && !s.endsInMarks() {
			return Rule{}, &UnsupportedError{Text: s.text, Family: family}
		}
	}
	return r, err
}

// spelledRule reads a rule whose text says how it works. The receiver is a copy, as for all that only try.
func (s scanner) spelledRule() (Rule, error) {
	if s.rest() == "" {
		return Rule{}, s.failAt(s.pos, "expected a rule, such as B3/S23")
	}
	if s.looksLongRange() {
		return s.longRangeRule()
	}
	r, err := s.tableRule(TwoState)
	if err == nil {
		return r, nil
	}
	for _, family := range []Family{History, Super} {
		if s.cutSuffix(family.String()) {
			return s.markedRule(family)
		}
	}
	if table, count, ok := s.splitGenerations(); ok {
		return generationsRule(table, count)
	}
	return Rule{}, err
}

func (s scanner) endsInMarks() bool {
	return s.cutSuffix(History.String()) || s.cutSuffix(Super.String())
}

// markedRule reads the rule before History or Super.
func (s scanner) markedRule(family Family) (Rule, error) {
	r, err := s.tableRule(family)
	name := strings.ToLower(s.rest())
	switch named, ok := namedRule(name); {
	case ok && named.family == TwoState:
		return named.withMarks(family), nil
	case err == nil:
		return r.withMarks(family), nil
	case ok || isName(name) || familyOf(name) != "":
		return Rule{}, &UnsupportedError{Text: s.text, Family: familyOf(name)}
	}
	return Rule{}, err
}

// tableRule reads a table as a rule of two states, in the notation of a family.
func (s scanner) tableRule(f Family) (Rule, error) {
	switch {
	case strings.HasPrefix(strings.ToUpper(s.rest()), mapPrefix):
		return s.mapRule(f)
	case f != Generations && s.peek() == 'w':
		return s.wolframRule()
	}
	return s.countRule(s.cutNeighbourhood())
}

func (s *scanner) cutNeighbourhood() Neighbourhood {
	for _, n := range []Neighbourhood{VonNeumann, Hexagonal} {
		if s.cutSuffix(n.letter()) {
			return n
		}
	}
	return Moore
}

// A part is the text on one side of the slash.
type part struct {
	label rune // 'b', 's', or 0 if it has none
	start int
	conditions
}

// countRule reads birth and survival counts.
func (s *scanner) countRule(n Neighbourhood) (Rule, error) {
	first := s.part(n)
	slash := s.accept('/') || s.accept('_')
	second := s.part(n)
	switch {
	case s.err != nil:
		return Rule{}, s.err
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

func (s *scanner) part(n Neighbourhood) part {
	p := part{start: s.here()}
	if label := s.peek(); s.accept('b') || s.accept('s') {
		p.label = label
	}
	var named [len(p.conditions)]bool
	for s.atDigit() {
		count := int(s.peek() - '0')
		if count > n.size() {
			s.failAt(s.pos, "a cell has only %d neighbours in the %v neighbourhood", n.size(), n)
			break
		}
		s.pos++
		listed, exclude := s.shapes(count, n)
		// As in Golly, a count that comes again only adds or removes the letters it lists.
		set := &p.conditions[count]
		if !named[count] && (exclude || listed == 0) {
			*set = everyShape
		}
		named[count] = true
		if exclude {
			*set &^= listed
		} else {
			*set |= listed
		}
	}
	return p
}

// shapes reads the letters, if any, that follow a count.
func (s *scanner) shapes(count int, n Neighbourhood) (set shapeSet, exclude bool) {
	known := n.letters(count, everyShape)
	exclude = s.accept('-')
	for c := s.peek(); 'a' <= c && c <= 'z' && c != 'b' && c != 's'; c = s.peek() {
		switch k := strings.IndexRune(known, c); {
		case c == 'v' || c == 'h':
			s.failAt(s.pos, "V or H comes once, after all the counts")
		case n == VonNeumann:
			s.failAt(s.pos, "the %v neighbourhood takes no letters", n)
		case known == "":
			s.failAt(s.pos, "the count %d takes no letters", count)
		case k < 0:
			s.failAt(s.pos, "the count %d takes only the letters %s", count, known)
		default:
			set |= 1 << k
			s.pos++
		}
	}
	if exclude && set == 0 && !(s.atDigit() && n == Moore) { // B2-3 excludes nothing
		s.failAt(s.pos, "expected the letters to exclude after the minus sign")
	}
	return set, exclude
}
