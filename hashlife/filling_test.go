package hashlife_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func fillingRule(t *testing.T, states int, symmetries, lines string, g rule.Grid) rule.Rule {
	text := fmt.Sprintf("@RULE Tide\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:%s\n0000000001\n%s", states, symmetries, lines)
	r, err := rule.Library{Embedded: text, AllowFilling: true}.Parse("Tide" + g.String())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestATableThatFillsSpaceMatchesTheNaiveStepper(t *testing.T) {
	random, u := rand.New(rand.NewPCG(1, 1)), must(hashlife.New(hashlife.Options{Threads: 1}))
	for i, g := range naive.Grids(random, 8, 14) {
		if g.Width == 0 || g.Height == 0 {
			continue
		}
		states := 2 + i%3
		lines := fmt.Sprintf("var a={0,1,%d}\n", states-1)
		for _, name := range "bcdefg" {
			lines += fmt.Sprintf("var %c={a}\n", name)
		}
		for range 9 {
			lines += fmt.Sprintf("%d,%d,%d,b,c,d,e,f,g,%d\n", random.IntN(states), random.IntN(states), random.IntN(states), random.IntN(states))
		}
		r, want := fillingRule(t, states, []string{"none", "rotate4reflect"}[i%2], lines, g), naive.World{}
		left, top := g.Corner()
		p := u.Empty(r)
		for _, n := range []int{1, 2, 20} {
			for range n {
				for at := range g.Width * g.Height { // the naive stepper looks only round the cells that it has
					want[naive.Cell{X: left + at%g.Width, Y: top + at/g.Width}] += 0
				}
				want = want.Advance(r, 0, 1)
			}
			p = must(p.Step(int64(n)))
			got := naive.World{}
			for at, state := range p.Cells() {
				got[naive.Cell{X: at.X.Int64(), Y: at.Y.Int64()}] = uint8(state)
			}
			if diff := got.Diff(want); diff != "" || p.Rule() != r {
				t.Fatalf("%v at generation %v: %s\n%s", p.Rule(), p.Generation(), diff, r.File())
			}
		}
	}
}

func TestAVastGridFillsAndEmpties(t *testing.T) {
	u := must(hashlife.New(hashlife.Options{Threads: 1}))
	r := fillingRule(t, 2, "none", "1111111110", rule.Grid{Topology: rule.Torus, Width: 1e9, Height: 1e9})
	for n, want := range map[int64]int64{1e18: 0, 1e18 + 1: 1e18} {
		if got := must(u.Empty(r).Step(n)).Population(); got.Cmp(big.NewInt(want)) != 0 {
			t.Errorf("generation %d has %v cells, want %d", n, got, want)
		}
	}
	if _, err := u.Empty(r.WithGrid(rule.Grid{})).Step(1); err == nil {
		t.Error("the unbounded plane was filled")
	}
}
