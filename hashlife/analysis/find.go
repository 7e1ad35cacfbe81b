package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// FindOptions tune [Find] and [Replace]. The zero value only counts.
type FindOptions struct {
	Exact bool  // look only for the orientation and phase given
	Over  int64 // search so many further generations too; an error for Replace
	Max   int   // the most matches to list; Replace changes them all
}

// Found is the outcome of [Find].
type Found struct {
	Count   *big.Int // of all matches, in all generations searched
	Matches []Match  // the first of them: by generation, then in reading order
}

// A Match is what was sought, advanced by Phase generations, then turned.
type Match struct {
	Corner      hashlife.Point // of the matched cells' box
	Orientation hashlife.Orientation
	Phase       int64
	Generation  *big.Int // in which it was found: the pattern's own, or with Over a later one
}

// Find says where what occurs in p: where its live cells are live, and all other
// cells that touch them are dead. It looks for each orientation that p's rule respects
// and, if what repeats under that rule within 2,048 generations, each phase. The same
// cells count once in a generation, under the first orientation that fits.
//
// It costs one [hashlife.Pattern.Match] for each distinct form. Species and marks are ignored.
// It fails under any other rule of more states, on a grid with twisted edges, and if the
// patterns belong to different Universes.
func Find(ctx context.Context, what, p *hashlife.Pattern, o FindOptions) (_ Found, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	live := func(p pattern) pattern { return c.liveCells(c.unmarked(p)) }
	forms, found := c.formsOf(c.under(live(p), what), o.Exact), Found{new(big.Int), []Match{}}
	for n := int64(0); ; n, p = n+1, c.advance(p, 1) {
		earlier := len(found.Matches)
		for f, corners := range c.cornersIn(live(p), forms) {
			found.Count.Add(found.Count, corners.Population())
			found.Matches = c.listMatches(found.Matches, earlier, o.Max, f, corners)
		}
		if n >= o.Over {
			return found, nil
		}
	}
}

// listMatches merges the corners of a form into matches[earlier:], up to most in all.
func (c *calc) listMatches(matches []Match, earlier, most int, f form, corners pattern) []Match {
	room := num.AtMost(corners.Population(), int64(most-earlier))
	if room <= 0 {
		return matches
	}
	matchBytes := 400 + int64(extent(corners).BitLen()+corners.Generation().BitLen())/2
	check(c.lists.set(corners, matchBytes*(int64(len(matches))+room)))
	for corner := range pointsOf(corners) {
		matches = append(matches, Match{hashlife.Point(corner), f.orientation, f.phase, corners.Generation()})
		if room--; room == 0 {
			break
		}
	}
	slices.SortStableFunc(matches[earlier:], func(a, b Match) int { return readingOrder(a.Corner, b.Corner) })
	return matches[:min(len(matches), most)]
}

func readingOrder(a, b hashlife.Point) int { return cmp.Or(a.Y.Cmp(b.Y), a.X.Cmp(b.X)) }

// pointsOf is cellsOf for cells at any distance.
func pointsOf(p pattern) iter.Seq[geom.Point] {
	return func(yield func(geom.Point) bool) {
		for run := range p.Runs() {
			for i := range run.Length {
				if !yield(geom.Pt(run.X+i, run.Y).Add(geom.Point(*cmp.Or(run.Origin, new(hashlife.Point))))) {
					return
				}
			}
		}
	}
}

// Replace returns p without the matches that [Find] finds in it, and their number.
// Unless with is nil, it takes the place of each: advanced and turned as the match
// is, and lying to the match as it lies to what. Its cells are of the first species,
// and may end up beyond the walls of a grid. It fails where Find does.
func Replace(ctx context.Context, what, with, p *hashlife.Pattern, o FindOptions) (_ *hashlife.Pattern, count *big.Int, err error) {
	if o.Over > 0 {
		return nil, nil, errors.New("only one generation can be changed")
	}
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	live := c.liveCells(c.unmarked(p))
	added, count := blank(p), new(big.Int)
	for f, corners := range c.cornersIn(live, c.formsOf(c.under(live, what), o.Exact)) {
		count.Add(count, corners.Population())
		toCorner := geom.Point{}.Sub(bounds(f.cells).Corner())
		p = must(c.editing(p).Minus(c.stamp(corners, moved(f.cells, toCorner))))
		if with != nil {
			phase := c.advance(c.under(live, with).WithGeneration(what.Generation()), f.phase)
			added = c.union(added, c.stamp(corners, moved(c.turned(phase, f.orientation), toCorner)))
		}
	}
	return c.union(p, added), count, nil
}

// stamp returns a copy of shape moved to each cell of places. That is also a copy
// of places for each cell of shape, so it goes by whichever has fewer.
func (c *calc) stamp(places, shape pattern) pattern {
	corner := bounds(shape).Corner()
	few, many := moved(places, corner), moved(shape, geom.Point{}.Sub(corner)).WithRule(places.Rule())
	if num.Less(shape.Population(), places.Population()) {
		few, many = shape, places
	}
	all := blank(places)
	for by := range pointsOf(few) {
		all = c.union(all, c.slide(many, by))
	}
	return all
}

// A form is one phase of a pattern, turned about the cell 0,0.
type form struct {
	cells       pattern
	orientation hashlife.Orientation
	phase       int64
	inCycle     bool
}

// formsOf returns the forms of p that differ.
func (c *calc) formsOf(p pattern, exact bool) (forms []form) {
	must(c.editing(blank(p)).Match(p)) // which refuses what it cannot find, before that is run
	if exact {
		return []form{{cells: p}}
	}
	phases := []pattern{p}
	y, inCycle := c.ownCycle(p)
	for int64(len(phases)) < y.period {
		phases = append(phases, c.advance(phases[len(phases)-1], 1))
	}
	seen := map[uint64][]pattern{}
	for _, o := range orientationsOf(p.Rule()) {
		for phase, cells := range phases {
			cells = c.turned(cells, o)
			key := cells.Fingerprint()
			if !slices.ContainsFunc(seen[key], func(q pattern) bool { _, same := cells.Repeats(q); return same }) {
				seen[key], forms = append(seen[key], cells), append(forms, form{cells, o, int64(phase), inCycle})
			}
		}
	}
	return forms
}

// cornersIn yields each form that occurs in p, with a cell at the corner of each copy.
func (c *calc) cornersIn(p pattern, forms []form) iter.Seq2[form, pattern] {
	return func(yield func(form, pattern) bool) {
		field := c.withSurroundings(p, forms)
		for _, f := range forms {
			if f.inCycle && p.Rule().Alternates() && isOdd(f.cells) != isOdd(p) {
				continue // against the other background, those cells are something else
			}
			corners, _, err := c.editing(must(c.editing(field).Match(f.cells))).Clip()
			if check(err); !corners.Empty() && !yield(f, corners) {
				return
			}
		}
	}
}

// withSurroundings adds to p what is seen across the edges of its torus.
func (c *calc) withSurroundings(p pattern, forms []form) pattern {
	grid := p.Rule().Grid()
	if !bounded(p) || walled(p) {
		return p
	}
	if grid.Topology != rule.Torus {
		check(fmt.Errorf("cannot find a pattern across the twisted edges of %s", p.Rule()))
	}
	for _, f := range forms {
		size := bounds(f.cells).Size().Cell()
		if grid.Width > 0 && size.X >= grid.Width || grid.Height > 0 && size.Y >= grid.Height {
			check(fmt.Errorf("the pattern to find reaches all round the grid of %s", p.Rule()))
		}
	}
	field := p
	for _, image := range surfaceOf(p).Images {
		field = c.union(field, moved(p, image.Shift.Point()))
	}
	return field
}
