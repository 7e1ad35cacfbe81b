package analysis_test

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

func mapped(w naive.World, to func(x, y int64) (int64, int64)) naive.World {
	all := naive.World{}
	for at, state := range w {
		x, y := to(at.X, at.Y)
		all[naive.Cell{X: x, Y: y}] = state
	}
	return all
}

func naiveTurn(w naive.World, o hashlife.Orientation) naive.World {
	return mapped(w, func(x, y int64) (int64, int64) {
		to := [...][2]int64{{x, y}, {-y, x}, {-x, -y}, {y, -x}, {-x, y}, {x, -y}, {y, x}, {-y, -x}}[o]
		return to[0], to[1]
	})
}

// cornerAt moves the corner of w's box.
func cornerAt(w naive.World, left, top int64) naive.World {
	least := naive.Cell{X: math.MaxInt64, Y: math.MaxInt64}
	for at := range w {
		least = naive.Cell{X: min(least.X, at.X), Y: min(least.Y, at.Y)}
	}
	return mapped(w, func(x, y int64) (int64, int64) { return x - least.X + left, y - least.Y + top })
}

func worldOf(p *hashlife.Pattern) naive.World {
	w := naive.World{}
	for run := range p.Runs() {
		for i := range run.Length {
			w[naive.Cell{X: run.X + i, Y: run.Y}] = uint8(run.State)
		}
	}
	return w
}

// wrapped carries cells round a torus that is size cells each way; 0 is the plane.
func wrapped(w naive.World, size int64) naive.World {
	wrap := func(n int64) int64 { return (n+size/2+9*size)%size - size/2 }
	if size == 0 {
		return w
	}
	return mapped(w, func(x, y int64) (int64, int64) { return wrap(x), wrap(y) })
}

func standsAlone(cells, w naive.World, torus int64) bool {
	for i := range int64(9) {
		for at := range wrapped(mapped(cells, func(x, y int64) (int64, int64) { return x + (i+1)%3 - 1, y + (i/3+1)%3 - 1 }), torus) {
			if w[at] != cells[at] {
				return false
			}
		}
	}
	return true
}

// bruteFind lays each form on each live cell. It returns the distinct sets of cells that match, and the other cells.
func bruteFind(what, w naive.World, period int, torus int64) (found map[string]bool, rest naive.World) {
	found, rest = map[string]bool{}, maps.Clone(w)
	for phase := range period {
		for o := hashlife.Identity; o <= hashlife.AntiTranspose; o++ {
			form := naiveTurn(what.Advance(rule.Rule{}, 0, phase), o)
			anchor := slices.Collect(maps.Keys(form))[0]
			for at := range w {
				cells := wrapped(mapped(form, func(x, y int64) (int64, int64) { return x - anchor.X + at.X, y - anchor.Y + at.Y }), torus)
				if standsAlone(cells, w, torus) {
					found[fmt.Sprint(cells)] = true
					maps.DeleteFunc(rest, func(at naive.Cell, _ uint8) bool { return cells[at] != 0 })
				}
			}
		}
	}
	return found, rest
}

func TestFindEqualsBruteForceOnAshAtAnyAlignment(t *testing.T) {
	random, matches := rand.New(rand.NewPCG(17, 1)), 0
	for trial := range share(24) {
		b, torus := newBench(t, "B3/S23"), int64(0)
		if trial%3 == 1 {
			b, torus = newBench(t, "B3/S23:T50,50"), 50
		}
		ash := b.advance(b.build(naive.Soup(random, b.rule, naive.Cell{X: -25, Y: -25}, 50, 50)), 100+random.Int64N(400))
		if torus == 0 {
			ash = ash.Shift(hashlife.Pt(random.Int64N(64)-32, random.Int64N(64)-32))
		}
		w := worldOf(ash)
		type sought struct {
			what   naive.World
			period int
		}
		all := []sought{{world(glider, 0, 0), 4}, {world(blinker, 3, -9), 2}, {world(block, 0, 0), 1}, {world(".OO. O..O .OO.", 0, 0), 1}, {world("O", 0, 0), 1}}
		if torus == 0 { // a far pair, larger than a leaf, of which one is active
			pair := world(rPentomino, 500, 400)
			maps.Copy(pair, world(block, 500+random.Int64N(90), 410+random.Int64N(90)))
			maps.Copy(w, naiveTurn(pair, hashlife.Orientation(random.IntN(8))))
			all, ash = append(all, sought{pair, 1}), b.build(w)
		}
		for _, s := range all {
			want, rest := bruteFind(s.what, w, s.period, torus)
			found := must(analysis.Find(t.Context(), b.build(s.what), ash, analysis.FindOptions{Max: 1e6}))
			got := map[string]bool{}
			for _, m := range found.Matches {
				form := naiveTurn(s.what.Advance(rule.Rule{}, 0, int(m.Phase)), m.Orientation)
				got[fmt.Sprint(wrapped(cornerAt(form, m.Corner.X.Int64(), m.Corner.Y.Int64()), torus))] = true
			}
			matches += len(want)
			if !maps.Equal(got, want) || found.Count.Int64() != int64(len(want)) {
				t.Fatalf("trial %d, %v: found %v, want %d", trial, s.what, found, len(want))
			}
			without, _, err := analysis.Replace(t.Context(), b.build(s.what), nil, ash, analysis.FindOptions{})
			if diff := worldOf(must(without, err)).Diff(rest); diff != "" {
				t.Fatalf("trial %d, without %v: %s", trial, s.what, diff)
			}
		}
	}
	if matches < 20 {
		t.Errorf("only %d matches were compared", matches)
	}
}

func TestFindCostsSquaresNotCells(t *testing.T) {
	b := newBench(t, "B3/S23")
	periods := power(10, int64(10*share(3)))
	late := must(b.draw(gosperGun).Advance(t.Context(), new(big.Int).Mul(periods, big.NewInt(30))))
	found := must(analysis.Find(t.Context(), b.draw(glider), late, analysis.FindOptions{Max: 3}))
	if found.Count.Cmp(periods) != 0 || len(found.Matches) != 3 || found.Matches[2].Corner.Y.Int64() != found.Matches[0].Corner.Y.Int64()+15 {
		t.Errorf("found %v", found)
	}
	if gun, _, err := analysis.Replace(t.Context(), b.draw(glider), nil, late, analysis.FindOptions{}); !must(gun, err).Equal(b.draw(gosperGun)) {
		t.Error("more or less than the gun is left")
	}
}

func TestAReplacementIsTurnedAndPhasedAsTheMatch(t *testing.T) {
	b := newBench(t, "B3/S23")
	for _, copies := range []int64{1, 32} { // fewer and more than the replacement has cells
		before, after := b.draw(""), b.draw("")
		for n := range copies * 4 {
			place := func(w naive.World) *hashlife.Pattern {
				return b.build(naiveTurn(w.Advance(b.rule, 0, int(n%4)), hashlife.Orientation(1+n/4%3))).Shift(hashlife.Pt(100*n, 7*n))
			}
			before, after = must(before.Union(place(world(glider, 1, 2)))), must(after.Union(place(world(lwss, -4, 9))))
		}
		got, count, err := analysis.Replace(t.Context(), b.build(world(glider, 1, 2)), b.build(world(lwss, -4, 9)), before, analysis.FindOptions{})
		if !must(got, err).Equal(after) || count.Int64() != 4*copies {
			t.Errorf("%v replaced: %s", count, worldOf(got).Diff(worldOf(after)))
		}
	}
}

func TestFindMindsTheRule(t *testing.T) {
	count := func(ruleText, what, picture string, o analysis.FindOptions) string {
		b := newBench(t, ruleText)
		found, err := analysis.Find(t.Context(), b.draw(what), b.draw(picture), o)
		return fmt.Sprint(found.Count, " ", err)
	}
	for _, c := range [][2]string{
		{count("Immigration", block, "OX..OO XO..OO", analysis.FindOptions{}), "2 <nil>"},
		{count("B3/S23", blinker, blinker, analysis.FindOptions{Over: 4, Exact: true}), "3 <nil>"},
		{count("B/S1H", "O. .O", "O....O .O..O.", analysis.FindOptions{}), "1 <nil>"},
		{count("B3/S23", "", block, analysis.FindOptions{}), "<nil> the pattern to find is empty"},
		{count("B3/S23:K9*,9", block, block, analysis.FindOptions{}), "<nil> cannot find a pattern across the twisted edges of B3/S23:K9*,9"},
		{count("345/2/4", block, block, analysis.FindOptions{}), "<nil> this needs a rule of two states, not 345/2/4"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestRewindIsUndoneByAdvancing(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B3/S23:T20,20"} {
		b := newBench(t, ruleText)
		for _, picture := range []string{glider, lwss, blinker, block} {
			for _, n := range []*big.Int{big.NewInt(1), big.NewInt(7), power(3, 70)} {
				earlier := must(analysis.Rewind(t.Context(), b.draw(picture), n))
				if !must(earlier.Advance(t.Context(), n)).Equal(b.draw(picture)) || earlier.Generation().Sign() != 0 {
					t.Errorf("%s, %v back under %s", picture, n, ruleText)
				}
			}
		}
		if _, err := analysis.Rewind(t.Context(), b.draw(glider), big.NewInt(-1)); err == nil {
			t.Error("a negative count was accepted")
		}
		if _, err := analysis.Rewind(t.Context(), b.draw("OO O."), big.NewInt(1)); err == nil {
			t.Error("what only becomes a block was run backwards")
		}
	}
}

func TestRewindTakesBackEachObjectOfASynthesis(t *testing.T) {
	b := newBench(t, "B3/S23")
	down, up := world(glider, 0, 0), naiveTurn(world(glider, -9, -9), hashlife.Rotate180)
	meeting := b.build(down, up, world(blinker, 20, 0))
	earlier := must(analysis.Rewind(t.Context(), meeting, big.NewInt(400)))
	if !earlier.Equal(b.build(world(glider, -100, -100), naiveTurn(world(glider, -109, -109), hashlife.Rotate180), world(blinker, 20, 0))) {
		t.Errorf("got %v", worldOf(earlier))
	}
	if _, err := analysis.Rewind(t.Context(), b.build(down, up, world(block, -30, -30)), big.NewInt(400)); err == nil {
		t.Error("a glider came through a block")
	}
}

// The forms share a pass, and the squares that it looks at must hold the largest of them.
func TestFindSeesShapesOfAnyWidthAtAnyAlignment(t *testing.T) {
	b, random := newBench(t, "B3/S23"), rand.New(rand.NewPCG(7, 7))
	for _, gap := range []int64{20, 29, 30, 61, 62, 200} {
		what, field := world(block, gap, 0), naive.World{}
		maps.Copy(what, world("OOO", 0, gap))
		for i := range int64(24) {
			maps.Copy(field, cornerAt(naiveTurn(what, hashlife.Orientation(i%8)), i%5*300+random.Int64N(64), i/5*300+random.Int64N(64)))
		}
		maps.Copy(field, world(block, -50, -50))
		rest, count, err := analysis.Replace(t.Context(), b.build(what), nil, b.build(field), analysis.FindOptions{})
		if err != nil || count.Int64() != 24 || !rest.Equal(b.build(world(block, -50, -50))) {
			t.Errorf("with a gap of %d: %v matches, and the error %v", gap, count, err)
		}
	}
}
