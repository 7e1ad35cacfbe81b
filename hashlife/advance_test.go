package hashlife_test

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/rule"
)

func jump(p *hashlife.Pattern, n int64) *hashlife.Pattern {
	return must(p.Advance(context.Background(), big.NewInt(n)))
}

func squareSoup(u *hashlife.Universe, r rule.Rule, side int64) *hashlife.Pattern {
	return patternOf(u, r, naive.Soup(seeded(7), r, naive.Cell{X: -50, Y: 13}, side, side))
}

func TestSoupsMatchNaiveStepper(t *testing.T) {
	random := seeded(1)
	for range steptest.Size(12, 3) {
		r := eitherRule(random)
		start, n := randomWorld(random, r, 50), random.IntN(150)
		want := start.Advance(r, 0, n)
		for _, k := range kernelsHere() {
			checkCells(t, jump(patternOf(newUniverse(hashlife.Options{Kernel: k}), r, start), int64(n)), want)
		}
	}
}

func TestRulesShareAUniverseButNotResults(t *testing.T) {
	random, u := seeded(2), newUniverse(hashlife.Options{})
	start := naive.Soup(random, life, naive.Cell{}, 12, 12)
	rules := append(naive.Rules(random), naive.Rules(random)...)
	for _, r := range steptest.Size(rules, rules[:6]) {
		for generation := range 2 {
			p := patternOf(u, r, start).WithGeneration(big.NewInt(int64(generation)))
			checkCells(t, jump(p, 19), start.Advance(r, generation, 19))
		}
	}
}

func TestEveryCountMatchesSingleSteps(t *testing.T) {
	start := patternOf(newUniverse(hashlife.Options{}), life, drawn(gosper))
	p := start
	for n := range int64(steptest.Size(600, 140)) {
		if q := jump(start, n); !q.Equal(p) || q.Generation().Int64() != n {
			t.Fatalf("a jump of %d differs from so many steps", n)
		}
		p = jump(p, 1)
	}
}

func TestGosperGunPopulation(t *testing.T) {
	gun := patternOf(newUniverse(hashlife.Options{Memory: 16 << 20}), life, drawn(gosper)) // takes long counts in parts
	for _, exponent := range steptest.Size([]int64{6, 18, 100, 300}, []int64{6, 26}) {
		want := new(big.Int).Add(tenTo(exponent), big.NewInt(278))
		want.Div(want, big.NewInt(6))
		if got := must(gun.Advance(t.Context(), tenTo(exponent))).Population(); got.Cmp(want) != 0 {
			t.Errorf("at 10^%d: population %v, want %v", exponent, got, want)
		}
	}
}

func TestGliderTravelsAnyDistance(t *testing.T) {
	start := patternOf(newUniverse(hashlife.Options{Memory: 256 << 20}), life, drawn(glider))
	for _, exponent := range steptest.Size([]int64{30, 2000}, []int64{30}) {
		distance := tenTo(exponent)
		p := must(start.Advance(t.Context(), new(big.Int).Lsh(distance, 2)))
		if !p.Equal(start.Shift(hashlife.Point{X: distance, Y: distance})) {
			t.Errorf("the glider is not at 10^%d", exponent)
		}
	}
}

func TestThreadsAndBudgetLeaveTheAnswerAlone(t *testing.T) {
	n := steptest.Size[int64](3001, 701)
	for _, name := range steptest.Size([]string{"B3/S23", "Immigration"}, []string{"B3/S23"}) {
		r := ruleOf(name)
		want := jump(squareSoup(newUniverse(hashlife.Options{Threads: 1}), r, 300), n)
		all := []hashlife.Options{{Threads: 8}, {Threads: 2, Memory: 1 << 20}, {Threads: 2}, {Threads: 1, Memory: 1 << 20}}
		for _, options := range steptest.Size(all, all[:2]) {
			if !jump(squareSoup(newUniverse(options), r, 300), n).Equal(want) {
				t.Errorf("%s with %+v: the cells differ", name, options)
			}
			options.Stepper = hashlife.StepperHashlife // tiles would leave little to collect
			u := newUniverse(options)
			if !jump(squareSoup(u, r, 300), n).Equal(want) {
				t.Errorf("%s with %+v: the cells differ", name, options)
			}
			if stats := u.Stats(); options.Memory != 0 && (stats.Collections < steptest.Size(3, 1) || stats.PeakMemory > options.Memory*5/4) {
				t.Errorf("%s with %+v: %d collections, peak %d", name, options, stats.Collections, stats.PeakMemory)
			}
		}
	}
}

func TestKeptPatternsSurviveAndDroppedOnesDoNot(t *testing.T) {
	u := newUniverse(hashlife.Options{Memory: 1 << 20})
	random := seeded(3)
	first := randomWorld(random, life, 100)
	kept := patternOf(u, life, first)
	for range steptest.Size(200, 80) { // together several times the budget
		b := u.NewBuilder(life)
		for range 1000 {
			_ = b.Add(hashlife.Run{X: random.Int64N(400), Y: random.Int64N(400), Length: 3, State: hashlife.Alive})
		}
		must(b.Pattern())
	}
	if u.Stats().Collections == 0 {
		t.Fatal("the collector never ran")
	}
	checkCells(t, kept, first)
}

func TestOutgrowingTheBudgetIsAnErrorThatLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("takes many collections")
	}
	u := newUniverse(hashlife.Options{Memory: 1 << 20})
	seeds := ruleOf("B2/S")
	start := naive.Soup(seeded(4), seeds, naive.Cell{}, 20, 20)
	p := patternOf(u, seeds, start)
	_, err := p.Advance(t.Context(), big.NewInt(1<<20))
	if full, ok := errors.AsType[*hashlife.MemoryError](err); !ok || full.Needed <= full.Budget {
		t.Fatalf("got %v, want a MemoryError that asks for more", err)
	}
	checkCells(t, jump(p, 30), start.Advance(seeds, 0, 30))
}

// cancelOnceBusy ends a context as soon as u has made some more nodes.
func cancelOnceBusy(t *testing.T, u *hashlife.Universe) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	enough := u.Stats().Nodes + 2000
	go func() {
		defer cancel()
		for u.Stats().Nodes < enough && t.Context().Err() == nil {
		}
	}()
	return ctx
}

func TestCancelledWorkLeavesNoWrongResult(t *testing.T) {
	n := steptest.Size[int64](4096, 1024)
	want := jump(squareSoup(newUniverse(hashlife.Options{}), life, 300), n)
	u := newUniverse(hashlife.Options{Threads: 3})
	p := squareSoup(u, life, 300)
	for cancelled := 0; ; cancelled++ {
		got, err := p.Advance(cancelOnceBusy(t, u), big.NewInt(n))
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || !got.Equal(want) {
			t.Fatalf("after %d cancellations: error %v, or other cells", cancelled, err)
		}
		return
	}
}

func TestReadsAndEditsGoOnDuringAnAdvance(t *testing.T) {
	u := newUniverse(hashlife.Options{Memory: 2 << 20, Threads: 2})
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		for p := squareSoup(u, life, 300); ctx.Err() == nil; {
			_, _ = p.Advance(ctx, big.NewInt(100_000))
		}
	})
	defer running.Wait()
	defer cancel()
	for random := seeded(5); u.Stats().Collections < 4; {
		w := randomWorld(random, life, 80)
		p := patternOf(u, life, w)
		checkCells(t, must(must(p.Orient(hashlife.Rotate180)).Orient(hashlife.Rotate180)), w)
	}
}

func TestUniversesWorkAtOnce(t *testing.T) {
	start := randomWorld(seeded(6), life, 60)
	want := start.Advance(life, 0, 100)
	results := make([]*hashlife.Pattern, 4)
	var running sync.WaitGroup
	for i := range results {
		running.Go(func() { results[i] = jump(patternOf(newUniverse(hashlife.Options{}), life, start), 100) })
	}
	running.Wait()
	for _, p := range results {
		checkCells(t, p, want)
	}
}

func TestBadRequestsAreErrors(t *testing.T) {
	for _, options := range []hashlife.Options{{Memory: 1000}, {Memory: -1}, {Threads: -1}, {Kernel: 9}} {
		if _, err := hashlife.New(options); err == nil {
			t.Errorf("New(%+v) succeeded", options)
		}
	}
	p := patternOf(newUniverse(hashlife.Options{}), life, drawn(glider))
	if _, err := p.Advance(t.Context(), big.NewInt(-1)); err == nil {
		t.Error("went back in time")
	}
	if _, err := p.Union(newUniverse(hashlife.Options{}).Empty(life)); err == nil {
		t.Error("mixed two universes")
	}
	if _, err := p.Orient(8); err == nil {
		t.Error("took a ninth orientation")
	}
}

func TestEachSliceIsARealGeneration(t *testing.T) {
	start := squareSoup(newUniverse(hashlife.Options{}), ruleOf("B34/S34"), 40) // grows for ever, chaotically
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var slices []*hashlife.Pattern
	_, err := start.AdvanceInSlices(ctx, tenTo(12), func(p *hashlife.Pattern) {
		if slices = append(slices, p); len(slices) == 2 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || len(slices) < 2 || slices[0].Generation().Cmp(slices[1].Generation()) >= 0 {
		t.Fatalf("got %v after %d slices", err, len(slices))
	}
	fresh := squareSoup(newUniverse(hashlife.Options{}), start.Rule(), 40)
	if !must(fresh.Advance(t.Context(), slices[1].Generation())).Equal(slices[1]) {
		t.Errorf("the second slice is not generation %v", slices[1].Generation())
	}
}
