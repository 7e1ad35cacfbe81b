package catalog

import (
	"cmp"
	"slices"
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

// Search returns the entries that mention every word of text in a name, or in
// their kind, rule, discoverer, year or description. They are ordered as by [All].
func Search(text string) []Entry {
	words := strings.Fields(text)
	return matching(func(r *record) bool {
		about := strings.ToLower(strings.Join([]string{r.kind, r.rule, r.author, r.description}, "\n"))
		names := fold(strings.Join(r.names(), "\n"))
		return !slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(names, fold(word)) && !strings.Contains(about, strings.ToLower(word))
		})
	})
}

// Suggest returns up to five names or aliases close to a mistyped name, nearest first.
func Suggest(name string) []string {
	const most = 5
	type candidate struct {
		name     string
		distance int
	}
	typed := fold(trimExtension(name))
	var near []candidate
	for r := range records {
		best := candidate{distance: -1}
		for _, known := range append([]string{r.name}, r.aliasList()...) {
			if d, ok := distance(typed, fold(known)); ok && (best.distance < 0 || d < best.distance) {
				best = candidate{known, d}
			}
		}
		if best.distance >= 0 {
			near = append(near, best)
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	var names []string
	for _, c := range near[:min(most, len(near))] {
		names = append(names, c.name)
	}
	return names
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
