package sweep

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

var life rule.Rule

type bench struct {
	*testing.T
	hashlife  *step.Engine
	workspace *tree.Workspace
}

func newBench(t *testing.T, budget int64, threads int) bench {
	s := store.New(budget, threads)
	return bench{t, step.New(s, kernel.Auto, threads), tree.NewWorkspace(s)}
}

// at returns a sweep that keeps to one level, and whose steps go on for as long as goOn says.
func (b bench) at(level geom.Level, goOn func() bool) *Stepper {
	s := New(b.hashlife, func(float64) bool { return goOn() })
	s.tuner = tuner{level: level, length: 1 << 60}
	return s
}

func always() bool { return true }

func (b bench) run(s world.Stepper, w world.World, n int64) world.World {
	b.Helper()
	w, err := pace.Run(b.Context(), s, w, big.NewInt(n), nil)
	if err != nil {
		b.Fatalf("%v: %v", w.Rule, err)
	}
	return w
}

func allRules(random *rand.Rand) []rule.Rule {
	return slices.Concat(naive.Rules(random), naive.ManyStateRules(random))
}

func TestEveryRuleAtEveryLevelMatchesTheNaiveStepper(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, r := range allRules(random) {
		b, n := newBench(t, 64<<20, 1), steptest.Size(67, 35)
		cells := naive.Soup(random, r, naive.Cell{X: random.Int64N(600) - 300, Y: random.Int64N(600) - 300}, 12, 9)
		want := cells.Advance(r, 1, n)
		for level := store.LeafLevel; (level - world.Finer(r)).Side().Int64() < int64(n); level++ {
			steptest.Expect(t, b.run(b.at(level, always), steptest.World(b.workspace, r, 1, cells), int64(n)), 1+n, want)
		}
	}
}

// circuit is soups and ships that cross the edges and corners of chunks in every direction, and wake still lifes there.
func circuit(random *rand.Rand) naive.World {
	cells := naive.World{}
	anywhere := func() naive.Cell { return naive.Cell{X: random.Int64N(1200) - 600, Y: random.Int64N(1200) - 600} }
	for range 6 {
		steptest.Put(cells, naive.Soup(random, life, naive.Cell{}, 8, 8), anywhere())
	}
	for range 300 {
		steptest.Put(cells, naive.World{{X: 0, Y: 0}: 1, {X: 1, Y: 0}: 1, {X: 0, Y: 1}: 1, {X: 1, Y: 1}: 1}, anywhere())
	}
	for _, h := range steptest.Headings {
		for range 4 {
			steptest.Put(cells, steptest.Streams(random, h, 2, 40, 0), anywhere())
		}
	}
	return cells
}

func TestSignalsAcrossChunksMatchHashlife(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for level := store.LeafLevel; level <= 13; level++ {
		b := newBench(t, 256<<20, 1+int(level)%3)
		w, n := steptest.World(b.workspace, life, 0, circuit(random)), 40*level.Side().Int64()+random.Int64N(4000)
		if !b.run(b.at(level, always), w, n).Cells.Equal(b.run(b.hashlife, w, n).Cells) {
			t.Errorf("level %d: other cells after %d generations", level, n)
		}
	}
}

func TestCollectionsAndChangesOfLevelLeaveTheAnswerAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i, r := range allRules(random) {
		tight, roomy := newBench(t, 1<<20, 1+i%2), newBench(t, 256<<20, 1)
		side, n := int64(40), int64(300)
		if r == life {
			side, n = 300, 3000
		} else if world.Planes(r) > 1 {
			tight, n = newBench(t, 2<<20, 1+i%2), 150 // these need more memory
		}
		var s *Stepper
		s = tight.at(store.LeafLevel, func() bool {
			if random.IntN(4) > 0 {
				return true
			}
			s.tuner.level = store.LeafLevel + geom.Level(random.IntN(3))
			return false
		})
		for tight.hashlife.Store().Collections() == 0 {
			cells := naive.Soup(random, r, naive.Cell{X: -50, Y: 700}, side, side)
			got := tight.run(s, steptest.World(tight.workspace, r, 0, cells), n)
			if !got.Cells.Equal(roomy.run(roomy.hashlife, steptest.World(roomy.workspace, r, 0, cells), n).Cells) {
				t.Fatalf("%v: other cells", r)
			}
		}
	}
}

func TestOneStepperServesManyPatternsAndRules(t *testing.T) {
	random, b := rand.New(rand.NewPCG(4, 4)), newBench(t, 64<<20, 1)
	s, cells := b.at(store.LeafLevel, always), naive.Soup(random, life, naive.Cell{}, 20, 20)
	for _, r := range naive.Rules(random) {
		w := steptest.World(b.workspace, r, 0, cells)
		if got := b.run(s, b.run(s, w, 65), 96); !got.Cells.Equal(b.run(b.hashlife, w, 161).Cells) {
			t.Errorf("%v: other cells", r)
		}
	}
}

func TestAStoppedRunEndsInARealGenerationAndRemembersNothingWrong(t *testing.T) {
	const n = 6000
	b := newBench(t, 64<<20, 2)
	w := steptest.World(b.workspace, life, 0, circuit(rand.New(rand.NewPCG(5, 5))))
	other := newBench(t, 64<<20, 1)
	want := func(n int64) tree.Tree {
		return other.run(other.hashlife, steptest.World(other.workspace, life, 0, circuit(rand.New(rand.NewPCG(5, 5)))), n).Cells
	}
	var stop context.CancelFunc
	s, stops := b.at(store.LeafLevel, func() bool { stop(); return w.Generation.Bit(5) == 0 }), 0
	for ; stops < 50; stops++ {
		var ctx context.Context
		ctx, stop = context.WithCancel(t.Context())
		defer stop()
		var err error
		if w, err = pace.Run(ctx, s, w, num.Sub(big.NewInt(n), w.Generation), nil); err == nil {
			break
		} else if !errors.Is(err, context.Canceled) || !w.Cells.Equal(want(w.Generation.Int64())) {
			t.Fatalf("%v, or other cells at generation %v", err, w.Generation)
		}
	}
	stop = func() {}
	if stops == 0 || !b.run(s, w, n-w.Generation.Int64()).Cells.Equal(want(n)) {
		t.Errorf("other cells after %d stops", stops)
	}
}

func TestQuietCellsAreNeverRead(t *testing.T) {
	b := newBench(t, 16<<20, 1)
	block := naive.World{{X: 0, Y: 0}: 1, {X: 1, Y: 0}: 1, {X: 0, Y: 1}: 1, {X: 1, Y: 1}: 1}
	blocks := steptest.World(b.workspace, life, 0, block)
	for i := range 60 { // 2^60 of them
		cells, err := blocks.Cells.Combine(t.Context(), tree.Union, blocks.Cells.Shift(geom.Pt(int64(1-i%2)*8<<(i/2), int64(i%2)*8<<(i/2))))
		if err != nil {
			t.Fatal(err)
		}
		blocks = blocks.With(cells)
	}
	leaving := naive.World{}
	steptest.Put(leaving, steptest.Headings[0].Reversed().Ships()[0], naive.Cell{X: -20, Y: -20})
	cells, err := blocks.Cells.Combine(t.Context(), tree.Union, steptest.World(b.workspace, life, 0, leaving).Cells)
	if err != nil {
		t.Fatal(err)
	}
	w := blocks.With(cells)
	if !b.run(b.at(store.LeafLevel, always), w, 100_001).Cells.Equal(b.run(b.hashlife, w, 100_001).Cells) {
		t.Error("other cells")
	}
}

func TestTheTunerFindsTheHighestLevelWithFewMisses(t *testing.T) {
	missesAt := map[geom.Level]int{5: 1, 6: 2, 7: 4, 8: 45, 9: 90} // percent
	for _, start := range []geom.Level{5, 8} {
		tuner, workAt := tuner{level: start}, map[geom.Level]int{}
		for tuner.total < 1<<28 {
			some := tally{rounds: 10, lookups: 1000, missed: 10 * missesAt[tuner.level]}
			workAt[tuner.level] += some.work()
			tuner.count(some)
		}
		if workAt[7] < tuner.total/10*9 || tuner.isHopeless() {
			t.Errorf("from level %d: the work by level is %v", start, workAt)
		}
	}
}

func TestTheTunerGivesUpWhereNothingRecurs(t *testing.T) {
	tuner := tuner{level: 9}
	for !tuner.isHopeless() {
		if tuner.count(tally{rounds: 1, lookups: 100, missed: 60}); tuner.total > 1<<22 {
			t.Fatalf("still at level %d after %d lookups' worth", tuner.level, tuner.total)
		}
	}
}
