package rule

import (
	"regexp"
	"strings"
)

// namedRule returns the counts of a rule that is commonly called by name.
func namedRule(name string) (counts string, ok bool) {
	squeezed := strings.Map(func(c rune) rune {
		if strings.ContainsRune(" -_'", c) {
			return -1
		}
		return c
	}, strings.ToLower(name))
	counts, ok = map[string]string{
		"life": "B3/S23", "conway": "B3/S23", "conwayslife": "B3/S23",
		"highlife":  "B36/S23",
		"seeds":     "B2/S",
		"day&night": "B3678/S34678", "dayandnight": "B3678/S34678", "daynight": "B3678/S34678",
		"lifewithoutdeath": "B3/S012345678",
		"maze":             "B3/S12345",
		"morley":           "B368/S245",
		"replicator":       "B1357/S1357",
		"diamoeba":         "B35678/S5678",
		"2x2":              "B36/S125",
		"drylife":          "B37/S23",
		"eightlife":        "B3/S238",
		"pedestrianlife":   "B38/S23",
		"honeylife":        "B38/S238",
		"tlife":            "B3/S2-i34q",
		"leaplife":         "B2n3/S23-q",
		"longlife":         "B345/S5",
		"serviettes":       "B234/S", "persianrug": "B234/S",
		"justfriends": "B2-a/S12",
		"antilife":    "B0123478/S01234678",
	}[squeezed]
	return counts, ok
}

// twoStateForm returns the plain rule that a Generations rule of two states is. A
// hexagonal MAP has none, since Generations orders its cells differently.
func twoStateForm(body string) (plain string, ok bool) {
	for _, pattern := range []string{`(.*[/_s].*)[/_][cg]?2([vh]?)`, `g2/?(b.*)()`, `(map(?:.{6}|.{86})(?:==)?)/2()`} {
		parts := whole(pattern).FindStringSubmatch(body)
		if parts != nil && !matches(`map.{22}(==)?`, parts[1]) {
			return parts[1] + parts[2], true
		}
	}
	return "", false
}

// familyOf names the family of a rule that did not parse, or returns "".
func familyOf(body string) string {
	const (
		counts = `(\d[-a-z]*)*`
		hex    = `(\d(-?[omp]+)?)*`
	)
	families := []struct{ name, pattern string }{
		{"Generations", `[bs]?` + counts + `[/_][bs]?` + counts + `[vh]?[/_][cg]?\d+[vh]?`},
		{"Generations", `g\d+/?b` + counts + `/?s` + counts + `[vh]?|b\d*s\d*/[cg]\d+|brian'?sbrain|starwars`},
		{"Generations", `map(.{6}|.{22}|.{86})(==)?/\d+`},
		{"Larger than Life", `r\d+,c\d+,.*|(g\d+)?r\d+b[\dt]+s[\dt]+|\d+(,\d+){4}`},
		{"one-dimensional Wolfram", `w\d+`},
		{"Margolus", `m(s,d)?\d+([,;]\d+){15}`},
		{"triangular", `b[\dxyz]*/?s[\dxyz]*l[evio]?`},
		{"non-totalistic hexagonal", `b` + hex + `/?s` + hex + `h`},
		{"BSFKL", `b\d*/?s\d*/?f\d*/?k\d*/?l\d*`},
		{"three-dimensional", `3d[\d.,]*/.*`},
		{"Investigator", `.+investigator`},
		{"alternating", `b.*\|b.*`},
		{"von Neumann's 29-state and related", `jvn29|nobili32|hutton32`},
	}
	body = strings.ReplaceAll(strings.ToLower(body), " ", "")
	if matches(`b\d*/?s\d*h`, body) {
		return "" // a plain hexagonal rule with a count too high
	}
	for _, family := range families {
		if matches(family.pattern, body) {
			return family.name
		}
	}
	return ""
}

// isName tells the name of a rule table, such as WireWorld or Banks-I, from a
// misspelt rule.
func isName(body string) bool {
	return !strings.HasPrefix(body, mapPrefix) && !strings.Contains(body, "/") &&
		matches(`[a-z].*`, body) && !matches(`[bs][bs_ ]*\d.*`, body)
}

func matches(pattern, text string) bool { return whole(pattern).MatchString(text) }

// whole compiles its pattern on each call: only failed parses come here.
func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`) }
