package analysis_test

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// withWall adds a row of 40 walls.
func withWall(cells naive.World, left, y int64) naive.World {
	for x := range int64(40) {
		cells[naive.Cell{X: left + x, Y: y}] = rule.Wall
	}
	return cells
}

func (b bench) ofStates(cells naive.World) *hashlife.Pattern {
	builder := b.universe.NewBuilder(b.rule)
	for c, state := range cells {
		if err := builder.Add(hashlife.Run{X: c.X, Y: c.Y, Length: 1, State: hashlife.State(state)}); err != nil {
			b.Fatal(err)
		}
	}
	return must(builder.Pattern())
}

// liveOf drops marks and walls.
func liveOf(cells naive.World) naive.World {
	live := naive.World{}
	for c, state := range cells {
		if state%2 == 1 {
			live[c] = 1
		}
	}
	return live
}

func TestWallsCountOnlyWhenTheyAreMet(t *testing.T) {
	b := newBench(t, "LifeSuper")
	marks := naive.World{{X: 9, Y: 9}: 4, {X: 0, Y: 2}: 9}
	marked := world(glider, 0, 0)
	maps.Copy(marked, marks)
	for _, c := range some(3, []struct {
		want  string
		cells naive.World
	}{
		{"spaceship p4 xq4_153 from 0, in 0,0,4,4", marked},
		{"spaceship p4 xq4_153 from 0, in 5,7,4,4", withWall(world(glider, 5, 7), -60, 20)},
		{"empty p0  from 72", withWall(world(glider, 0, 0), 0, 20)},
		{"empty p0  from 399992", withWall(world(glider, 0, 0), 99980, 100000)},
		{"gun p30  from 0", withWall(world(gosperGun, 0, 0), -60, 40)},
		{"oscillator p30  from 117, in 0,0,54,40", withWall(world(gosperGun, 0, 0), 30, 40)},
	}...) {
		want, cells := c.want, c.cells
		id := must(analysis.Identify(t.Context(), b.ofStates(cells), analysis.Options{}))
		got := fmt.Sprintf("%v p%d %s from %v", id.Kind, id.Period, id.Apgcode, id.Start)
		if id.Figures != nil {
			got += fmt.Sprint(", in ", id.Figures.Envelope)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if start := int(id.Start.Int64()); start > 0 && start < 1000 {
			repeats := func(from int) bool {
				at := cells.Advance(b.rule, 0, from)
				return maps.Equal(liveOf(at), liveOf(at.Advance(b.rule, from, max(int(id.Period), 1))))
			}
			if !repeats(start) || repeats(start-1) {
				t.Errorf("%s: the naive stepper has another start", want)
			}
		}
	}
}

// The census must be that of the live cells, once those have left the wall for good.
func TestCensusRespectsWalls(t *testing.T) {
	b, plain, random := newBench(t, "LifeHistory"), newBench(t, "B3/S23"), rand.New(rand.NewPCG(16, 16))
	for range share(8) {
		p := b.ofStates(withWall(naive.Soup(random, plain.rule, naive.Cell{}, 7, 7), -15, 9))
		ash, err := analysis.Census(t.Context(), p, analysis.Options{})
		if err != nil {
			t.Fatal(err)
		}
		liveAt := func(n *big.Int) *hashlife.Pattern { return must(must(p.Advance(t.Context(), n)).Convert(plain.rule)) }
		alone := must(analysis.Census(t.Context(), liveAt(ash.Lifespan), analysis.Options{}))
		later := must(liveAt(ash.Lifespan).Advance(t.Context(), big.NewInt(1e4)))
		if fmt.Sprint(alone.Objects) != fmt.Sprint(ash.Objects) || alone.Lifespan.Sign() != 0 || !later.Equal(liveAt(later.Generation())) {
			t.Errorf("at %v the census is %v, but the live cells have %v after %v more", ash.Lifespan, ash.Objects, alone.Objects, alone.Lifespan)
		}
	}
}

func TestWholeRepeatsUnderOtherRules(t *testing.T) {
	photon := newBench(t, "/2/3").ofStates(world("OO XX", 0, 0))
	// Two cells fire, two rest and two go out.
	if id := must(analysis.Identify(t.Context(), photon, analysis.Options{})); id.Speed() != "c/1 orthogonal" || id.DY != -1 || id.Activity.Heat != 6 || id.Apgcode != "" {
		t.Errorf("the photon is %+v", id)
	}
	// Its cells are never dead, so only their states tell the phases apart.
	ring := naive.World{{X: 1}: 2, {X: 2}: 1, {X: 3, Y: 1}: 3, {X: 2, Y: 2}: 3, {X: 1, Y: 2}: 3, {Y: 1}: 3, {X: 9}: 1}
	id := must(analysis.Identify(t.Context(), newBench(t, "WireWorld").ofStates(ring), analysis.Options{}))
	if got := fmt.Sprint(id.Kind, id.Period, id.Start, id.Activity.Heat, id.Figures.Rotor); got != "oscillator 6 2 3 6" {
		t.Errorf("the clock is %s", got)
	}
}

func TestWhatARuleRulesOutIsRefused(t *testing.T) {
	ctx, history := t.Context(), newBench(t, "LifeHistory")
	photon, gun := newBench(t, "/2/3").ofStates(world("OO XX", 0, 0)), history.ofStates(withWall(world(gosperGun, 0, 0), 30, 40))
	labelled := newBench(t, "LifeSuper").ofStates(naive.World{{}: 1, {X: 1}: 1, {X: 2}: 1, {X: 1, Y: 1}: 14, {X: 1, Y: 2}: rule.Wall})
	failure := func(results ...any) string { return fmt.Sprint(results[len(results)-1]) }
	for _, c := range [][2]string{
		{failure(analysis.Census(ctx, photon, analysis.Options{})), "needs a rule of two states"},
		{failure(analysis.Objects(ctx, photon)), "needs a rule of two states"},
		{failure(analysis.Find(ctx, photon, photon, analysis.FindOptions{})), "needs a rule of two states"},
		{failure(analysis.Collisions(ctx, photon, photon)), "needs a rule of two states"},
		{failure(analysis.Census(ctx, gun, analysis.Options{})), "period 30 that keeps meeting its walls"},
		{failure(analysis.Collisions(ctx, history.ofStates(world(glider, 0, 0)), gun)), "walls"},
		{failure(analysis.Identify(ctx, labelled, analysis.Options{})), "a label beside a wall"},
		{failure(analysis.RuleRange(ctx, gun, 30)), "walls"},
		{failure(analysis.Rewind(ctx, gun, big.NewInt(30))), "walls"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("the error is %s, want %s", c[0], c[1])
		}
	}
}
