package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/ash"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
)

// Analysis may take so many strides, about 30,000 generations besides any that it skips, while
// a soup has no more distinct squares than an explosion soon has. Unlike times, counts can be repeated.
const mostStrides, mostSquares = 500, 3000

// A worker counts soups on one thread: in a runner, and by analysis if that gives up.
type worker struct {
	search   Result // says which; nothing is counted in it
	universe *hashlife.Universe
	limits   ash.Limits
	runner   *ash.SoupRunner // nil until it is needed
	seed     []byte
	cells    []geom.Cell
}

func newWorkers(r *Result, o hashlife.Options) (_ []*worker, budget int64, _ error) {
	whole, err := hashlife.New(o)
	if err != nil {
		return nil, 0, err
	}
	stats := whole.Stats()
	o.Threads, o.Memory = 1, universeBytes(stats.Budget)
	workers := make([]*worker, min(int64(stats.Threads), max(stats.Budget/o.Memory, 1)))
	for i := range workers {
		workers[i] = &worker{search: Result{Rule: r.Rule, Recipe: r.Recipe, Root: r.Root}, limits: runnerLimits(stats.Budget)}
		if workers[i].universe, err = hashlife.New(o); err != nil {
			return nil, 0, err
		}
	}
	return workers, stats.Budget, nil
}

func (w *worker) cellsOf(i Index) []geom.Cell {
	w.seed = w.search.appendSeed(w.seed[:0], i)
	w.cells = w.search.Recipe.appendCells(w.cells[:0], w.seed)
	return w.cells
}

func (w *worker) runQuickly(ctx context.Context, soups Range, report func(*ash.Result) error) error {
	if w.runner == nil {
		w.runner = ash.New(w.search.Rule, kernel.Kind(w.universe.Stats().Kernel), w.limits)
	}
	return w.runner.Run(ctx, func(yield func(int64, []geom.Cell) bool) {
		for i := soups.First; i < soups.End && yield(int64(i), w.cellsOf(i)); i++ {
		}
	}, report)
}

func (w *worker) run(ctx context.Context, b *block) error {
	const usualKinds = 8
	b.soups, b.counts = make([]outcome, b.End-b.First), make([]count, 0, usualKinds*(b.End-b.First))
	if ash.Suits(w.search.Rule) {
		if err := w.runQuickly(ctx, b.Range, func(f *ash.Result) error { return w.recordResult(ctx, b, f) }); err != nil {
			return err
		}
	}
	for n := range b.soups {
		if i := b.First + Index(n); !b.soups[n].counted {
			left, err := w.analyse(ctx, i)
			if why, is := errors.AsType[givenUp](err); is {
				b.soups[n].reason = why.Reason
			} else if err != nil {
				return err
			} else {
				b.recordAnalysis(i, left)
			}
		}
	}
	return nil
}

func (w *worker) recordResult(ctx context.Context, b *block, f *ash.Result) (err error) {
	if !f.Settled {
		return nil
	}
	from, lived := len(b.counts), Lived{Index(f.Number), unranked}
	for o := range f.Objects {
		b.add(from, o.Apgcode, 1)
	}
	if b.mayRank(Lived{lived.Soup, f.Age}) { // the exact lifespan takes two more runs of the soup
		if lived.Lifespan, err = w.lifespan(ctx, f); err != nil {
			return err
		}
		if b.mayRank(lived) {
			b.rivals = append(b.rivals, lived)
		}
	}
	b.soups[lived.Soup-b.First] = outcome{from: from, to: len(b.counts), counted: true, lifespan: lived.Lifespan}
	return nil
}

// mayRank reports whether a soup of b may be among the longest-lived, wherever the search
// stops. So the later soups of b, which it may then lack, do not count against it.
func (b *block) mayRank(l Lived) bool {
	ahead := 0
	for _, rival := range b.rivals {
		if longerFirst(rival, l) < 0 && (rival.Soup < l.Soup || rival.Soup >= b.End) {
			ahead++
		}
	}
	return ahead < kept
}

func (b *block) recordAnalysis(i Index, left analysis.Ash) {
	from, lifespan := len(b.counts), int64(unranked)
	for _, o := range left.Objects { // engines of different periods may share a code
		b.add(from, o.Apgcode, o.Count.Int64())
	}
	if left.Lifespan != nil {
		lifespan = left.Lifespan.Int64()
	}
	b.soups[i-b.First] = outcome{from: from, to: len(b.counts), counted: true, lifespan: lifespan}
}

// givenUp is the error of a soup that cannot be counted, which does not end the search.
type givenUp struct{ Reason }

func (e givenUp) Error() string { return e.String() }

func (w *worker) analyse(ctx context.Context, i Index) (analysis.Ash, error) {
	p, err := w.search.Recipe.Soup(w.universe, w.search.Rule, w.search.Seed(i))
	if err != nil {
		return analysis.Ash{}, err
	}
	attempt, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	strides, nextCount := 0, new(big.Int)
	left, err := analysis.Census(attempt, p, analysis.Options{Engines: true, Reached: func(p *hashlife.Pattern) {
		age, due := p.Generation(), p.Generation().Cmp(nextCount) > 0
		if due {
			nextCount = num.Add(age, num.Half(num.Half(age)))
		}
		strides++
		if strides > mostStrides {
			giveUp(givenUp{Lingers})
		} else if due && hasExploded(p) {
			giveUp(givenUp{Explodes})
		}
	}})
	unsettled, isUnsettled := errors.AsType[*analysis.UnsettledError](err)
	switch {
	case err != nil && attempt.Err() != nil:
		err = context.Cause(attempt)
	case isUnsettled && unsettled.Kind != analysis.Unknown:
		err = givenUp{Entangled}
	case isUnsettled:
		err = givenUp{Irregular}
	case errors.As(err, new(*hashlife.MemoryError)):
		err = givenUp{NoMemory}
	case err != nil || slices.ContainsFunc(left.Objects, func(o analysis.Object) bool { return o.Apgcode == "" }):
		err = givenUp{NoApgcode}
	}
	return left, cmp.Or(ctx.Err(), err)
}

func hasExploded(p *hashlife.Pattern) bool {
	n := 0
	err := p.EachSquare(hashlife.Point{}, func(hashlife.Square) bool { n++; return n <= mostSquares })
	return n > mostSquares || err != nil
}

// lifespan returns that of a soup which has just settled in the runner.
func (w *worker) lifespan(ctx context.Context, f *ash.Result) (int64, error) {
	lifespan, known := w.runner.Lifespan(ctx, w.cellsOf(Index(f.Number)), f)
	if known || ctx.Err() != nil {
		return lifespan, ctx.Err()
	}
	seed := w.search.Seed(Index(f.Number))
	p, err := w.search.Recipe.Soup(w.universe, w.search.Rule, seed)
	if err != nil {
		return 0, err
	}
	left, err := analysis.Census(ctx, p, analysis.Options{Limit: big.NewInt(analysis.DefaultLimit)})
	if err != nil {
		return 0, fmt.Errorf("the lifespan of %s: %w", seed, err)
	}
	return left.Lifespan.Int64(), nil
}
