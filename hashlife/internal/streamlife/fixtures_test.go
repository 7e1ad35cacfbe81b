package streamlife

import (
	"math/big"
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

var life rule.Rule

type bench struct {
	*testing.T
	*Engine
	workspace *tree.Workspace
}

func newBench(t *testing.T, budget int64, threads int) bench {
	s := store.New(budget, threads)
	return bench{t, New(step.New(s, kernel.Auto, threads)), tree.NewWorkspace(s)}
}

func (b bench) world(cells naive.World) world.World {
	return steptest.World(b.workspace, life, 0, cells)
}

func (b bench) jump(s world.Stepper, w world.World, n int64) world.World {
	b.Helper()
	outcome, err := s.Step(b.Context(), w, big.NewInt(n), big.NewInt(n))
	if err != nil {
		b.Fatal(err)
	}
	return outcome.World
}
