// Package catalog holds well-known Life patterns, compiled into the program.
//
// Each is an ordinary RLE file in the patterns folder, whose comment lines give
// its [Entry]. Nothing is read until the first call, which indexes those lines.
// The file lexicon.tsv adds the names of more objects, by apgcode. Every function is safe for concurrent use.
//
// Cells, names and attributions come from the Life Lexicon (copyright Stephen A.
// Silver, updated by Dave Greene and David Bell, CC BY-SA 3.0), Golly's pattern
// collection, and LifeWiki and its contributors. The full credits are in
// docs/catalog.md.
package catalog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Entry describes one pattern of the catalog.
type Entry struct {
	Name        string // such as "gosper-glider-gun"
	Title       string // such as "Gosper glider gun"
	Aliases     []string
	Kind        Kind
	Rule        rule.Rule
	Discoverer  string // empty if unknown
	Year        int    // 0 if unknown
	Period      int    // 0 if it has none
	Description string

	apgcode string // only if it has no file
}

// All returns every entry, ordered by kind and then by name.
func All() []Entry {
	return matching(func(*record) bool { return true })
}

// matching returns the entries that keep accepts, in the order of All.
func matching(keep func(*record) bool) []Entry {
	var entries []Entry
	for r := range records {
		if keep(r) {
			entries = append(entries, r.entry())
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	})
	return entries
}

// Load builds the pattern in u, at generation 0 with its box's corner at (0,0).
func (e Entry) Load(u *hashlife.Universe) (*formats.Document, error) {
	return e.LoadWithRule(u, e.Rule)
}

// LoadWithRule is Load under another rule. If its bounded grid would cut the pattern,
// that is centred, and one that is too large is an error that wraps [hashlife.ErrOffGrid].
func (e Entry) LoadWithRule(u *hashlife.Universe, r rule.Rule) (*formats.Document, error) {
	return e.Decode(context.Background(), u, formats.Decoder{Rule: &r})
}

// Decode is Load with the options of a Decoder.
func (e Entry) Decode(ctx context.Context, u *hashlife.Universe, decoder formats.Decoder) (*formats.Document, error) {
	text, err := files.ReadFile(folder + "/" + e.Name + extension)
	if e.apgcode != "" {
		text = []byte(e.apgcode)
	} else if err != nil {
		return nil, fmt.Errorf("the catalog has no pattern named %q", e.Name)
	}
	decoder.Name = e.Name
	doc, err := decoder.Read(ctx, u, bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	// The other comments only feed the index, and would go stale as the pattern evolves.
	doc.Comments = []string{e.Description}
	return doc, nil
}
