// Package ash runs small patterns on the plane until they have settled, proves that
// they have, and names what is left. It is quick because it is for the ordinary case,
// and gives up at a fixed cost on any other, which is then one for package analysis.
package ash

import (
	"context"
	"iter"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/rule"
)

// A pattern is given up at this age, or if it has more cells than this, or a part of a longer period.
const oldest, mostCells, longestPeriod = 120_000, 1 << 14, 1 << 10

// Suits reports whether a SoupRunner can run r.
func Suits(r rule.Rule) bool { return r.Plain() && !r.IsLongRange() && !r.Grid().Bounded() }

// Limits bound what a SoupRunner spends.
type Limits struct {
	TileSteps  int // on one pattern
	CacheBytes int // on the shapes that it remembers
	Patterns   int // that run at once, so that their tiles fill the kernel's lanes
}

// Bytes is about the most memory that such a SoupRunner holds.
func (l Limits) Bytes() int { return l.Patterns*tile.SmallBytes + 2*16*mostCellSteps + l.CacheBytes }

// A SoupRunner runs patterns until they are ash, under one rule and on one goroutine.
type SoupRunner struct {
	prover
	limits Limits
	batch  tile.Batch
	soups  []*soup // running, and after them spare ones
	fields []*tile.Small
	listed []geom.Cell
}

// New returns a SoupRunner for a rule that suits one.
func New(r rule.Rule, kind kernel.Kind, limits Limits) *SoupRunner {
	program := kernel.Compile(kind, r, false)
	return &SoupRunner{prover: prover{shapeCache: newShapeCache(r, program, limits.CacheBytes)}, limits: limits, batch: tile.Batch{Program: program}}
}

// A Result is what became of a pattern. It is valid during the call that it is given to.
type Result struct {
	Number  int64 // the caller's name for the pattern
	Settled bool  // false if it was given up
	// Age is a generation by which it had settled.
	Age    int64
	pieces []piece
	field  *tile.Small // which is free again
}

// Objects yields what is left, as it is at Age.
func (f *Result) Objects(yield func(*Object) bool) {
	for _, p := range f.pieces {
		for i := range p.objects {
			if !yield(&p.objects[i]) {
				return
			}
		}
	}
}

// Population returns the cells of one of the objects at any generation since the pattern settled.
func (f *Result) Population(o *Object, generation int64) int {
	return o.populations[mod(generation-f.Age, o.Period())]
}

// Run runs numbered patterns, which start at an even generation, and reports on each
// once, in any order.
func (r *SoupRunner) Run(ctx context.Context, patterns iter.Seq2[int64, []geom.Cell], report func(*Result) error) error {
	r.fields = r.fields[:0]
	for number, cells := range patterns {
		r.start(number, cells)
		if err := r.step(ctx, r.limits.Patterns, report); err != nil {
			return err
		}
	}
	return r.step(ctx, 1, report)
}

func (r *SoupRunner) start(number int64, cells []geom.Cell) {
	if len(r.soups) == len(r.fields) {
		r.soups = append(r.soups, &soup{Small: new(tile.Small)})
	}
	f := r.soups[len(r.fields)]
	f.start(number, cells)
	r.fields = append(r.fields, f.Small)
}

// step steps the soups for as long as so many are running.
func (r *SoupRunner) step(ctx context.Context, fewest int, report func(*Result) error) error {
	for steps := 0; len(r.fields) >= fewest; steps++ {
		if steps%4 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for i := len(r.fields) - 1; i >= 0; i-- {
			if f, last := r.soups[i], len(r.fields)-1; r.isOver(f) {
				if err := ctx.Err(); err != nil {
					return err
				}
				r.soups[i], r.soups[last], r.fields[i] = r.soups[last], f, r.fields[last]
				r.fields = r.fields[:last]
				if err := report(&f.result); err != nil {
					return err
				}
			}
		}
		if len(r.fields) >= fewest {
			r.batch.Step(r.fields...)
		}
	}
	return nil
}

// A soup is a pattern that has not yet been seen to settle.
type soup struct {
	*tile.Small
	ships       []ship
	result      Result
	nextAttempt int64
	failures    int64
	populations []int // every sampleGap generations
}

func (f *soup) start(number int64, cells []geom.Cell) {
	*f = soup{Small: f.Small, ships: f.ships[:0], result: Result{Number: number, field: f.Small}, populations: f.populations[:0]}
	f.Fill(cells)
}

// Most ash has a period that divides a stride, and falls asleep. For any other, samples of the
// population say when a proof is worth trying. Their gap has many small factors, so that they repeat soon.
const sampleGap = 240

// commonPeriod is the longest that is looked for at first, since a part that does not repeat is watched for as long.
const commonPeriod = 32

// isOver prepares a soup for its next step, or reports that its result is known.
func (r *SoupRunner) isOver(f *soup) bool {
	age := f.Age()
	if f.Full() || age > oldest || f.Work() > r.limits.TileSteps {
		return true
	}
	r.moveShips(f)
	switch {
	case f.Asleep() && age >= f.nextAttempt:
		return r.attempt(f, tile.Stride) || len(f.ships) == 0
	case age%sampleGap == 0 && age > 0:
		n := f.Population()
		f.populations = append(f.populations, n)
		return n > mostCells || age >= f.nextAttempt && repeat(f.populations) && r.attempt(f, min(commonPeriod<<min(2*f.failures, 10), longestPeriod))
	}
	return false
}

// repeat reports whether the last samples are those before them, twice over or more.
func repeat(samples []int) bool {
	const longestLag = 64
	for n, lag := len(samples), 1; lag <= longestLag && 2*lag+1 <= n; lag++ {
		if samples[n-1] == samples[n-1-lag] && slices.Equal(samples[n-lag-1:], samples[n-2*lag-1:n-lag]) {
			return true
		}
	}
	return false
}

// attempt tries to prove that f is ash, and puts off the next attempt ever longer if it fails.
func (r *SoupRunner) attempt(f *soup, period int) bool {
	r.pieces = r.pieces[:0]
	for i := range f.ships {
		r.pieces = append(r.pieces, f.ships[i].at(f.Age()))
	}
	var wait int64
	r.listed = f.AppendCells(r.listed[:0], f.Extent())
	if len(r.listed) <= mostCells && !f.Full() {
		f.result.Settled, wait = r.prove(r.listed, period)
	}
	if f.result.Settled {
		f.result.Age, f.result.pieces = f.Age(), r.pieces
	} else {
		f.failures++
		f.nextAttempt = f.Age() + max(wait, tile.Stride*f.failures*f.failures)
	}
	return f.result.Settled
}
