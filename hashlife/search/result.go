// Package search runs random soups in bulk and counts what they leave, with Catagolue's
// seeds, symmetries and apgcodes. A soup is counted only once its fate is proved.
//
// A [Result] with a rule, a symmetry and a root is a search that has counted nothing yet.
// [Result.Run] adds soups to it, [Result.Merge] adds what was counted elsewhere, and
// encoding/json stores and reads it. It depends only on which soups were counted.
package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// A Result is the census of some soups. The caller sets Rule, Symmetry and Root before the first
// soup; the rest is for reading, but for the names of the objects. It is not safe for concurrent use.
type Result struct {
	Rule     rule.Rule
	Symmetry Symmetry
	Root     string // with an index after it, a soup's seed

	Ranges    []Range  // the soups that have been run, rising, with gaps between them
	Objects   []Object // commonest first, then by apgcode
	Longest   []Lived  // the ten that took longest to settle, longest first; the earlier first in a tie
	Unsettled []Index  // those that could not be counted, rising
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
func (r *Result) Seed(i Index) string { return string(r.appendSeed(nil, i)) }

func (r *Result) appendSeed(seed []byte, i Index) []byte {
	return strconv.AppendInt(append(seed, r.Root...), int64(i), 10)
}

// Soups returns how many soups have been run, the unsettled too.
func (r *Result) Soups() (n int64) {
	for _, done := range r.Ranges {
		n += int64(done.End - done.First)
	}
	return n
}

// Missing returns the parts of a range that have not been run, rising, or nil.
func (r *Result) Missing(wanted Range) (missing []Range) {
	for _, done := range r.Ranges {
		if end := min(done.First, wanted.End); wanted.First < end {
			missing = append(missing, Range{wanted.First, end})
		}
		wanted.First = max(wanted.First, done.End)
	}
	if wanted.First < wanted.End {
		missing = append(missing, wanted)
	}
	return missing
}

// Merge adds other to r. If they are of different searches or share a soup, it fails and changes nothing.
func (r *Result) Merge(other *Result) error {
	switch {
	case other.Rule != r.Rule:
		return fmt.Errorf("its rule is %v, not %v", other.Rule, r.Rule)
	case other.Symmetry != r.Symmetry:
		return fmt.Errorf("its symmetry is %v, not %v", other.Symmetry, r.Symmetry)
	case other.Root != r.Root:
		return fmt.Errorf("its seed is %q, not %q", other.Root, r.Root)
	}
	for _, more := range other.Ranges {
		if missing := r.Missing(more); len(missing) == 0 || missing[0].First != more.First {
			return fmt.Errorf("soup %d would be counted twice", more.First)
		} else if missing[0] != more {
			return fmt.Errorf("soup %d would be counted twice", missing[0].End)
		}
	}
	t := newTally(r)
	for _, o := range other.Objects {
		own := t.add(o.Apgcode, o.Count, o.Samples...)
		own.Name = cmp.Or(own.Name, o.Name)
	}
	r.Ranges, r.Longest, r.Unsettled = append(r.Ranges, other.Ranges...), append(r.Longest, other.Longest...), append(r.Unsettled, other.Unsettled...)
	t.tidy()
	return nil
}

// A tally adds to a result, which is in order again after tidy.
type tally struct {
	*Result
	places map[string]int // in Objects, by apgcode
}

func newTally(r *Result) *tally {
	t := &tally{r, map[string]int{}}
	t.tidy()
	return t
}

func (t *tally) add(apgcode string, count int64, samples ...Index) *Object {
	i, known := t.places[apgcode]
	if !known {
		i, t.places[apgcode] = len(t.Objects), len(t.Objects)
		t.Objects = append(t.Objects, Object{Apgcode: apgcode})
	}
	o := &t.Objects[i]
	o.Count += count
	for _, sample := range samples {
		if len(o.Samples) < kept || sample < o.Samples[kept-1] {
			at, _ := slices.BinarySearch(o.Samples, sample)
			o.Samples = slices.Insert(o.Samples[:min(len(o.Samples), kept-1)], at, sample)
		}
	}
	return o
}

func (t *tally) tidy() {
	slices.SortFunc(t.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Apgcode, b.Apgcode))
	})
	for i, o := range t.Objects {
		t.places[o.Apgcode] = i
	}
	slices.Sort(t.Unsettled)
	t.rank()
	slices.SortFunc(t.Ranges, func(a, b Range) int { return cmp.Compare(a.First, b.First) })
	joined := t.Ranges[:0]
	for _, next := range t.Ranges {
		if last := len(joined) - 1; last >= 0 && joined[last].End == next.First {
			joined[last].End = next.End
		} else {
			joined = append(joined, next)
		}
	}
	t.Ranges = joined
}

func (t *tally) rank() {
	slices.SortFunc(t.Longest, longerFirst)
	t.Longest = t.Longest[:min(len(t.Longest), kept)]
}

// ranks reports whether a soup would be among the longest-lived so far.
func (t *tally) ranks(l Lived) bool {
	return len(t.Longest) < kept || longerFirst(l, t.Longest[kept-1]) < 0
}

func longerFirst(a, b Lived) int {
	return cmp.Or(cmp.Compare(b.Lifespan, a.Lifespan), cmp.Compare(a.Soup, b.Soup))
}
