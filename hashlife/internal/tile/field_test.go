package tile

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

func always(float64) (goOn bool) { return true }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(w world.World, kind kernel.Kind, threads int) (*Field, error) {
	law := w.Law()
	return Load(context.Background(), w, kernel.Compile(kind, law.Rule, law.Odd), threads)
}

func workspace(budget int64) *tree.Workspace { return tree.NewWorkspace(store.New(budget, 1)) }

func ruleOf(text string) rule.Rule { return must(rule.Parse(text)) }

func TestRunsOfAnyLengthMatchNaiveUnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, r := range naive.Rules(random) {
		if r.States() > 2 {
			continue
		}
		generation, cells := random.IntN(2), naive.Soup(random, r, naive.Cell{X: 40 + random.Int64N(9), Y: 42}, 12, 9)
		cells[naive.Cell{}] = 1 // fixes the lattice, so that the soup lies across four tiles
		var fields []*Field
		for _, kind := range []kernel.Kind{kernel.Portable, kernel.AVX2, kernel.Auto} {
			fields = append(fields, must(load(steptest.World(workspace(64<<20), r, generation, cells), kind, 1)))
		}
		for _, n := range []int{8, 1 + random.IntN(7), 3, 17} {
			cells, generation = cells.Advance(r, generation, n), generation+n
			for _, f := range fields {
				for left := int64(n); left > 0; {
					if left -= must(f.Run(t.Context(), left, always)); f.Awake() == 0 && left >= Stride {
						f.done, left = f.done+Stride, left-Stride
					}
				}
				steptest.Expect(t, must(f.World(t.Context())), generation, cells)
			}
		}
	}
}

// Under B1/S a cell's news travels at the speed of light every way, and leaves most of the tiles that it crosses empty.
func TestLightCrossesEveryEdgeAndCorner(t *testing.T) {
	r := ruleOf("B1/S")
	for offset := range int64(side) {
		cells := naive.World{{}: 1, {X: 3*side + offset, Y: 3*side + offset}: 1, {X: 6*side + offset, Y: 4*side - 1 - offset}: 1}
		f := must(load(steptest.World(workspace(64<<20), r, 0, cells), kernel.Auto, 1))
		must(f.Run(t.Context(), 2*Stride, always))
		steptest.Expect(t, must(f.World(t.Context())), 2*Stride, cells.Advance(r, 0, 2*Stride))
	}
}

func soup(budget int64, r rule.Rule, side int64) world.World {
	return steptest.World(workspace(budget), r, 0, naive.Soup(rand.New(rand.NewPCG(2, 2)), r, naive.Cell{X: -77, Y: 5}, side, side))
}

func byHashlife(w world.World, n int64) world.World {
	return must(step.New(w.Cells.Workspace().Store(), kernel.Auto, 1).Step(context.Background(), w, big.NewInt(n), nil)).World
}

func TestThreadsAndPausesLeaveTheAnswerAlone(t *testing.T) {
	const n = 2003
	start := soup(256<<20, rule.Rule{}, 500)
	want := byHashlife(start, n)
	for _, threads := range []int{1, 2, 5} {
		f := must(load(start, kernel.Auto, threads))
		for left := int64(n); left > 0; {
			left -= must(f.Run(t.Context(), left, func(float64) bool { return left%3 != 0 }))
		}
		if got := must(f.World(t.Context())); !got.Cells.Equal(want.Cells) || (len(f.workers) > 1) != (threads > 1) {
			t.Errorf("%d threads: other cells, or %d workers", threads, len(f.workers))
		}
	}
}

func TestAshSleepsAndAGliderLeavesNoTrail(t *testing.T) {
	cells := naive.World{{X: 1}: 1, {X: 2, Y: 1}: 1, {Y: 2}: 1, {X: 1, Y: 2}: 1, {X: 2, Y: 2}: 1}
	for i := range int64(300) {
		cells[naive.Cell{X: -100 - i/3*7 - i%3, Y: -i / 3 * 5}] = 1 // blinkers
	}
	f := must(load(steptest.World(workspace(64<<20), rule.Rule{}, 0, cells), kernel.Auto, 1))
	must(f.Run(t.Context(), 400_000, always))
	if f.Awake() > 4 || f.Size() > 400 {
		t.Errorf("%d tiles are awake, of %d", f.Awake(), f.Size())
	}
}

func TestOscillatorsThatStayAwakeAreToldFromChaos(t *testing.T) {
	for _, c := range []struct {
		rule    string
		repeats bool
	}{{"B2-a/S12", true}, {"B3/S23", false}, {"B3678/S34678", false}, {"B34/S34", false}} {
		f := must(load(soup(256<<20, ruleOf(c.rule), 400), kernel.Auto, 1))
		must(f.Run(t.Context(), 1200, always))
		if f.repeats != c.repeats || len(f.samples) == 0 {
			t.Errorf("%s: repeats is %v, with %d samples", c.rule, f.repeats, len(f.samples))
		}
	}
}

func TestAFieldIsWholeAfterAnError(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{cancelled, t.Context()} {
		f := must(load(soup(2<<20, ruleOf("B2/S"), 20), kernel.Auto, 2))
		done, err := f.Run(ctx, 1<<40, always)
		if !errors.Is(err, context.Canceled) && !errors.As(err, new(*store.FullError)) {
			t.Fatalf("got %v", err)
		}
		if !must(f.World(t.Context())).Cells.Equal(byHashlife(soup(256<<20, ruleOf("B2/S"), 20), done).Cells) {
			t.Errorf("after %v: the cells are not those of generation %d", err, done)
		}
	}
}

func BenchmarkSoup(b *testing.B) {
	for _, side := range []int64{16, 500, 2500} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			start, stepped := soup(1<<30, rule.Rule{}, side), 0
			program := kernel.Compile(kernel.Auto, start.Rule, false)
			for b.Loop() {
				f := must(Load(b.Context(), start, program, 1))
				must(f.Run(b.Context(), 2000, always))
				stepped += f.stepped
				f.Close()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(stepped), "ns/tile")
			b.ReportMetric(float64(stepped)/float64(b.N), "tiles/op")
		})
	}
}
