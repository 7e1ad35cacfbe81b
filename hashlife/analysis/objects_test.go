package analysis_test

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
)

func (b bench) objects(p *hashlife.Pattern) []analysis.Placed {
	return must(analysis.Objects(b.Context(), p))
}

func TestObjectsOfAshAreThoseOfItsCensus(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 2))
	for trial := range share(60) {
		b := newBench(t, []string{"B3/S23", "B3/S23:T40,40", "B36/S23"}[trial%3])
		soup := b.build(naive.Soup(random, b.rule, naive.Cell{X: -8, Y: -8}, 16, 16))
		ash, want, got := b.census(soup, nil), map[string]int64{}, map[string]int64{}
		for _, object := range ash.Objects {
			want[object.Apgcode] = object.Count.Int64()
		}
		for _, object := range b.objects(b.advance(soup, ash.Lifespan.Int64()+random.Int64N(30))) {
			got[object.Apgcode]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("trial %d: got %v, want %v", trial, got, want)
		}
	}
}

func TestObjectsOfChaosHaveEveryCellOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 3))
	for _, r := range naive.Rules(random) {
		if b := newBench(t, r.String()); r.States() == 2 {
			p := b.advance(b.build(naive.Soup(random, r, naive.Cell{}, 10, 10)), 5)
			cells, box := int64(0), hashlife.Rect{}
			for _, object := range b.objects(p) {
				cells, box = cells+object.Population, box.Union(object.Bounds)
			}
			if whole, _ := p.Bounds(); cells != p.Population().Int64() || box.String() != whole.String() {
				t.Errorf("under %v the objects have %d cells in %v, of %v in %v", r, cells, box, p.Population(), whole)
			}
		}
	}
}

func TestWhatOneCallLearnsOfAShapeHoldsOnlyUnderItsRule(t *testing.T) {
	for range 2 {
		for ruleText, want := range map[string]analysis.Kind{"B3/S23": analysis.Oscillator, "B/S12": analysis.StillLife, "B3/S": analysis.Active} {
			if b := newBench(t, ruleText); b.objects(b.draw(blinker))[0].Kind != want {
				t.Errorf("under %s it is not %v", ruleText, want)
			}
		}
	}
}

func TestObjectsBesideWhatIsActive(t *testing.T) {
	b := newBench(t, "B3/S23")
	far := b.draw(block).Shift(hashlife.Point{X: power(10, 30)})
	p := must(b.build(world(rPentomino, 0, 0), world(block, -3, -2), world(lwss, 0, 9), world(glider, 8, 9)).Union(far))
	var got []string
	for _, o := range b.objects(p) {
		got = append(got, fmt.Sprint(o.Kind, " ", o.Apgcode, " ", o.Bounds, " ", o.DX, o.DY))
	}
	const want = "[still-life xs4_33 -3,-2,2,2 0 0 active  0,0,3,3 0 0 still-life xs4_33 1000000000000000000000000000000,0,2,2 0 0" +
		" spaceship xq4_6frc 0,9,5,4 -2 0 spaceship xq4_153 8,9,3,3 1 1]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestLaneAndTimingSayWhereAGliderCameFrom(t *testing.T) {
	b, random := newBench(t, "B3/S23"), rand.New(rand.NewPCG(17, 4))
	for trial := range share(32) {
		lane, timing := random.Int64N(99)-50, random.Int64N(99)
		mirror := []hashlife.Orientation{hashlife.Identity, hashlife.FlipX, hashlife.FlipY, hashlife.Rotate180}[trial%4]
		p := b.build(naiveTurn(world(glider, lane, 0), mirror)).WithGeneration(big.NewInt(timing))
		got := b.objects(must(p.Advance(t.Context(), power(3, int64(2*trial+trial/4%2)))))[0]
		if later := b.objects(b.advance(p, int64(trial/4)))[0]; fmt.Sprint(got.Lane, got.Timing, later.Lane, later.Timing) != fmt.Sprint(lane, timing, lane, timing) {
			t.Errorf("lane %d and timing %d were given as %+v and %+v", lane, timing, got, later)
		}
	}
}

func TestOscillatorsThatPushAStillLifeAreOneObject(t *testing.T) {
	const code = "xp15_4r4y0ccy04r4z4r4y066y04r4"
	b := newBench(t, "B3/S23")
	for phase := range int64(15) {
		if all := b.objects(b.advance(b.with(b.draw(""), code, 0, 0), phase)); len(all) != 1 || all[0].Apgcode != code {
			t.Errorf("phase %d is %+v", phase, all)
		}
	}
}
