package search

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/ash"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
)

const (
	// mostTileSteps is what a soup may cost in the kiln.
	mostTileSteps = 400_000
	// Analysis may take so many strides, about 30,000 generations besides any that it skips, while
	// a soup has no more distinct squares than an explosion soon has. Unlike times, counts can be repeated.
	mostStrides, mostSquares = 500, 3000
	// analysisBytes is ample for such a soup. Any more would only fill up with those before it.
	analysisBytes = 32 << 20
	cacheBytes    = 4 << 20
	kilnBytes     = ash.MostBytes + cacheBytes
)

// A worker counts soups on one thread: in a kiln, and by analysis if that gives up.
type worker struct {
	search   Result // says which; nothing is counted in it
	universe *hashlife.Universe
	kiln     *ash.Kiln // nil if the rule does not suit one
	seed     []byte
	cells    []geom.Cell
}

func newWorkers(r Result, o hashlife.Options) ([]*worker, error) {
	whole, err := hashlife.New(o)
	if err != nil {
		return nil, err
	}
	stats := whole.Stats()
	workers := make([]*worker, max(min(int64(stats.Threads), stats.Budget/(analysisBytes+kilnBytes)), 1))
	o.Threads, o.Memory = 1, min(max(stats.Budget-kilnBytes, stats.Budget/2, 1<<20), analysisBytes)
	for i := range workers {
		w := worker{search: Result{Rule: r.Rule, Symmetry: r.Symmetry, Root: r.Root}}
		if w.universe, err = hashlife.New(o); err != nil {
			return nil, err
		}
		workers[i] = w.twin()
	}
	return workers, nil
}

// twin returns a worker for another goroutine, in the same Universe.
func (w *worker) twin() *worker {
	other := &worker{search: w.search, universe: w.universe}
	if r := w.search.Rule; ash.Suits(r) {
		other.kiln = ash.New(r, kernel.Kind(w.universe.Stats().Kernel), ash.Limits{TileSteps: mostTileSteps, CacheBytes: cacheBytes})
	}
	return other
}

func (w *worker) cellsOf(i Index) []geom.Cell {
	w.seed = w.search.appendSeed(w.seed[:0], i)
	w.cells = w.search.Symmetry.appendCells(w.cells[:0], w.seed)
	return w.cells
}

func (w *worker) burn(ctx context.Context, soups Range, report func(*ash.Fate) error) error {
	return w.kiln.Burn(ctx, func(yield func(int64, []geom.Cell) bool) {
		for i := soups.First; i < soups.End && yield(int64(i), w.cellsOf(i)); i++ {
		}
	}, report)
}

func (w *worker) run(ctx context.Context, b *block) error {
	const usualKinds = 8
	b.soups, b.counts = make([]outcome, b.End-b.First), make([]count, 0, usualKinds*(b.End-b.First))
	if w.kiln != nil {
		if err := w.burn(ctx, b.Range, func(f *ash.Fate) error { b.recordFate(f); return nil }); err != nil {
			return err
		}
	}
	for n := range b.soups {
		if i := b.First + Index(n); !b.soups[n].counted {
			if left, counted, err := w.survey(ctx, i); err != nil {
				return err
			} else if counted {
				b.recordSurvey(i, left)
			}
		}
	}
	return nil
}

func (b *block) recordFate(f *ash.Fate) {
	from := len(b.counts)
	for o := range f.Objects {
		b.add(from, o.Apgcode, 1)
	}
	b.soups[Index(f.Number)-b.First] = outcome{from, len(b.counts), f.Settled, f.Age, false}
}

func (b *block) recordSurvey(i Index, left analysis.Ash) {
	from, lifespan := len(b.counts), int64(-1)
	for _, o := range left.Objects { // engines of different periods may share a code
		b.add(from, o.Apgcode, o.Count.Int64())
	}
	if left.Lifespan != nil {
		lifespan = left.Lifespan.Int64()
	}
	b.soups[i-b.First] = outcome{from, len(b.counts), true, lifespan, true}
}

// survey analyses one soup. It is no error if that cannot be counted.
func (w *worker) survey(ctx context.Context, i Index) (left analysis.Ash, counted bool, err error) {
	p, err := w.search.Symmetry.Soup(w.universe, w.search.Rule, w.search.Seed(i))
	if err != nil {
		return left, false, err
	}
	attempt, giveUp := context.WithCancel(ctx)
	defer giveUp()
	strides, nextCount := 0, new(big.Int)
	left, err = analysis.Survey(attempt, p, analysis.Options{Reached: func(p *hashlife.Pattern) {
		age, due := p.Generation(), p.Generation().Cmp(nextCount) > 0
		if due {
			nextCount = num.Add(age, num.Half(num.Half(age)))
		}
		if strides++; strides > mostStrides || due && hasExploded(p) {
			giveUp()
		}
	}})
	return left, err == nil && !slices.ContainsFunc(left.Objects, func(o analysis.Object) bool { return o.Apgcode == "" }), ctx.Err()
}

func hasExploded(p *hashlife.Pattern) bool {
	n := 0
	for range p.Squares(hashlife.Point{}) {
		if n++; n > mostSquares {
			break
		}
	}
	return n > mostSquares
}

// lifespan returns that of a soup which has settled in a kiln. It is quick, and must not be cut short.
func (w *worker) lifespan(i Index) (lifespan int64, err error) {
	ctx, known := context.Background(), false
	err = w.burn(ctx, Range{i, i + 1}, func(f *ash.Fate) error {
		if f.Settled {
			lifespan, known = w.kiln.Lifespan(w.cells, f)
		}
		return nil
	})
	if known || err != nil {
		return lifespan, err
	}
	left, counted, err := w.survey(ctx, i)
	if !counted {
		return 0, errors.Join(err, errors.New("there is not the memory to work out the lifespan of "+w.search.Seed(i)))
	}
	return left.Lifespan.Int64(), nil
}
