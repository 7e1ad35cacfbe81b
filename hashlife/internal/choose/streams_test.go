package choose

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/pace"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/stream"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

func (b bench) streams(r rule.Rule, ships int, lanes int64) world.World {
	return steptest.World(b.forest, r, 0, steptest.Streams(rand.New(rand.NewPCG(1, 1)), steptest.Headings[0], ships, lanes, 0))
}

// untiled is a run that the clock has no say in.
func (b bench) untiled(scout *Scout, forced Kind) *Stepper {
	s := New(b.engine, scout, forced, b.used)
	s.meddle = func() bool { return false }
	return s
}

func TestStreamsThatPassAreFoundInOneRunOrMany(t *testing.T) {
	const lanes = 40
	ships, generations := steptest.Size(400, 200), steptest.Size[int64](1<<14, 1<<13)
	alone := newBench(t, 1<<30, 1)
	want := alone.run(alone.untiled(NewScout(alone.engine), Hashlife), alone.streams(rule.Rule{}, ships, lanes), big.NewInt(generations))
	if alone.used.Has(Streams) {
		t.Error("streams were used though Hashlife was forced")
	}
	for _, runs := range steptest.Size([]int64{1, 64}, []int64{32}) {
		b := newBench(t, 1<<30, 1)
		scout, w := NewScout(b.engine), b.streams(rule.Rule{}, ships, lanes)
		for range runs {
			w = b.run(b.untiled(scout, Auto), w, big.NewInt(generations/runs))
		}
		if !w.Cells.Equal(want.Cells) || !b.used.Has(Streams) || scout.due != 0 {
			t.Errorf("%d runs: other cells, or streams were not used, or lost", runs)
		}
	}
}

func TestStreamsThatLoseGiveWayForLong(t *testing.T) {
	b, n := newBench(t, 1<<30, 1), big.NewInt(1000)
	const credit = 1000
	scout, w := NewScout(b.engine), b.soup(rule.Rule{}, 100)
	scout.terms, scout.most = stream.Terms{Credit: credit, Spacing: 7}, credit
	got := b.run(b.untiled(scout, Auto), w, n)
	if !got.Cells.Equal(b.run(b.untiled(scout, Hashlife), w, n).Cells) || !b.used.Has(Streams) || scout.terms.Credit > 0 || scout.due != squaresPerLoss*credit {
		t.Errorf("other cells, or the turn is %+v", scout.turn)
	}
}

func TestOtherRulesNeverGoToStreams(t *testing.T) {
	for _, r := range naive.Rules(rand.New(rand.NewPCG(3, 3))) {
		b := newBench(t, 64<<20, 1)
		b.run(b.untiled(NewScout(b.engine), Streams), b.soup(r, 20), big.NewInt(20))
		if b.used.Has(Streams) != (r.String() == "B3/S23") {
			t.Errorf("%v: streams were used: %v", r, b.used.Has(Streams))
		}
	}
}

// restless is a stepper whose streams get a little credit at random.
type restless struct {
	*Stepper
	random *rand.Rand
}

func (r restless) Step(ctx context.Context, w world.World, slice, left *big.Int) (world.Outcome, error) {
	r.scout.terms.Credit = r.random.Int64N(4000) - 1000
	most := big.NewInt(1 + r.random.Int64N(200))
	if r.field != nil {
		left = num.Min(left, most)
	}
	return r.Stepper.Step(ctx, w, num.Min(slice, most), left)
}

func TestAllThreeAtRandomLeaveTheAnswerAlone(t *testing.T) {
	random, n := rand.New(rand.NewPCG(4, 4)), big.NewInt(3000)
	for i, lanes := range []int64{3, 7, 9, 30} {
		b := newBench(t, []int64{2 << 20, 64 << 20}[i%2], 1+i%3)
		w, s := b.streams(rule.Rule{}, 20, lanes), New(b.engine, NewScout(b.engine), Auto, b.used)
		s.meddle = func() bool { return random.IntN(2) == 0 }
		got, err := pace.Run(t.Context(), restless{s, random}, w, n, nil)
		if err != nil || !b.used.Has(Streams) || !b.used.Has(Tiles) || !got.Cells.Equal(b.run(b.untiled(s.scout, Hashlife), w, n).Cells) {
			t.Errorf("%d lanes apart: %v, or a stepper was left out, or other cells", lanes, err)
		}
	}
}
