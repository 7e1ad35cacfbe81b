package analysis_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
)

// stepToRepeat compares each generation with all before it.
func (b bench) stepToRepeat(p *hashlife.Pattern, most int) (start, period int64, by hashlife.Point) {
	var past []*hashlife.Pattern
	for ; len(past) < most && !p.Empty() && p.Population().Int64() < 500; p = b.advance(p, 1) {
		for i, earlier := range past {
			if by, same := p.Repeats(earlier); same {
				return int64(i), int64(len(past) - i), by
			}
		}
		past = append(past, p)
	}
	return 0, 0, by
}

func TestLongRangeCyclesAreThoseOfSingleSteps(t *testing.T) {
	for _, ruleText := range []string{"R2,C0,S5-8,B7-8", "R1,C0,S3-5,B4,NL"} {
		b, cycles := newBench(t, ruleText), 0
		for seed := range int64(40) {
			soup := must(b.universe.Soup(t.Context(), b.rule, hashlife.SoupOptions{Width: 6, Height: 6, Density: 0.5, Seed: fmt.Sprint(seed)}))
			soup = soup.Shift(hashlife.Pt(seed, -3))
			start, period, by := b.stepToRepeat(soup, 80)
			if period == 0 {
				continue
			}
			cycles++
			if id := b.identify(soup, nil); id.Period != period || id.Start.Int64() != start || !by.Equal(hashlife.Pt(id.DX, id.DY)) {
				t.Errorf("%s, soup %d: got %+v, want period %d from %d, moving by %v", ruleText, seed, id, period, start, by)
			}
		}
		if cycles < 5 {
			t.Errorf("%s: only %d soups repeat", ruleText, cycles)
		}
	}
}

func TestShipFasterThanACellAGeneration(t *testing.T) {
	b := newBench(t, "R2,C0,S,B1,N@000400") // a cell is born two from the only other
	p := b.draw("O")
	if id := b.identify(p, nil); id.Speed() != "2c/1 orthogonal" {
		t.Errorf("got %+v", id)
	}
	if id := b.identifyWith(p, analysis.Options{Period: 1e18}); id.Speed() != "2c/1 orthogonal" {
		t.Errorf("with a period, got %+v", id)
	}
	if id, err := analysis.Identify(t.Context(), p, analysis.Options{Period: math.MaxInt64}); err == nil {
		t.Errorf("beyond a word, got %+v", id)
	}
	if earlier := must(analysis.Rewind(t.Context(), p, big.NewInt(50))); !b.advance(earlier, 50).Equal(p) {
		t.Error("it does not come back")
	}
}

func TestAnExplosionOfLongRangeIsGivenUpWithinItsFirstRound(t *testing.T) {
	b := newBench(t, "R20,C0,S0-1680,B1-1680") // a square that is 40 cells wider each generation
	b.wantReason(b.draw("O"), nil, "103041 cells at generation 8")
}

func TestLongRangeIsNotTakenApart(t *testing.T) {
	b := newBench(t, "R2,C0,S5-8,B7-8")
	ctx, p := t.Context(), b.draw(block)
	_, census := analysis.Census(ctx, p, analysis.Options{})
	_, objects := analysis.Objects(ctx, p)
	_, collisions := analysis.Collisions(ctx, p, p)
	_, _, ruleRange := analysis.RuleRange(ctx, p, 1)
	b = newBench(t, "R1,C0,S3-5,B4,NL")
	p = b.draw(block)
	_, find := analysis.Find(ctx, p, p, analysis.FindOptions{})
	_, encode := apgcode.Encode(ctx, p, 1)
	_, decode := apgcode.Decode(b.universe, b.rule, "xs4_33")
	for i, err := range []error{census, objects, collisions, ruleRange, find, encode, decode} {
		if err == nil || !strings.Contains(err.Error(), ",C0,") {
			t.Errorf("call %d: got %v, want an error that names the rule", i, err)
		}
	}
}
