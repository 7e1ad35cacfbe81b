package streamlife

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

// The squares here are quads of pairs (see [store.PairOf]), and each result is a
// pair. The second half of a pair is for what flies back, and the first for all else.

const (
	// smallestApart is the first level at which separating a square saves more than finding its lanes costs.
	smallestApart geom.Level = 8
	// squaresPerPair is what working out a pair costs, beside a plain square.
	squaresPerPair = 2
)

// advance works out results: half by half where the halves cannot meet, and else from smaller squares.
func (w worker) advance(level geom.Level, span step.Span, squares []store.Quad, results []store.ID) {
	if w.slack.Add(-squaresPerPair*int64(len(squares))) < 0 {
		w.Fail(world.ErrGivesUp)
		return
	}
	if level == kernelLevel {
		w.advanceLeaves(span, squares, results)
		return
	}
	if level < smallestApart {
		w.advanceMixed(level, span, squares, results)
		return
	}
	n := len(squares)
	sorted, found := w.Push(2*n, n)
	defer w.Pop()
	apart, mixed := sorted[:n], sorted[n:n]
	w.slack.Add(w.keepSeparable(level, squares, apart) * w.saving(level))
	for i, q := range squares {
		if apart[i].Empty() {
			mixed = append(mixed, q)
		}
	}
	if len(mixed) < n {
		w.advanceApart(level, span, apart, results)
	}
	if len(mixed) > 0 && !w.Failed() {
		w.advanceMixed(level, span, mixed, found)
	}
	for i := range squares {
		if apart[i].Empty() {
			results[i], found = found[0], found[1:]
		}
	}
}

// saving is about how many new squares Hashlife would need for two streams in a square.
// It grows with both their length and the time, until all their small alignments are known.
func (p *pass) saving(level geom.Level) int64 {
	const allKnown = 5
	return 1 << (2 * min(max(min(level, p.longest)-p.spacing, 0), allKnown))
}

// keepSeparable copies to apart the squares whose halves cannot meet, and counts those with cells in both.
func (w worker) keepSeparable(level geom.Level, squares, apart []store.Quad) (crossings int64) {
	n := len(squares)
	halves, lanes := w.split(squares)
	defer w.Pop()
	w.Solve(level, forthLanes, halves[:n], lanes[:n])
	if w.Failed() {
		return 0
	}
	for i, id := range lanes[:n] {
		if id == w.blocked.ID {
			halves[n+i] = store.Quad{} // spares the look at it
		}
	}
	w.Solve(level, backLanes, halves[n:], lanes[n:])
	for i, q := range squares {
		if passing(w.store.Leaf(lanes[i]), w.store.Leaf(lanes[n+i])) {
			apart[i] = q
			if !halves[i].Empty() && !halves[n+i].Empty() {
				crossings++
			}
		}
	}
	return crossings
}

// advanceApart gives each half to plain Hashlife.
func (w worker) advanceApart(level geom.Level, span step.Span, squares []store.Quad, results []store.ID) {
	halves, ids := w.split(squares)
	defer w.Pop()
	w.Solve(level, span, halves, ids)
	w.pairUp(ids[:len(squares)], ids[len(squares):], results)
}

// advanceMixed is Hashlife's recursion: nine smaller squares, and then four.
func (w worker) advanceMixed(level geom.Level, span step.Span, squares []store.Quad, results []store.ID) {
	n := len(squares)
	first, second := w.Phases(level, span)
	fours, quarters := w.Push(4*n, 4*n)
	defer w.Pop()

	nines, centres := w.Push(9*n, 9*n)
	w.overlaps(squares, nines)
	w.solve(level-1, first, nines, centres)
	store.Fours(centres, fours)
	w.Pop()

	w.solve(level-1, second, fours, quarters)
	for i := range n {
		fours[i] = quadOf(quarters[4*i:])
	}
	halves, ids := w.split(fours[:n])
	defer w.Pop()
	w.Intern(halves, ids)
	w.pairUp(ids[:n], ids[n:], results)
}

// overlaps is [store.Store.Overlaps] for each of many quads of pairs.
func (w worker) overlaps(squares, nines []store.Quad) {
	n := 16 * len(squares)
	_, ids := w.Push(0, 3*n)
	defer w.Pop()
	forth, back, parts := ids[:n], ids[n:2*n], ids[2*n:]
	w.Writer().PrefetchChildren(squares)
	for i, q := range squares {
		for j, pair := range q.Quarters() {
			a, b := w.store.Halves(pair)
			*(*[4]store.ID)(forth[16*i+4*j:]) = w.store.Children(a).Quarters()
			*(*[4]store.ID)(back[16*i+4*j:]) = w.store.Children(b).Quarters()
		}
	}
	w.pairUp(forth, back, parts)
	for i := range squares {
		p := parts[16*i:]
		nw, ne, sw, se := quadOf(p), quadOf(p[4:]), quadOf(p[8:]), quadOf(p[12:])
		north, south := store.Beside(nw, ne), store.Beside(sw, se)
		*(*[9]store.Quad)(nines[9*i:]) = [9]store.Quad{
			nw, north, ne,
			store.Above(nw, sw), store.Above(north, south), store.Above(ne, se),
			sw, south, se,
		}
	}
}

func quadOf(ids []store.ID) store.Quad { return store.QuadOf([4]store.ID(ids)) }

// split pushes a batch: the first halves of all squares, then the second, and a result for each.
func (w worker) split(squares []store.Quad) ([]store.Quad, []store.ID) {
	n := len(squares)
	halves, ids := w.Push(2*n, 2*n)
	for i, q := range squares {
		halves[i], halves[n+i] = w.halves(q)
	}
	return halves, ids
}

func (e *Engine) halves(q store.Quad) (forth, back store.Quad) {
	var a, b [4]store.ID
	for i, pair := range q.Quarters() {
		a[i], b[i] = e.store.Halves(pair)
	}
	return quadOf(a[:]), quadOf(b[:])
}

// pairUp interns pairs of squares that are held.
func (w worker) pairUp(forth, back, pairs []store.ID) {
	count := 0
	for _, id := range back {
		if id != store.Empty {
			count++
		}
	}
	copy(pairs, forth)
	if count == 0 {
		return
	}
	nodes, ids := w.Push(count, count)
	defer w.Pop()
	nodes = nodes[:0]
	for i, id := range back {
		if id != store.Empty {
			nodes = append(nodes, store.PairOf(forth[i], id))
		}
	}
	w.Intern(nodes, ids)
	for i, id := range back {
		if id != store.Empty {
			pairs[i], ids = ids[0], ids[1:]
		}
	}
}
