package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func describe(id analysis.Identity) string {
	text := fmt.Sprintf("%v p%d (%d,%d) from %v", id.Kind, id.Period, id.DX, id.DY, id.Start)
	switch {
	case id.Kind == analysis.Unknown:
		return "unknown"
	case id.Kind == analysis.Settles:
		return fmt.Sprint("settles at ", id.Ash.Lifespan)
	case id.Engines > 0:
		return fmt.Sprintf("%s gains %v", text, id.Growth)
	}
	return strings.TrimSpace(text + " " + id.Apgcode)
}

func (b bench) wantIdentity(p *hashlife.Pattern, limit *big.Int, want string) {
	b.Helper()
	if id := b.identify(p, limit); describe(id) != want {
		b.Errorf("got %s %s, want %s", describe(id), id.Reason, want)
	}
}

func TestIdentifyKnownPatterns(t *testing.T) {
	for _, test := range []struct{ rule, picture, want string }{
		{"B3/S23", "", "empty p0 (0,0) from 0"},
		{"B3/S23", diehard, "empty p0 (0,0) from 130"},
		{"B3/S23", "OO O.", "still-life p1 (0,0) from 1 xs4_33"},
		{"B3/S23", "OOOOOOOOOO", "oscillator p15 (0,0) from 2 xp15_4r4z4r4"},
		{"B3/S23", lwss, "spaceship p4 (-2,0) from 0 xq4_6frc"},
		{"B3/S23", rPentomino, "settles at 1103"},
		{"B3/S23", gosperGun, "gun p30 (0,0) from 0 gains 5"},
		{"B3/S23:T16,16", glider, "spaceship p4 (1,1) from 0 xq4_153"},
		{"B3/S23:T16+3,12", glider, "spaceship p4 (1,1) from 0 xq4_153"},
		{"B3/S23:T1000000,1000001", glider, "spaceship p4 (1,1) from 0 xq4_153"},
		{"B3/S23:P30,30", glider, "still-life p1 (0,0) from 51 xs4_33"},
		{"B3/S23:K20*,20", glider, "oscillator p160 (0,0) from 0"},
		{"B3/S23:P0,20", lwss, "spaceship p4 (-2,0) from 0 xq4_6frc"},
		{"Immigration", "XOO", "oscillator p2 (0,0) from 1 xp2_7"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			if test.picture == rPentomino {
				skipIfShort(t)
			}
			b := newBench(t, test.rule)
			b.wantIdentity(b.draw(test.picture), nil, test.want)
		})
	}
}

func TestIdentifyDoesNotTakeHalfATurnOfATorusForTravel(t *testing.T) {
	b := newBench(t, "B3/S23:T12,12")
	p := b.build(world(blinker, -4, 0), world("O O O", 3, -1))
	if id := b.identify(p, nil); id.Kind != analysis.Oscillator || id.Period != 2 {
		t.Errorf("got %s", describe(id))
	}
	b = newBench(t, "B034/S01678:T4,4+2")
	b.wantIdentity(b.build(world("O... O... .OO. .OOO", -2, -2)), nil, "oscillator p2 (0,0) from 11")
}

func TestIdentifyCountsFromThePatternsOwnGenerationAnywhere(t *testing.T) {
	b, far := newBench(t, "B3/S23"), power(10, 40)
	p := b.advance(b.draw(diehard), 30).Shift(hashlife.Point{X: far, Y: new(big.Int).Neg(far)}).WithGeneration(far)
	b.wantIdentity(p, nil, "empty p0 (0,0) from 100")
}

func TestIdentifyHonoursTheLimit(t *testing.T) {
	b := newBench(t, "B3/S23")
	b.wantIdentity(b.draw(diehard), big.NewInt(129), "unknown")
	b.wantIdentity(b.draw(diehard), big.NewInt(130), "empty p0 (0,0) from 130")
	b.wantIdentity(b.draw(gosperGun), big.NewInt(29), "unknown")
	b.wantIdentity(b.draw(gosperGun), big.NewInt(30), "gun p30 (0,0) from 0 gains 5")
	if _, err := analysis.Identify(t.Context(), b.draw(block), analysis.Options{Limit: big.NewInt(-1)}); err == nil {
		t.Error("a negative limit was accepted")
	}
}

func TestIdentifyAHugePopulation(t *testing.T) {
	b := newBench(t, "B3/S23")
	id := b.identify(tiled(b.draw(blinker), 8, 40), nil)
	if describe(id) != "oscillator p2 (0,0) from 0" || id.Activity.Volatility != 0.8 || id.Activity.Heat != math.Ldexp(4, 80) {
		t.Errorf("got %s, %+v", describe(id), id.Activity)
	}
}

func TestAGunIsEstablishedOnlyPastEveryCollision(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	gun := world(gosperGun, 0, 0)
	b.wantIdentity(b.build(gun, world(block, 1e9, 0)), nil, "gun p30 (0,0) from 0 gains 5")
	b.wantIdentity(b.build(gun, world(glider, -1e9, 5000)), nil, "gun p30 (0,0) from 0 gains 5")
	b.wantIdentity(b.build(gun, world(blinker, 0, -50), world(gosperGun, 0, 100)), nil, "gun p30 (0,0) from 0 gains 10")

	// The first glider and the block destroy each other, 4 generations later for each cell further off.
	near := b.identify(b.build(gun, world(block, 114, 100)), nil)
	far := b.build(gun, world(block, 1e9+114, 1e9+100))
	b.wantIdentity(far, nil, "unknown")
	b.wantIdentity(far, power(10, 10), fmt.Sprintf("gun p30 (0,0) from %d gains 5", near.Start.Int64()+4e9))
}

func TestAGunWithAFarEaterIsAnOscillator(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	id := b.identify(b.build(world(gosperGun, 0, 0), world("OO.. O.O. ..O. ..OO", 10014, 10000)), nil)
	if id.Kind != analysis.Oscillator || id.Period != 30 || id.Start.Int64() < 39000 {
		t.Errorf("got %s", describe(id))
	}
}

func TestTwoEnginesHaveAPeriodButNoSpeed(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	id := b.identify(b.draw(twoEngineSeed), nil)
	if id.Kind != analysis.Puffer || id.Period != 288 || id.Engines != 2 || id.Speed() != "" || id.Growth.Int64() != 64 {
		t.Errorf("got %s with %d engines", describe(id), id.Engines)
	}
}

func TestSameEngine(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	gun := b.draw(gosperGun)
	id := b.identify(must(b.advance(gun, 47).Orient(hashlife.Transpose)), nil)
	if !must(id.SameEngine(t.Context(), gun)) {
		t.Error("a gun differs from itself, turned and advanced")
	}
	for _, other := range []*hashlife.Pattern{b.build(world(gosperGun, 0, 0), world(block, 0, -9)), b.draw(glider)} {
		if must(id.SameEngine(t.Context(), other)) {
			t.Errorf("a gun matches another pattern, of %v cells", other.Population())
		}
	}
}

func TestExplosionsAreGivenUp(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B1357/S012345678")
	if id := b.identify(b.draw(rPentomino), nil); id.Kind != analysis.Unknown || !strings.Contains(id.Reason, "ever faster") {
		t.Errorf("got %s %s", describe(id), id.Reason)
	}
}

func TestSearchesStopWithTheirContext(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	for _, picture := range []string{rPentomino, gosperGun} {
		for calls, err := 1, context.Canceled; err != nil; calls *= 2 {
			ctx := &countdown{t.Context(), calls}
			if _, err = analysis.Identify(ctx, b.draw(picture), analysis.Options{}); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatalf("Identify: %v", err)
			}
			ctx.left = calls
			if _, err := analysis.Census(ctx, b.draw(picture), analysis.Options{}); ctx.left < 0 && !errors.Is(err, context.Canceled) {
				t.Fatalf("Census, cancelled at check %d: %v", calls, err)
			}
		}
	}
}

// A countdown is a context that ends after it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestSpeed(t *testing.T) {
	for want, id := range map[string]analysis.Identity{
		"":                {Period: 2},
		"c/4 diagonal":    {Period: 4, DX: -1, DY: 1},
		"2c/4 orthogonal": {Period: 4, DY: -2},
		"(2,1)c/6":        {Period: 6, DX: -1, DY: -2},
	} {
		if got := id.Speed(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// naiveCycle steps w until it repeats in place, and returns every generation up
// to that one and the first of the cycle.
func naiveCycle(w naive.World, r rule.Rule, most int) (history []naive.World, start int, found bool) {
	seen := map[string]int{}
	for n := range most {
		history = append(history, w)
		key := fmt.Sprint(w, r.Alternates() && n%2 == 1 && len(w) > 0)
		start, found = seen[key]
		if found {
			return history, start, true
		}
		seen[key], w = n, w.Advance(r, n, 1)
	}
	return nil, 0, false
}

func naiveHeat(cycle []naive.World) float64 {
	changes := 0
	for i := range cycle[1:] {
		for _, pair := range [][2]naive.World{{cycle[i], cycle[i+1]}, {cycle[i+1], cycle[i]}} {
			for cell := range pair[0] {
				if pair[1][cell] == 0 {
					changes++
				}
			}
		}
	}
	return float64(changes) / float64(len(cycle)-1)
}

func TestIdentifyAndCensusAgreeWithNaiveSteppingOnEveryGrid(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(6, 3)), 0
	for range share(3) {
		for _, family := range some(3, naive.Rules(random)...) {
			for _, grid := range naive.Grids(random, 4, 8) {
				b := newBench(t, family.WithGrid(grid).String())
				left, top := grid.Corner()
				w := naive.Soup(random, b.rule, naive.Cell{X: left, Y: top}, grid.Width, grid.Height)
				if history, start, found := naiveCycle(w, b.rule, 60); found {
					b.compareCycle(b.build(w), history, start)
					compared++
				}
			}
		}
	}
	if compared < share(20) {
		t.Errorf("only %d soups settled", compared)
	}
}

func (b bench) compareCycle(p *hashlife.Pattern, history []naive.World, start int) {
	id, period := b.identify(p, nil), int64(len(history)-1-start)
	right := id.Kind != analysis.Unknown && id.Start.Int64() == int64(start)
	switch {
	case len(history[start]) == 0:
		right = right && id.Kind == analysis.Empty
	case id.Kind == analysis.Spaceship:
		right = right && b.rule.Grid().Topology == rule.Torus && period%id.Period == 0
	default:
		right = right && id.Period == period
	}
	if !right || id.Activity != nil && math.Abs(id.Activity.Heat-naiveHeat(history[start:])) > 1e-9 {
		b.Errorf("%v, %v: got %s %+v, want period %d from %d", b.rule, history[0], describe(id), id.Activity, period, start)
	}
	if ash := b.census(p, nil); ash.Lifespan.Int64() != int64(start) || cellsIn(ash) != int64(len(history[start])) {
		b.Errorf("%v, %v: got %+v, want %d cells from %d", b.rule, history[0], ash, len(history[start]), start)
	}
}
