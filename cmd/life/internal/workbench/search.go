package workbench

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xrash/smetrics"

	"github.com/life/life/catalog"
)

var periodInSearch = regexp.MustCompile(`\b(?:period[ -]*|p)(\d+)\b`)

// Search lists the entries that fit every word of a text, the best first. A word may be
// a plural or have a slip in it, and "period 30" or "p30" asks for that period.
func Search(text string) []catalog.Entry {
	text = strings.ToLower(strings.TrimSpace(text))
	exact, _ := catalog.Lookup(text)
	found, words := catalog.All(), text
	keep := func(fits func(catalog.Entry) bool) {
		found = slices.DeleteFunc(found, func(e catalog.Entry) bool { return e.Name != exact.Name && !fits(e) })
	}
	if period := periodInSearch.FindStringSubmatch(text); period != nil {
		words = strings.Replace(text, period[0], " ", 1)
		keep(func(e catalog.Entry) bool { return strconv.Itoa(e.Period) == period[1] })
	}
	// Names may be split in any way, so only the two words of this kind need joining.
	words = strings.NewReplacer("still lifes", "still-lifes", "still lives", "still-lifes").Replace(words)
	for word := range strings.FieldsSeq(words) {
		keep(fitting(word))
	}
	kind, notKind := catalog.ParseKind(text)
	rank := func(e catalog.Entry) int {
		return slices.Index([]bool{e.Name == exact.Name, strings.Contains(strings.ToLower(e.Title), text), notKind == nil && e.Kind == kind, true}, true)
	}
	slices.SortStableFunc(found, func(x, y catalog.Entry) int { return cmp.Compare(rank(x), rank(y)) })
	return found
}

// fitting returns the test for one word of a search. The plural of a kind means just that kind.
func fitting(word string) func(catalog.Entry) bool {
	singular, plural := strings.CutSuffix(word, "s")
	if kind, err := catalog.ParseKind(word); err == nil && plural {
		return func(e catalog.Entry) bool { return e.Kind == kind }
	}
	found := catalog.Search(word)
	if _, named := catalog.Lookup(singular); plural && (named || len(found) == 0) {
		found = catalog.Search(singular)
	}
	if len(found) > 0 {
		return func(e catalog.Entry) bool {
			return slices.ContainsFunc(found, func(f catalog.Entry) bool { return f.Name == e.Name })
		}
	}
	return func(e catalog.Entry) bool {
		known := strings.Fields(strings.ToLower(strings.Join([]string{e.Name, e.Title, e.Kind.String(), e.Discoverer}, " ")))
		return slices.ContainsFunc(known, func(k string) bool { return slipped(word, k) || slipped(singular, k) })
	}
}

// slipped reports whether typed could be a known word with a slip, or two if it is long.
func slipped(typed, known string) bool {
	const lettersPerSlip, mostSlips = 4, 2
	return smetrics.WagnerFischer(typed, known, 1, 1, 1) <= min(len(typed)/lettersPerSlip, mostSlips)
}
