package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"

	"github.com/life/life/formats"
)

// Lookup finds an entry by its name, title or an alias. It forgives case, spaces,
// hyphens, underscores, apostrophes and the extension of a pattern file.
func Lookup(name string) (Entry, bool) {
	want := fold(trimExtension(name))
	for r := range records {
		if slices.ContainsFunc(r.names(), func(known string) bool { return fold(known) == want }) {
			return r.entry(), true
		}
	}
	return Entry{}, false
}

// Search returns the entries that mention every word of a text in a name, or in their kind, rule,
// discoverer, year or description, the best first and otherwise as by [All]. A word may be
// a plural or have a slip in it, and "period 30" or "p30" asks for that period.
func Search(text string) []Entry {
	text = strings.ToLower(strings.TrimSpace(text))
	exact, _ := Lookup(text)
	found, words := All(), text
	keep := func(fits func(Entry) bool) {
		found = slices.DeleteFunc(found, func(e Entry) bool { return e.Name != exact.Name && !fits(e) })
	}
	if period := regexp.MustCompile(`\b(?:period[ -]*|p)(\d+)\b`).FindStringSubmatch(text); period != nil {
		words = strings.Replace(text, period[0], " ", 1)
		keep(func(e Entry) bool { return strconv.Itoa(e.Period) == period[1] })
	}
	// Names may be split in any way, so only the two words of this kind need joining.
	words = strings.NewReplacer("still lifes", "still-lifes", "still lives", "still-lifes").Replace(words)
	for word := range strings.FieldsSeq(words) {
		keep(fitting(word))
	}
	kind, notKind := ParseKind(text)
	rank := func(e Entry) int {
		return slices.Index([]bool{e.Name == exact.Name, strings.Contains(strings.ToLower(e.Title), text), notKind == nil && e.Kind == kind, true}, true)
	}
	slices.SortStableFunc(found, func(x, y Entry) int { return cmp.Compare(rank(x), rank(y)) })
	return found
}

// fitting returns the test for one word of a search. The plural of a kind means just that kind.
func fitting(word string) func(Entry) bool {
	singular, plural := strings.CutSuffix(word, "s")
	if kind, err := ParseKind(word); err == nil && plural {
		return func(e Entry) bool { return e.Kind == kind }
	}
	found := mentioning(word)
	if _, named := Lookup(singular); plural && (named || len(found) == 0) {
		found = mentioning(singular)
	}
	if len(found) > 0 {
		return func(e Entry) bool {
			return slices.ContainsFunc(found, func(f Entry) bool { return f.Name == e.Name })
		}
	}
	return func(e Entry) bool {
		known := strings.Fields(strings.ToLower(strings.Join([]string{e.Name, e.Title, e.Kind.String(), e.Discoverer}, " ")))
		return slices.ContainsFunc(known, func(k string) bool { return slipped(word, k) || slipped(singular, k) })
	}
}

// slipped reports whether typed could be a known word with a slip, or two if it is long.
func slipped(typed, known string) bool {
	const lettersPerSlip, mostSlips = 4, 2
	return smetrics.WagnerFischer(typed, known, 1, 1, 1) <= min(len(typed)/lettersPerSlip, mostSlips)
}

func mentioning(word string) []Entry {
	return matching(func(r *record) bool {
		about := strings.ToLower(strings.Join([]string{r.kind, r.rule, r.author, r.description}, "\n"))
		return strings.Contains(fold(strings.Join(r.names(), "\n")), fold(word)) || strings.Contains(about, word)
	})
}

// Suggest returns up to five names or aliases close to a mistyped name, nearest first.
func Suggest(name string) []string {
	const most = 5
	var near []string
	edits := map[string]int{}
	nearestFirst := func(a, b string) int { return cmp.Compare(edits[a], edits[b]) }
	typed := fold(trimExtension(name))
	for r := range records {
		var own []string
		for _, known := range append([]string{r.name}, r.aliasList()...) {
			if d, ok := distance(typed, fold(known)); ok {
				own, edits[known] = append(own, known), d
			}
		}
		if len(own) > 0 {
			near = append(near, slices.MinFunc(own, nearestFirst))
		}
	}
	slices.SortStableFunc(near, nearestFirst)
	return near[:min(most, len(near))]
}

// distance counts the edits from typed to known, and reports whether the one is
// plausibly meant for the other: a few slips away, or a part of it.
func distance(typed, known string) (edits int, plausible bool) {
	const shortestPart = 4
	edits = smetrics.WagnerFischer(typed, known, 1, 1, 1)
	contains := min(len(typed), len(known)) >= shortestPart &&
		(strings.Contains(known, typed) || strings.HasPrefix(typed, known))
	return edits, edits <= (len(typed)+2)/3 || contains
}

// fold drops the differences between spellings of a name that a lookup forgives.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '-', '_', '\'', '’':
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func trimExtension(name string) string {
	if _, ok := formats.FormatOf(name); !ok {
		return name
	}
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	return name[:strings.LastIndex(name, ".")]
}
