package direct

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

func newStepper(bytes int64) (*Stepper, *tree.Workspace) {
	s := store.New(bytes, 1)
	return New(step.New(s, kernel.Auto, 1)), tree.NewWorkspace(s)
}

func TestEveryRuleAndCountMatchesTheNaiveStepper(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	s, trees := newStepper(64 << 20)
	for _, r := range slices.Concat(naive.Rules(random), naive.ManyStateRules(random)) {
		cells := naive.Soup(random, r, naive.Cell{X: random.Int64N(99) - 50, Y: random.Int64N(99) - 50}, 9, 7)
		w, generation := steptest.World(trees, r, 0, cells), 0
		for _, n := range []int{1, 1 + random.IntN(16), 17 + random.IntN(16)} {
			next, done, err := s.Advance(t.Context(), w, big.NewInt(int64(n)))
			if err != nil || done == r.HasTransition() {
				t.Fatalf("%v: %v, %v", r, done, err)
			} else if done {
				cells, w, generation = cells.Advance(r, generation, n), next, generation+n
				steptest.Expect(t, w, generation, cells)
			}
		}
	}
}

func TestLightReachesEveryNeighbouringLeaf(t *testing.T) {
	s, trees := newStepper(64 << 20)
	flood, _ := rule.Parse("B12345678/S012345678")
	for at := range int64(32) {
		for _, n := range []int{1, 2, 15, 16} {
			cells := naive.World{{X: at, Y: 31 - at}: 1, {X: 100 + at, Y: at}: 1}
			w, _, _ := s.Advance(t.Context(), steptest.World(trees, flood, 0, cells), big.NewInt(int64(n)))
			steptest.Expect(t, w, n, cells.Advance(flood, 0, n))
		}
	}
}

func TestPatternsThatAreKeptOutliveCollections(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	s, trees := newStepper(1 << 20)
	var checks []func()
	for i := 0; trees.Store().Collections() < 3; i++ {
		cells := naive.Soup(random, rule.Rule{}, naive.Cell{X: 28, Y: 28}, 8, 8)
		w, _, err := s.Advance(t.Context(), steptest.World(trees, rule.Rule{}, 0, cells), big.NewInt(3))
		if err != nil {
			t.Fatal(err)
		}
		if i%101 == 0 {
			checks = append(checks, func() { steptest.Expect(t, w, 3, cells.Advance(rule.Rule{}, 0, 3)) })
		}
	}
	for _, check := range checks {
		check()
	}
}
