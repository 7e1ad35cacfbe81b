package rule

import (
	"regexp"
	"slices"
	"strings"
)

// wireWorld is Brian Silverman's rule.
const wireWorld = `@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var all={0,1,2,3}
var a={all}
var b={all}
var c={all}
var d={all}
var e={all}
var f={all}
var g={all}
var idle={0,2,3}
var i={idle}
var j={idle}
var k={idle}
var l={idle}
var m={idle}
1,all,a,b,c,d,e,f,g,2
2,all,a,b,c,d,e,f,g,3
3,1,all,idle,i,j,k,l,m,1 # one or two heads
@COLORS
1 0 128 255
2 255 255 255
3 255 128 0
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
`

// namedRule returns a rule that is commonly called by name.
func namedRule(name string) (r Rule, ok bool) {
	squeezed := squeeze(name)
	switch spelling, ok := spellingIn(commonNames+rareNames, squeezed); {
	case ok:
		r, err := Parse(spelling)
		return r, err == nil
	case squeezed == "wireworld":
		r, err := Library{}.define("WireWorld", []ruleFile{newRuleFile("", wireWorld)})
		return r, err == nil
	}
	return Rule{family: Immigration, moreStates: 1}, strings.EqualFold(name, immigrationName)
}

// squeeze drops what does not matter in a name: case, blanks, apostrophes, and a hyphen or an
// underscore between words. One at an end does matter: Conway-- is not Conway.
func squeeze(name string) string {
	name = strings.NewReplacer(" ", "", "'", "", "’", "").Replace(strings.ToLower(name))
	words := strings.Split(strings.ReplaceAll(name, "_", "-"), "-")
	if slices.Contains(words, "") {
		return name
	}
	return strings.Join(words, "")
}

func spellingIn(list, squeezed string) (spelling string, ok bool) {
	_, rest, ok := strings.Cut(list, "\n"+squeezed+" ")
	spelling, _, _ = strings.Cut(rest, "\n")
	return spelling, ok
}

// familyOf names the family of a rule that did not parse, or returns "".
func familyOf(body string) string {
	families := []struct{ name, pattern string }{
		{"Margolus", `m(s,d)?\d+([,;]\d+){15}`},
		{"triangular", `b[\dxyz]*/?s[\dxyz]*l[evio]?`},
		{"BSFKL", `b\d*/?s\d*/?f\d*/?k\d*/?l\d*`},
		{"three-dimensional", `3d[\d.,]*/.*`},
		{"Investigator", `.+investigator`},
		{"alternating", `b.*\|b.*`},
		{"von Neumann's 29-state and related", `jvn29|nobili32|hutton32`},
	}
	body = strings.ReplaceAll(strings.ToLower(body), " ", "")
	for _, family := range families {
		if matches(family.pattern, body) {
			return family.name
		}
	}
	return ""
}

// isName tells the name of a rule table, such as Codd or Banks-I, from a
// misspelt rule.
func isName(body string) bool {
	return !strings.HasPrefix(body, mapPrefix) && !strings.Contains(body, "/") &&
		matches(`[a-z].*`, body) && !matches(`[bs][bs_ ]*\d.*|g\d+b.*|w\d+`, body)
}

// matches compiles its pattern on each call: only failed parses come here.
func matches(pattern, text string) bool {
	return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`).MatchString(text)
}
