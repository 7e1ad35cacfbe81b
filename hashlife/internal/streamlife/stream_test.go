package streamlife

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

func TestSoupsAndShortStreamsMatchTheNaiveStepper(t *testing.T) {
	b, random := newBench(t, 64<<20, 1), rand.New(rand.NewPCG(1, 1))
	for _, h := range steptest.Headings {
		for _, cells := range []naive.World{
			naive.Soup(random, life, naive.Cell{X: -7, Y: 25}, 14, 14),
			steptest.Streams(random, h, 3, 4, 60),
			steptest.Streams(random, h, 3, 17, 60),
		} {
			w, done := b.world(cells), 0
			for _, n := range steptest.Size([]int{1, 15, 16, 17, 36, 128, 71}, []int{1, 16, 71}) {
				w, cells, done = b.jump(b.NewStepper(), w, int64(n)), cells.Advance(life, 0, n), done+n
				steptest.Expect(t, w, done, cells)
			}
		}
	}
}

func TestStreamsThatPassGrazeAndCollideMatchHashlife(t *testing.T) {
	b, random := newBench(t, 256<<20, 1), rand.New(rand.NewPCG(2, 2))
	for _, h := range steptest.Headings {
		for lanes := int64(-16); lanes <= 16; lanes += steptest.Size[int64](1, 8) {
			// The streams are sorted before they meet, and the lone cell shifts them against the lattice.
			cells := steptest.Streams(random, h, 5, lanes, 300)
			cells[naive.Cell{X: -1200 - random.Int64N(256), Y: -100 - random.Int64N(256)}] = 1
			w, n := at(cells, naive.Cell{X: random.Int64N(256), Y: random.Int64N(256)}), 900+random.Int64N(300)
			got := b.jump(b.NewStepper(), b.jump(b.NewStepper(), b.world(w), 16), n-16)
			if !got.Cells.Equal(b.jump(b.hashlife, b.world(w), n).Cells) {
				t.Errorf("heading %v, %d lanes apart: other cells after %d generations", h, lanes, n)
			}
		}
	}
}

// traffic is two long streams that pass, two short ones that cross them, and a soup in their way.
func traffic(seed uint64, ships int) naive.World {
	random := rand.New(rand.NewPCG(seed, 3))
	cells := steptest.Streams(random, steptest.Headings[seed%4], ships, 30, 0)
	steptest.Put(cells, steptest.Streams(random, steptest.Headings[(seed+1)%4], 5, 256, 0), naive.Cell{X: 50, Y: -150})
	steptest.Put(cells, naive.Soup(random, life, naive.Cell{}, 16, 16), steptest.Headings[seed%4].Place(-100, 15))
	return cells
}

func TestHelpersAndCollectionsLeaveTheAnswerAlone(t *testing.T) {
	for seed, threads := range steptest.Size([]int{1, 2, 3, 7}, []int{2, 3}) {
		cells, roomy, tight := traffic(uint64(seed), 60), newBench(t, 256<<20, 1), newBench(t, 1<<20, threads)
		if threads > 2 { // a small budget allows only two
			tight = newBench(t, 64<<20, threads)
		}
		w := tight.world(cells)
		for range 3 {
			w = tight.jump(tight.NewStepper(), w, 1000)
		}
		if !w.Cells.Equal(roomy.jump(roomy.hashlife, roomy.world(cells), 3000).Cells) || threads <= 2 && tight.store.Collections() < 3 {
			t.Errorf("%d threads: other cells, or only %d collections", threads, tight.store.Collections())
		}
	}
}

// Slack that runs out stops a pass just as its context does, but at a square that can be chosen.
func TestAPassStoppedAnywhereRemembersNothingWrong(t *testing.T) {
	for threads := 1; threads <= 2; threads++ {
		b, cells, stops := newBench(t, 8<<20, threads), traffic(0, 30), 0
		w, want := b.world(cells), b.jump(b.hashlife, b.world(cells), 1500)
		for slack := int64(0); ; slack += 1 + slack/steptest.Size[int64](8, 3) {
			got, _, err := b.Try(t.Context(), w, big.NewInt(1500), Terms{Slack: slack, Spacing: 20})
			if errors.Is(err, world.ErrGivesUp) {
				stops++
				continue
			}
			if err != nil || !got.Cells.Equal(want.Cells) || stops < 20 {
				t.Errorf("after %d stops: %v, or other cells", stops, err)
			}
			break
		}
	}
}

func TestPassingStreamsTakeFarFewerNodes(t *testing.T) {
	for _, h := range steptest.Size(steptest.Headings, steptest.Headings[:1]) {
		nodes := func(stepper func(bench) world.Stepper) (world.World, int64) {
			b := newBench(t, 256<<20, 1)
			w := b.jump(stepper(b), b.world(steptest.Streams(rand.New(rand.NewPCG(4, 4)), h, 200, 40, 0)), 1<<13)
			return w, b.store.Stats().Nodes
		}
		got, few := nodes(func(b bench) world.Stepper { return b.NewStepper() })
		want, many := nodes(func(b bench) world.Stepper { return b.hashlife })
		if !got.Cells.Equal(want.Cells) || 2*few > many {
			t.Errorf("heading %v: other cells, or %d nodes against Hashlife's %d", h, few, many)
		}
	}
}

func TestAResultStaysSortedWhenMoved(t *testing.T) {
	b := newBench(t, 64<<20, 1)
	start := b.world(steptest.Streams(rand.New(rand.NewPCG(5, 5)), steptest.Headings[0], 100, 40, 0))
	sorted := b.jump(b.NewStepper(), start, 64)
	sorted = sorted.With(sorted.Cells.Shift(geom.Pt(1001, -77)))
	got, left, err := b.Try(t.Context(), sorted, big.NewInt(1024), Terms{Slack: 100, Spacing: 7})
	if err != nil || left <= 100 || !got.Cells.Equal(b.jump(b.hashlife, sorted, 1024).Cells) {
		t.Errorf("%v, or other cells, or a slack of %d", err, left)
	}
}

func TestAPairIsNotTakenForASquareOrAStack(t *testing.T) {
	newBench(t, 64<<20, 1).host(kernelLevel, func(w worker) {
		dot := []store.Leaf{{1}}
		ids := make([]store.ID, 4)
		w.Fail(w.Writer().Leaves(dot, ids))
		w.Fail(w.Writer().Stacks([][]store.Leaf{dot, dot}, ids[1:]))
		w.Fail(w.Writer().Nodes([]store.Quad{store.Join(ids[0], ids[0], store.Empty, store.Empty), store.PairOf(ids[0], ids[0])}, ids[2:]))
		for i, id := range ids {
			want := [2]store.ID{id, store.Empty}
			if i == 3 {
				want = [2]store.ID{ids[0], ids[0]}
			}
			if first, second := w.store.Halves(id); want != [2]store.ID{first, second} {
				t.Errorf("node %d of %v has the halves %d and %d", i, ids, first, second)
			}
		}
	})
}
