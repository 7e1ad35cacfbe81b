package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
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
// It costs one [hashlife.Pattern.MatchEach] for every sixteen distinct forms. Species and marks are ignored.
// It fails under any other rule of more states or of triangular cells, on a grid with twisted edges, and if the
// patterns belong to different Universes.
func Find(ctx context.Context, what, p *hashlife.Pattern, o FindOptions) (Found, error) {
	return algebra.Do(ctx, func(ops *algebra.Ops) (Found, error) {
		live := func(p pattern) pattern { return ops.LiveCells(ops.Unmarked(p)) }
		forms, found := formsOf(ops, under(ops, live(p), what), o.Exact), Found{new(big.Int), []Match{}}
		for _, p := range ops.Generations(p, min(max(o.Over, 0), math.MaxInt64-1)+1, 1) {
			earlier := len(found.Matches)
			for f, corners := range cornersIn(ops, live(p), forms) {
				found.Count.Add(found.Count, corners.Population())
				found.Matches = listMatches(ops, found.Matches, earlier, o.Max, f, corners)
			}
		}
		return found, nil
	})
}

// listMatches merges the corners of a form into matches[earlier:], up to most in all.
func listMatches(ops *algebra.Ops, matches []Match, earlier, most int, f form, corners pattern) []Match {
	room := num.AtMost(corners.Population(), int64(most-earlier))
	matchBytes := 400 + int64(algebra.Extent(corners).BitLen()+corners.Generation().BitLen())/2
	if room <= 0 || !ops.Claim(algebra.Lists, corners, matchBytes*(int64(len(matches))+room)) {
		return matches
	}
	for corner := range corners.Cells() {
		matches = append(matches, Match{corner, f.orientation, f.phase, corners.Generation()})
		room--
		if room == 0 {
			break
		}
	}
	slices.SortStableFunc(matches[earlier:], func(a, b Match) int { return readingOrder(a.Corner, b.Corner) })
	return matches[:min(len(matches), most)]
}

func readingOrder(a, b hashlife.Point) int { return cmp.Or(a.Y.Cmp(b.Y), a.X.Cmp(b.X)) }

// Replace returns p without the matches that [Find] finds in it, and their number.
// Unless with is nil, it takes the place of each: advanced and turned as the match
// is, and lying to the match as it lies to what. Its cells are of the first species,
// and may end up beyond the walls of a grid. It fails where Find does.
func Replace(ctx context.Context, what, with, p *hashlife.Pattern, o FindOptions) (_ *hashlife.Pattern, count *big.Int, err error) {
	if o.Over > 0 {
		return nil, nil, errors.New("only one generation can be changed")
	}
	count = new(big.Int)
	p, err = algebra.Do(ctx, func(ops *algebra.Ops) (pattern, error) {
		live := ops.LiveCells(ops.Unmarked(p))
		added := algebra.Blank(p)
		for f, corners := range cornersIn(ops, live, formsOf(ops, under(ops, live, what), o.Exact)) {
			count.Add(count, corners.Population())
			toCorner := geom.Point{}.Sub(algebra.Bounds(f.cells).Corner())
			p = ops.Minus(p, stamp(ops, corners, algebra.Moved(f.cells, toCorner)))
			if with != nil {
				phase := ops.Advance(under(ops, live, with).WithGeneration(what.Generation()), f.phase)
				added = ops.Union(added, stamp(ops, corners, algebra.Moved(ops.Turned(phase, f.orientation), toCorner)))
			}
		}
		return ops.Union(p, added), nil
	})
	if err != nil {
		return nil, nil, err
	}
	return p, count, nil
}

// stamp returns a copy of shape moved to each cell of places. That is also a copy
// of places for each cell of shape, so it goes by whichever has fewer.
func stamp(ops *algebra.Ops, places, shape pattern) pattern {
	corner := algebra.Bounds(shape).Corner()
	few, many := algebra.Moved(places, corner), algebra.Moved(shape, geom.Point{}.Sub(corner)).WithRule(places.Rule())
	if num.Less(shape.Population(), places.Population()) {
		few, many = shape, places
	}
	all := algebra.Blank(places)
	for by := range few.Cells() {
		if !ops.OK() {
			break
		}
		all = ops.Union(all, ops.Slide(many, geom.Point(by)))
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
func formsOf(ops *algebra.Ops, p pattern, exact bool) (forms []form) {
	if p.Rule().Triangular() {
		ops.Check(fmt.Errorf("cannot find a pattern under %s, whose triangular cells point by where they are", p.Rule()))
	}
	ops.Match(algebra.Blank(p), p) // which refuses what it cannot find, before that is run
	if exact {
		return []form{{cells: p}}
	}
	var phases []pattern
	y, inCycle := recur.OwnCycle(ops, p)
	for _, phase := range ops.Generations(p, max(y.Period, 1), 1) {
		phases = append(phases, phase)
	}
	seen := map[uint64][]pattern{}
	for _, o := range orientationsOf(p.Rule()) {
		for phase, cells := range phases {
			cells = ops.Turned(cells, o)
			key := cells.Fingerprint()
			if !slices.ContainsFunc(seen[key], func(q pattern) bool { _, same := cells.Repeats(q); return same }) {
				seen[key], forms = append(seen[key], cells), append(forms, form{cells, o, int64(phase), inCycle})
			}
		}
	}
	return forms
}

// cornersIn yields each form that occurs in p, with a cell at the corner of each copy.
func cornersIn(ops *algebra.Ops, p pattern, forms []form) iter.Seq2[form, pattern] {
	return func(yield func(form, pattern) bool) {
		field := withSurroundings(ops, p, forms).WithContext(ops.Context())
		for rest, perPass := forms, 16; len(rest) > 0; {
			var shapes []pattern
			for _, f := range rest[:min(perPass, len(rest))] {
				shapes = append(shapes, f.cells)
			}
			all, err := field.MatchEach(shapes)
			if errors.As(err, new(*hashlife.MemoryError)) && len(shapes) > 1 {
				perPass = 1 // which is slower, but holds less
			} else if !ops.Check(err) {
				return
			}
			for i, corners := range all {
				// Against the other background, the same cells are something else.
				inverted := rest[i].inCycle && p.Rule().Alternates() && algebra.IsOdd(rest[i].cells) != algebra.IsOdd(p)
				corners = ops.Clip(corners)
				if !inverted && !corners.Empty() && !yield(rest[i], corners) {
					return
				}
			}
			rest = rest[len(all):]
		}
	}
}

// withSurroundings adds to p what is seen across the edges of its torus.
func withSurroundings(ops *algebra.Ops, p pattern, forms []form) pattern {
	grid := p.Rule().Grid()
	if !algebra.Bounded(p) || algebra.Walled(p) {
		return p
	}
	if grid.Topology != rule.Torus {
		ops.Check(fmt.Errorf("cannot find a pattern across the twisted edges of %s", p.Rule()))
	}
	for _, f := range forms {
		size := algebra.Bounds(f.cells).Size().Cell()
		if grid.Width > 0 && size.X >= grid.Width || grid.Height > 0 && size.Y >= grid.Height {
			ops.Check(fmt.Errorf("the pattern to find reaches all round the grid of %s", p.Rule()))
		}
	}
	field := p
	for _, image := range algebra.SurfaceOf(p).Images {
		field = ops.Union(field, algebra.Moved(p, image.Shift.Point()))
	}
	return field
}

// under returns p on the plane, under the rule of model.
func under(ops *algebra.Ops, model, p pattern) pattern {
	if p.Universe() != model.Universe() {
		ops.Check(errors.New("the patterns belong to different universes"))
	}
	return ops.LiveCells(p).WithRule(algebra.Unbounded(model).Rule())
}

// orientationsOf returns the orientations in which a pattern does under r what it did before.
func orientationsOf(r rule.Rule) (all []hashlife.Orientation) {
	for _, o := range objects.Orientations(r) {
		all = append(all, hashlife.Orientation(slices.Index(geom.Square[:], o)))
	}
	return all
}
