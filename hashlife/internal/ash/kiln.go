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

// Suits reports whether a Kiln can run r.
func Suits(r rule.Rule) bool { return r.Plain() && !r.Grid().Bounded() }

// Limits bound what a Kiln spends.
type Limits struct {
	TileSteps  int // on one pattern
	CacheBytes int // on the shapes that it remembers
	Patterns   int // that run at once, so that their tiles fill the kernel's lanes
}

// Bytes is about the most memory that such a Kiln holds.
func (l Limits) Bytes() int { return l.Patterns*tile.SmallBytes + 2*16*mostCellSteps + l.CacheBytes }

// A Kiln burns patterns to ash, under one rule and on one goroutine.
type Kiln struct {
	prover
	limits Limits
	batch  tile.Batch
	fires  []*fire // burning, and after them spare ones
	fields []*tile.Small
	listed []geom.Cell
}

// New returns a Kiln for a rule that suits one.
func New(r rule.Rule, kind kernel.Kind, limits Limits) *Kiln {
	program := kernel.CompileRule(kind, r, false)
	return &Kiln{prover: prover{library: newLibrary(r, program, limits.CacheBytes)}, limits: limits, batch: tile.Batch{Program: program}}
}

// A Fate is what became of a pattern. It is valid during the call that it is given to.
type Fate struct {
	Number  int64 // the caller's name for the pattern
	Settled bool  // false if it was given up
	// Age is a generation by which it had settled.
	Age    int64
	pieces []piece
	field  *tile.Small // which is free again
}

// Objects yields what is left, as it is at Age.
func (f *Fate) Objects(yield func(*Object) bool) {
	for _, p := range f.pieces {
		for i := range p.objects {
			if !yield(&p.objects[i]) {
				return
			}
		}
	}
}

// Population returns the cells of one of the objects at any generation since the pattern settled.
func (f *Fate) Population(o *Object, generation int64) int {
	return o.populations[mod(generation-f.Age, o.Period())]
}

// Burn runs numbered patterns, which start at an even generation, and reports on each
// once, in any order.
func (k *Kiln) Burn(ctx context.Context, patterns iter.Seq2[int64, []geom.Cell], report func(*Fate) error) error {
	k.fields = k.fields[:0]
	for number, cells := range patterns {
		k.light(number, cells)
		if err := k.tend(ctx, k.limits.Patterns, report); err != nil {
			return err
		}
	}
	return k.tend(ctx, 1, report)
}

func (k *Kiln) light(number int64, cells []geom.Cell) {
	if len(k.fires) == len(k.fields) {
		k.fires = append(k.fires, &fire{Small: new(tile.Small)})
	}
	f := k.fires[len(k.fields)]
	f.light(number, cells)
	k.fields = append(k.fields, f.Small)
}

// tend steps the fires for as long as so many are burning.
func (k *Kiln) tend(ctx context.Context, fewest int, report func(*Fate) error) error {
	for steps := 0; len(k.fields) >= fewest; steps++ {
		if steps%4 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for i := len(k.fields) - 1; i >= 0; i-- {
			if f, last := k.fires[i], len(k.fields)-1; k.isOver(f) {
				if err := ctx.Err(); err != nil {
					return err
				}
				k.fires[i], k.fires[last], k.fields[i] = k.fires[last], f, k.fields[last]
				k.fields = k.fields[:last]
				if err := report(&f.fate); err != nil {
					return err
				}
			}
		}
		if len(k.fields) >= fewest {
			k.batch.Step(k.fields...)
		}
	}
	return nil
}

// A fire is a pattern that has not yet been seen to settle.
type fire struct {
	*tile.Small
	ships       []ship
	fate        Fate
	nextAttempt int64
	failures    int64
	populations []int // every sampleGap generations
}

func (f *fire) light(number int64, cells []geom.Cell) {
	*f = fire{Small: f.Small, ships: f.ships[:0], fate: Fate{Number: number, field: f.Small}, populations: f.populations[:0]}
	f.Fill(cells)
}

// Most ash has a period that divides a stride, and falls asleep. For any other, samples of the
// population say when a proof is worth trying. Their gap has many small factors, so that they repeat soon.
const sampleGap = 240

// commonPeriod is the longest that is looked for at first, since a part that does not repeat is watched for as long.
const commonPeriod = 32

// isOver prepares a fire for its next step, or reports that its fate is known.
func (k *Kiln) isOver(f *fire) bool {
	age := f.Age()
	if f.Full() || age > oldest || f.Work() > k.limits.TileSteps {
		return true
	}
	switch k.moveShips(f); {
	case f.Asleep() && age >= f.nextAttempt:
		return k.attempt(f, tile.Stride) || len(f.ships) == 0
	case age%sampleGap == 0 && age > 0:
		n := f.Population()
		f.populations = append(f.populations, n)
		return n > mostCells || age >= f.nextAttempt && repeat(f.populations) && k.attempt(f, min(commonPeriod<<min(2*f.failures, 10), longestPeriod))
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
func (k *Kiln) attempt(f *fire, period int) bool {
	k.pieces = k.pieces[:0]
	for i := range f.ships {
		k.pieces = append(k.pieces, f.ships[i].at(f.Age()))
	}
	var wait int64
	if k.listed = f.AppendCells(k.listed[:0], f.Extent()); len(k.listed) <= mostCells && !f.Full() {
		f.fate.Settled, wait = k.prove(k.listed, period)
	}
	if f.fate.Settled {
		f.fate.Age, f.fate.pieces = f.Age(), k.pieces
	} else {
		f.failures++
		f.nextAttempt = f.Age() + max(wait, tile.Stride*f.failures*f.failures)
	}
	return f.fate.Settled
}
