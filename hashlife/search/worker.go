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
	search    Result // says which; nothing is counted in it
	universe  *hashlife.Universe
	limits    ash.Limits
	runner    *ash.SoupRunner // nil until it is needed
	blockSize Index           // the soups that would take it about blockTime
	cells     []geom.Cell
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
	w.cells = w.search.Recipe.appendCells(w.cells[:0], w.search.Seed(i))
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

func (w *worker) run(ctx context.Context, b *block) (err error) {
	b.soups = make([]outcome, b.End-b.First)
	if ash.Suits(w.search.Rule) {
		err = w.runQuickly(ctx, b.Range, func(f *ash.Result) error { return w.record(ctx, b, f) })
	}
	for n := 0; n < len(b.soups) && err == nil; n++ {
		if !b.soups[n].counted {
			b.soups[n], err = w.analyse(ctx, b.First+Index(n))
		}
	}
	return err
}

func (w *worker) record(ctx context.Context, b *block, f *ash.Result) (err error) {
	const usualKinds = 8
	if !f.Settled {
		return nil
	}
	i, soup := Index(f.Number), outcome{counts: make([]count, 0, usualKinds), counted: true, lifespan: unranked}
	for o := range f.Objects {
		soup.add(o.Apgcode, 1)
	}
	if b.mayRank(Lived{i, f.Age}) { // the exact lifespan takes two more runs of the soup
		soup.lifespan, err = w.lifespan(ctx, f)
		if lived := (Lived{i, soup.lifespan}); b.mayRank(lived) {
			b.rivals = append(b.rivals, lived)
		}
	}
	b.soups[i-b.First] = soup
	return err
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

// analyse counts a soup by analysis, or says why it gave up. That does not end the search, and so is no error.
func (w *worker) analyse(ctx context.Context, i Index) (outcome, error) {
	p, err := w.search.Recipe.Soup(w.universe, w.search.Rule, w.search.Seed(i))
	if err != nil {
		return outcome{}, err
	}
	attempt, giveUp := context.WithCancel(ctx)
	defer giveUp()
	strides, nextCount, why := 0, new(big.Int), Unrecorded
	left, err := analysis.Census(attempt, p, analysis.Options{Engines: true, Reached: func(p *hashlife.Pattern) {
		age, due := p.Generation(), p.Generation().Cmp(nextCount) > 0
		if due {
			nextCount = num.Add(age, num.Half(num.Half(age)))
		}
		strides++
		if strides > mostStrides {
			why = cmp.Or(why, Lingers)
			giveUp()
		} else if due && hasExploded(p) {
			why = Explodes
			giveUp()
		}
	}})
	unsettled, isUnsettled := errors.AsType[*analysis.UnsettledError](err)
	switch {
	case err != nil && attempt.Err() != nil:
	case isUnsettled && unsettled.Kind != analysis.Unknown:
		why = Entangled
	case isUnsettled:
		why = Irregular
	case errors.As(err, new(*hashlife.MemoryError)):
		why = NoMemory
	case err != nil || slices.ContainsFunc(left.Objects, func(o analysis.Object) bool { return o.Apgcode == "" }):
		why = NoApgcode
	default:
		return outcomeOf(left), ctx.Err()
	}
	return outcome{reason: why}, ctx.Err()
}

func outcomeOf(left analysis.Ash) outcome {
	soup := outcome{counted: true, lifespan: cmp.Or(left.Lifespan, big.NewInt(unranked)).Int64()}
	for _, o := range left.Objects { // engines of different periods may share a code
		soup.add(o.Apgcode, o.Count.Int64())
	}
	return soup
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
