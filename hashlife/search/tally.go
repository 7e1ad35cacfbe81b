package search

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sort"
)

// A Tally is a [Result] whose objects are packed, in about 30 bytes each besides
// their apgcodes. It is not safe for concurrent use.
type Tally struct {
	summary  Result // with no Objects
	unsorted bool   // whether its Unsettled may be out of order
	objects  objectTable
}

// NewTally returns a Tally that holds a copy of r.
func NewTally(r *Result) *Tally {
	t := &Tally{summary: Result{Rule: r.Rule, Recipe: r.Recipe, Root: r.Root}}
	t.add(r, slices.Values(r.Objects))
	return t
}

// Summary returns the result less its Objects. It is only for reading, until t changes.
func (t *Tally) Summary() *Result {
	if t.unsorted {
		sort.Sort(bySoup{&t.summary})
		t.unsorted = false
	}
	return &t.summary
}

// Kinds returns the number of distinct objects.
func (t *Tally) Kinds() int { return t.objects.kinds }

// Objects yields them commonest first, then by apgcode. Meanwhile t must not change.
func (t *Tally) Objects() iter.Seq[Object] { return t.objects.sorted }

func (t *Tally) unpack() Result {
	r := *t.Summary()
	r.Ranges, r.Longest, r.Unsettled = slices.Clone(r.Ranges), slices.Clone(r.Longest), slices.Clone(r.Unsettled)
	r.Objects, r.reasons = slices.Collect(t.Objects()), slices.Clone(r.reasons)
	return r
}

// Merge moves all that other holds into t, at a cost that depends on other alone. If they
// are of different searches or share a soup, it fails and changes nothing.
func (t *Tally) Merge(other *Tally) error {
	r, more := &t.summary, &other.summary
	switch {
	case more.Rule != r.Rule:
		return fmt.Errorf("its rule is %v, not %v", more.Rule, r.Rule)
	case more.Recipe != r.Recipe:
		return fmt.Errorf("its symmetry is %v, not %v", more.Recipe, r.Recipe)
	case more.Root != r.Root:
		return fmt.Errorf("its seed is %q, not %q", more.Root, r.Root)
	}
	for _, soups := range more.Ranges {
		if n := r.rangeAfter(soups.First); n < len(r.Ranges) && r.Ranges[n].First < soups.End {
			return fmt.Errorf("soup %d would be counted twice", max(soups.First, r.Ranges[n].First))
		}
	}
	if other.Kinds() > t.Kinds() { // fewer to move
		t.objects, other.objects = other.objects, t.objects
	}
	t.add(more, other.objects.drain)
	more.Ranges, more.Longest, more.Unsettled, more.reasons = nil, nil, nil, nil
	return nil
}

func (t *Tally) add(more *Result, objects iter.Seq[Object]) {
	for o := range objects {
		t.objects.add(o)
	}
	for _, soups := range more.Ranges {
		t.addRange(soups)
	}
	for n, i := range more.Unsettled {
		t.addUnsettled(i, more.reasonAt(n))
	}
	t.summary.Longest = longest(append(t.summary.Longest, more.Longest...))
}

// addRange notes soups that t lacked, and joins them to the ranges that they touch.
func (t *Tally) addRange(soups Range) {
	ranges, from := t.summary.Ranges, t.summary.rangeAfter(soups.First)
	to := from
	if from > 0 && ranges[from-1].End == soups.First {
		soups.First, from = ranges[from-1].First, from-1
	}
	if to < len(ranges) && ranges[to].First == soups.End {
		soups.End, to = ranges[to].End, to+1
	}
	t.summary.Ranges = slices.Replace(ranges, from, to, soups)
}

func (t *Tally) addUnsettled(i Index, why Reason) {
	all := t.summary.Unsettled
	t.unsorted = t.unsorted || len(all) > 0 && i < all[len(all)-1]
	t.summary.Unsettled, t.summary.reasons = append(all, i), append(t.summary.reasons, why)
}

// longest sorts soups, and returns those that a result keeps.
func longest(soups []Lived) []Lived {
	slices.SortFunc(soups, longerFirst)
	return soups[:min(len(soups), kept)]
}

func longerFirst(a, b Lived) int {
	return cmp.Or(cmp.Compare(b.Lifespan, a.Lifespan), cmp.Compare(a.Soup, b.Soup))
}
