package rule

import (
	"fmt"
	"strconv"
	"strings"
)

// splitGenerations takes a Generations rule apart, if it looks like one: 345/2/4,
// B2/S345/C4, 12/34/3H or g4b2s345. A neighbourhood's letter may end either part.
func (s scanner) splitGenerations() (table, count scanner, ok bool) {
	if s.accept('g') {
		end := s.pos + len(leadingDigits(s.rest()))
		table, count = *newScanner(s.text, end, s.end), *newScanner(s.text, s.pos, end)
		table.accept('/')
		return table, count, count.atDigit() && table.peek() == 'b'
	}
	slash := strings.LastIndexAny(s.rest(), "/_")
	if slash < 0 {
		return table, count, false
	}
	table, count = *newScanner(s.text, s.pos, s.pos+slash), *newScanner(s.text, s.pos+slash+1, s.end)
	labelled, before := count.accept('c') || count.accept('g'), strings.ToLower(table.rest())
	twoParts := strings.ContainsAny(before, "/_") || strings.Contains(before, "b") && strings.Contains(before, "s")
	return table, count, count.atDigit() && (labelled || twoParts || strings.HasPrefix(before, "map"))
}

func generationsRule(table, count scanner) (r Rule, err error) {
	if n := count.cutNeighbourhood(); n != Moore {
		r, err = table.countRule(n)
	} else {
		r, err = table.tableRule(Generations)
	}
	if err != nil {
		return Rule{}, err
	}
	switch states, err := strconv.Atoi(count.rest()); {
	case err != nil || states < 2 || states > mostStates:
		return Rule{}, count.failAt(count.pos, "a Generations rule has from 2 to %d states", mostStates)
	case states > 2 && r.written().Next(0):
		return Rule{}, &UnsupportedError{Text: table.text, Family: "B0 Generations"}
	case states > 2:
		r.family, r.moreStates = Generations, uint8(states-2)
	}
	return r, nil
}

func (r Rule) spellGenerations() string {
	if r.notation == mapString {
		return fmt.Sprintf("%s/%d", r.spellTable(), r.States())
	}
	birth, survival := conditionsOf(r.written(), r.neighbourhood)
	return fmt.Sprintf("%s/%s/%d%s", survival.spell(r.neighbourhood), birth.spell(r.neighbourhood), r.States(), r.neighbourhood.letter())
}
