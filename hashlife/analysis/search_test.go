package analysis_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
)

const (
	eater       = "OO.. O.O. ..O. ..OO"
	p138Code    = "xp138_w8gw259r84z79431y1go4iszx42rik8w12"
	tumblerCode = "xp14_j9d0d9j"
	loaferCode  = "xq7_3nw17862z6952"
)

// with adds the object of an apgcode to p.
func (b bench) with(p *hashlife.Pattern, code string, x, y int64) *hashlife.Pattern {
	return must(p.Union(must(apgcode.Decode(b.universe, b.rule, code)).Shift(hashlife.Pt(x, y))))
}

func (b bench) wantReason(p *hashlife.Pattern, limit *big.Int, want string) {
	b.Helper()
	if id := b.identify(p, limit); id.Kind != analysis.Unknown || !strings.Contains(id.Reason, want) {
		b.Errorf("got %s %s, want a reason with %q", describe(id), id.Reason, want)
	}
}

func TestAnAwkwardPeriodIsSeenWithinAFewPeriods(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	p := b.with(b.with(b.draw(gosperGun), p138Code, 0, -60), tumblerCode, -30, 0)
	var furthest int64
	reached := func(q *hashlife.Pattern) { furthest = max(furthest, q.Generation().Int64()) }
	id := must(analysis.Identify(t.Context(), p, analysis.Options{Reached: reached}))
	const period = 30 * 23 * 7
	if describe(id) != "gun p4830 (0,0) from 0 gains 805" || furthest > 7*period {
		t.Errorf("got %s after %d generations", describe(id), furthest)
	}
}

func TestGrowthVariesWithAShipOfAnotherPeriod(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	b.wantIdentity(b.with(b.draw(gosperGun), loaferCode, -200, -100), nil, "gun p30 (0,0) from 0 gains <nil>")
}

func TestOscillatorsThatNoLaneSeparates(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	p := b.advance(b.build(world(gosperGun, 0, 0), world(eater, 114, 100)), 600)
	p = b.with(b.with(p, p138Code, 70, 10), tumblerCode, 10, 60)
	ash, periods := b.census(p, big.NewInt(100)), int64(1)
	for _, object := range ash.Objects {
		periods *= object.Period
	}
	if ash.Lifespan.Sign() != 0 || len(ash.Objects) != 3 || periods != 30*138*14 {
		t.Errorf("got %+v", ash)
	}
	b.wantReason(p, big.NewInt(100), "only every 4830 generations")
	if id := b.identify(b.with(p, loaferCode, -200, -100), big.NewInt(100)); id.Kind != analysis.Settles || id.Ash.Lifespan.Sign() != 0 {
		t.Errorf("got %+v", id)
	}
}

func TestReplicatorsAndChaosAreGivenUp(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B36/S23")
	b.wantReason(b.draw("..OOO .O..O O...O O..O. OOO.."), nil, "collapses and rises")
	b = newBench(t, "B2/S:T0,128")
	soup := must(b.universe.Soup(t.Context(), b.rule, hashlife.SoupOptions{Width: 64, Height: 64, Density: 0.5, Seed: "a"}))
	b.wantReason(soup, nil, "new debris")
}

func TestChaosAlongALineIsGivenUp(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B017/S1")
	b.wantReason(b.draw("OO..O . ....O .OO O.O.O"), nil, "new debris")
}

// A jump far past this collision would never end.
func TestAFarCollisionThatExplodesIsFound(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B2/S")
	p := b.build(world("O. .O .O O.", 0, 0), world(".O O. O. .O", 1e9+1, 0))
	b.wantReason(p, nil, "changes course near generation 4999999")
}

func TestGrowthAlongAWallIsGivenUp(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B12/S012345678:P0,1")
	b.wantReason(b.build(world("O", 0, 0), world("O", 3e4, 0)), nil, "edge of the grid")
}
