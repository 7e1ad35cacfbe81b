// Package search runs random soups in bulk and counts what they leave, with Catagolue's
// seeds, symmetries and apgcodes. A soup is counted only once what becomes of it is proved.
//
// A [Result] with a rule, a recipe and a root is a search that has counted nothing yet.
// [Result.Run] adds soups to it, [Result.Merge] adds what was counted elsewhere, and
// encoding/json stores and reads it. It depends only on which soups were counted.
// A [Tally] does the same within a memory budget, for results that are large or in many parts.
package search

import (
	"bytes"
	"context"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/life/life/hashlife/rule"
)

// An Index numbers a soup within a search.
type Index int64

// MaxIndex is the highest End of a [Range]. Many readers of JSON hold no larger integer exactly.
const MaxIndex Index = 1 << 53

// A Range is the soups from First up to but not including End.
type Range struct{ First, End Index }

// kept is how many samples an object has, and how many long-lived soups a result.
const kept = 10

// A Result is the census of some soups. The caller sets Rule, Recipe and Root before the first
// soup; the rest is for reading, but for the names of the objects. It is not safe for concurrent use.
type Result struct {
	Rule   rule.Rule
	Recipe Recipe
	Root   string // with an index after it, a soup's seed

	Ranges    []Range  // the soups that have been run, rising, with gaps between them
	Objects   []Object // commonest first, then by apgcode
	Longest   []Lived  // the ten that took longest to settle, longest first; the earlier first in a tie
	Unsettled []Index  // those that could not be counted, rising; see [Result.Reason]

	reasons []Reason // one for each of Unsettled
}

// An Object is all the copies of a still life, oscillator, spaceship, gun or puffer.
type Object struct {
	Apgcode string
	Name    string // for people; empty unless the caller fills it in, and then stored and merged
	Count   int64
	Samples []Index // the first ten soups that have one
}

// Lived is how long a soup took to settle: the Lifespan of its [analysis.Ash]. One that grows for ever has none.
type Lived struct {
	Soup     Index
	Lifespan int64
}

// Seed returns the seed of a soup.
func (r *Result) Seed(i Index) string { return r.Root + strconv.FormatInt(int64(i), 10) }

// Soups returns how many soups have been run, the unsettled too.
func (r *Result) Soups() (n int64) {
	for _, done := range r.Ranges {
		n += int64(done.End - done.First)
	}
	return n
}

// rangeAfter returns the place in Ranges of the first that has soup i or a later one.
func (r *Result) rangeAfter(i Index) int {
	return sort.Search(len(r.Ranges), func(n int) bool { return r.Ranges[n].End > i })
}

// Missing returns the parts of a range that have not been run, rising, or nil.
func (r *Result) Missing(wanted Range) (missing []Range) {
	for _, done := range r.Ranges[r.rangeAfter(wanted.First):] {
		if done.First >= wanted.End {
			break
		} else if wanted.First < done.First {
			missing = append(missing, Range{wanted.First, done.First})
		}
		wanted.First = done.End
	}
	if wanted.First < wanted.End {
		missing = append(missing, wanted)
	}
	return missing
}

// Run is [Tally.Run] on r. The budget does not cover r itself.
func (r *Result) Run(ctx context.Context, soups Range, o Options) error {
	t, own := NewTally(r), o
	own.Progress = func() { // which comes before each Save
		*r = t.unpack()
		if o.Progress != nil {
			o.Progress()
		}
	}
	err := t.Run(ctx, soups, own)
	*r = t.unpack()
	return err
}

// Merge adds other to r. If they are of different searches or share a soup, it fails and changes nothing.
func (r *Result) Merge(other *Result) error {
	t := NewTally(r)
	err := t.Merge(NewTally(other))
	if err == nil {
		*r = t.unpack()
	}
	return err
}

// MarshalJSON returns r as the result file that docs/search.md defines. It fails if Root is not UTF-8.
func (r Result) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := r.write(&text, slices.Values(r.Objects), func(o Object) string { return o.Name })
	return text.Bytes(), err
}

// UnmarshalJSON is [ReadTally] with no budget. If it fails, it leaves r as it was.
func (r *Result) UnmarshalJSON(text []byte) error {
	t, err := ReadTally(context.Background(), bytes.NewReader(text), math.MaxInt64)
	if err == nil {
		*r = t.unpack()
	}
	return err
}
