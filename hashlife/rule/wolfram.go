package rule

import "strconv"

// wolframRule reads a one-dimensional rule such as W110. As in Golly it draws its
// own history: no cell dies, and one is born as the three above it decide.
func (s *scanner) wolframRule() (Rule, error) {
	s.accept('w')
	number, err := strconv.ParseUint(s.rest(), 10, 8)
	if err != nil || number%2 != 0 {
		return Rule{}, s.failAt(s.pos, "a Wolfram rule is an even number from 0 to 254")
	}
	return newRule(tabulate(func(i int) bool { return stateAt(i, atC) == 1 || number>>(i>>6)&1 != 0 }), Moore, wolframNumber), nil
}

func spellWolfram(t Table) string {
	number := 0
	for above := range 8 {
		if t.Next(above << 6) {
			number |= 1 << above
		}
	}
	return "W" + strconv.Itoa(number)
}
