package analysis_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

const moldCode = "xp4_37bkic"

func TestFiguresAreThoseOfEachCellsHistory(t *testing.T) {
	b := newBench(t, "B3/S23")
	mixed := b.with(b.with(b.with(b.draw(blinker), moldCode, -20, 0), "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 20, 9), "xs4_33", 0, 9)
	for _, p := range []*hashlife.Pattern{b.with(b.draw(""), moldCode, 5, -7), b.with(b.draw(""), tumblerCode, 0, 0), mixed} {
		id := b.identify(p, nil)
		phases, all, least, most := []naive.World{worldOf(p)}, naive.World{}, 1<<30, 0
		for n := range id.Period {
			maps.Copy(all, phases[n])
			least, most, phases = min(least, len(phases[n])), max(most, len(phases[n])), append(phases, phases[n].Advance(b.rule, 0, 1))
		}
		byPeriod := map[int64]int{}
		for at := range all {
			history := ""
			for _, w := range phases[1:] {
				history += fmt.Sprint(w[at])
			}
			byPeriod[int64(strings.Index((history + history)[1:], history)+1)]++
		}
		box, _ := b.build(all).Bounds()
		f := id.Figures
		got := fmt.Sprint(f.MinPopulation, f.MaxPopulation, f.Rotor, f.StrictVolatility, f.Envelope)
		if want := fmt.Sprint(least, most, len(all)-byPeriod[1], float64(byPeriod[id.Period])/float64(len(all)), box); got != want {
			t.Errorf("period %d: got %s, want %s", id.Period, got, want)
		}
	}
}

func TestSymmetry(t *testing.T) {
	b := newBench(t, "B/S012345678")
	for picture, want := range map[string]hashlife.Symmetry{
		glider: hashlife.C1, "OO. .OO": hashlife.C2, ".O.. .OOO OOO. ..O.": hashlife.C4, "OOO .O.": hashlife.D2, "O. OO O.": hashlife.D2,
		"OO O.": hashlife.D2Diagonal, "OO .O": hashlife.D2Diagonal, blinker: hashlife.D4, "O. .O": hashlife.D4Diagonal, block: hashlife.D8,
	} {
		if got := b.identify(b.draw(picture), nil).Figures.Symmetry; got != want {
			t.Errorf("%s: got %v, want %v", picture, got, want)
		}
	}
}

func TestRuleRange(t *testing.T) {
	b := newBench(t, "B3/S23")
	least, most, err := analysis.RuleRange(t.Context(), b.draw(glider), 4)
	if got := fmt.Sprint(least, most, err); got != "B3aijn/S2ae3jnr B2ikn34-r5-n678/S0234-k5678 <nil>" {
		t.Errorf("the glider's rules are %s", got)
	}
	least, most, err = analysis.RuleRange(t.Context(), b.draw(diehard), 130)
	for _, r := range []rule.Rule{must(least, err), most} {
		if w := world(diehard, 0, 0); w.Advance(r, 0, 129).Diff(w.Advance(b.rule, 0, 129)) != "" || len(w.Advance(r, 0, 130)) > 0 {
			t.Errorf("diehard does something else under %v", r)
		}
	}
	for _, text := range []string{"B2/S34H", "B03/S23", "B0123478/S01234678", "B3/S23:T9,9"} {
		if _, _, err := analysis.RuleRange(t.Context(), newBench(t, text).draw(block), 1); err == nil {
			t.Errorf("%s has a range", text)
		}
	}
}
