package catalog

import (
	_ "embed"
	"strings"
	"unicode"

	"github.com/life/life/hashlife/apgcode"
)

//go:generate go run ./internal/lexicon /usr/share/golly/Help/Lexicon lexicon.tsv

//go:embed lexicon.tsv
var lexicon string

// inLexicon returns an entry for an object of Life that has a name but no file.
func inLexicon(code string) (Entry, bool) {
	_, rest, found := strings.Cut(lexicon, "\n"+code+"\t")
	if !found {
		return Entry{}, false
	}
	title := rest[:strings.IndexAny(rest, "\r\n")]
	parts := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(title, "'", "")), parts)
	kind := map[string]Kind{"xs": StillLife, "xp": Oscillator, "xq": Spaceship}[code[:2]]
	return Entry{
		Name: strings.Join(words, "-"), Title: title, Kind: kind, Period: apgcode.Period(code),
		Description: "Named in the Life Lexicon.", apgcode: code,
	}, true
}
