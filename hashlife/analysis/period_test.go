package analysis_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// large adds enough blocks to p, out of its way, for it to be searched in strides.
func (b bench) large(p *hashlife.Pattern) *hashlife.Pattern {
	return must(p.Union(tiled(b.draw(block), 8, 5).Shift(hashlife.Pt(0, 300))))
}

// slowOscillator has the periods 138, 14 and 15.
func (b bench) slowOscillator() *hashlife.Pattern {
	return b.with(b.with(b.with(b.draw(""), p138Code, 0, 0), tumblerCode, 60, 0), pentadecathlonCode, 90, 0)
}

func (b bench) identifyWith(p *hashlife.Pattern, o analysis.Options) analysis.Identity {
	return must(analysis.Identify(b.Context(), p, o))
}

func motionOf(id analysis.Identity) string {
	return fmt.Sprintf("%v p%d (%d,%d) from %v", id.Kind, id.Period, id.DX, id.DY, id.Start)
}

func TestLargePatternsGetTheirLeastPeriodAndFirstGeneration(t *testing.T) {
	b := newBench(t, "B3/S23")
	for want, p := range map[string]*hashlife.Pattern{
		"still-life p1 (0,0) from 0":      b.large(b.draw("")),
		"oscillator p15 (0,0) from 2":     b.large(b.draw("OOOOOOOOOO")),
		"oscillator p4830 (0,0) from 0":   b.large(b.slowOscillator()),
		"oscillator p4830 (0,0) from 130": b.large(must(b.slowOscillator().Union(b.draw(diehard).Shift(hashlife.Pt(170, 0))))),
		"spaceship p7 (0,1) from 0":       tiled(b.with(b.draw(""), loaferCode, 0, 0), 20, 4),
		"gun p30 (0,0) from 0":            b.large(b.draw(gosperGun).Shift(hashlife.Pt(400, 0))),
	} {
		if got := motionOf(b.identify(p, nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALargePatternTakesFewStridesAndSaysWhatItRuledOut(t *testing.T) {
	b := newBench(t, "B3/S23")
	var ruledOut []int
	var last string
	b.identifyWith(b.large(b.slowOscillator()), analysis.Options{Learned: func(clause string) {
		var period int
		if _, err := fmt.Sscanf(clause, "no period up to %d had begun by generation 0", &period); err == nil {
			ruledOut = append(ruledOut, period)
		}
		last = clause
	}})
	if n := len(ruledOut); n == 0 || n > 150 || slices.Max(ruledOut) >= 4830 || last != "it is a period-4830 oscillator" {
		t.Errorf("it ruled out %v, and then said %q", ruledOut, last)
	}
}

// Strides see this period only at twice its length, which is past the limit.
func TestALargePatternIsKnownUpToTheLimitAndNoFurther(t *testing.T) {
	b := newBench(t, "B3/S23")
	p := b.large(b.with(b.with(b.draw(""), p138Code, 0, 0), pentadecathlonCode, 90, 0))
	if within, past := b.identify(p, big.NewInt(690)), b.identify(p, big.NewInt(689)); within.Period != 690 || past.Kind != analysis.Unknown {
		t.Errorf("got %s and %s", motionOf(within), motionOf(past))
	}
}

func TestAClaimedPeriod(t *testing.T) {
	const refuted = "unknown p0 (0,0) from <nil>"
	for _, c := range []struct {
		rule, picture string
		period        int64
		want          string
	}{
		{"B3/S23", glider, 4, "spaceship p4 (1,1) from 0"},
		{"B3/S23", glider, 1e18, "spaceship p4 (1,1) from 0"},
		{"B3/S23", glider, 6, refuted},
		{"B3/S23", block, 7, "still-life p1 (0,0) from 0"},
		{"B3/S23", "", 7, "empty p0 (0,0) from 0"},
		{"B3/S23", "OO O.", 1, refuted}, // it only becomes a block
		{"B3/S23", gosperGun, 30, refuted},
		{"B3/S23:T6,6", glider, 20, "spaceship p4 (1,1) from 0"}, // by then it lies across an edge
		{"B3/S23:T6,6", glider, 22, refuted},
		{"Immigration", "OXO", 2, "oscillator p2 (0,0) from 0"},
		{"Immigration", "OOX", 2, refuted},
	} {
		b := newBench(t, c.rule)
		id := b.identifyWith(b.draw(c.picture), analysis.Options{Period: c.period, Limit: big.NewInt(0)})
		if motionOf(id) != c.want || (c.want == refuted) != strings.Contains(id.Reason, fmt.Sprint("after ", c.period)) {
			t.Errorf("%+v: got %s %s", c, motionOf(id), id.Reason)
		}
	}
}

func TestCostlyMeasuresAreLeftOutUnlessAskedFor(t *testing.T) {
	skipIfShort(t)
	b := newBench(t, "B3/S23")
	p := b.with(b.with(b.draw(""), p138Code, 0, 0), pentadecathlonCode, 90, 0)
	alone := b.identify(p, nil)
	for i := range int64(700) { // at no regular distance, so that each has squares of its own
		p = must(p.Union(b.draw(block).Shift(hashlife.Pt(200+20*i+i*i%13, i*i*i%4099))))
	}
	quick, whole := b.identify(p, nil), b.identifyWith(p, analysis.Options{Measure: true})
	if quick.Period != 690 || quick.Mod == 0 || quick.Activity != nil || quick.Figures != nil || quick.Apgcode != "" {
		t.Errorf("got %+v", quick)
	}
	if whole.Activity == nil || whole.Activity.Heat != alone.Activity.Heat || !strings.HasPrefix(whole.Apgcode, "xp690_") {
		t.Errorf("got %+v", whole)
	}
}

// The figures are the published ones.
func TestWhatSettlesHasItsLifespanAndCensus(t *testing.T) {
	b := newBench(t, "B3/S23")
	p := b.draw(rPentomino)
	id := b.identify(p, nil)
	if id.Kind != analysis.Settles || id.Ash.Lifespan.Int64() != 1103 || id.Ash.Population.Int64() != 116 || fmt.Sprint(*id.Ash) != fmt.Sprint(b.census(p, nil)) {
		t.Errorf("got %+v with %+v", id, id.Ash)
	}
	b.wantIdentity(p, big.NewInt(1102), "unknown")
}
