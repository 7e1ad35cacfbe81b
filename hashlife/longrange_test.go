package hashlife_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// The results are Golly 5.1's, cropped.
func TestLongRangeStepsAsInGolly(t *testing.T) {
	u := newUniverse(hashlife.Options{})
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/range-steps.tsv")))), "\n")[1:]
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		read := func(cells string) *hashlife.Pattern {
			return must(formats.Parse(u, "x=0,y=0,rule="+fields[0]+"\n"+cells))
		}
		got, want := must(read(fields[1]).Step(must(strconv.ParseInt(fields[2], 10, 64)))), read(fields[3])
		gotBox, _ := got.Bounds()
		wantBox, _ := want.Bounds()
		if !got.Shift(wantBox.Corner().Sub(gotBox.Corner())).Equal(want) {
			t.Errorf("%s: other cells", fields[0])
		}
	}
}

// stepByCounting adds each cell to the sums of all that see it.
func stepByCounting(r rule.Rule, w naive.World, generation int) naive.World {
	c, _ := r.Counting(generation%2 == 1)
	g, radius := r.Grid(), r.Radius()
	left, top := g.Corner()
	sums := map[naive.Cell]int{}
	for cell, state := range w {
		sums[cell] += 0
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				seer := naive.Cell{X: cell.X - int64(x), Y: cell.Y - int64(y)}
				if g.Topology == rule.Torus {
					seer = naive.Cell{X: left + (seer.X-left+g.Width)%g.Width, Y: top + (seer.Y-top+g.Height)%g.Height}
				} else if g.Bounded() && (seer.X < left || seer.Y < top || seer.X >= left+g.Width || seer.Y >= top+g.Height) {
					continue
				}
				weight := c.Weight(x, y)
				if r.Triangular() && (seer.X+seer.Y)&1 == 1 {
					weight = c.Weight(x, -y)
				}
				sums[seer] += weight * c.StateWeights[state]
			}
		}
	}
	next := naive.World{}
	for cell, sum := range sums {
		state := (int(w[cell]) + min(int(w[cell]), 1)) % r.States()
		for _, i := range map[uint8][]rule.Interval{0: c.Birth, 1: c.Survival}[w[cell]] {
			if i.Least <= sum && sum <= i.Most {
				state = 1
			}
		}
		if state != 0 {
			next[cell] = uint8(state)
		}
	}
	return next
}

// randomLongRange returns a rule under which a small soup neither dies nor stays as it is.
func randomLongRange(random *rand.Rand, shape string, reach int) rule.Rule {
	hex := func(n int) (digits string) {
		for range n {
			digits += fmt.Sprintf("%x", random.IntN(16))
		}
		return digits
	}
	states, cells := []int{2, 2, 2, 3, 6}[random.IntN(5)], (2*reach+1)*(2*reach+1)
	shape = strings.NewReplacer("@", "@"+hex(cells/4), "W", "W"+hex(cells*(1+random.IntN(2))), ",", ",0"+hex(states-1)).Replace(shape)
	c, _ := ruleOf(fmt.Sprintf("R%d,C%d,S,B,N%s", reach, states, shape)).Counting(false)
	some := func() string {
		least := 1 + random.IntN(c.Sums.Most/5/reach+1)
		return fmt.Sprintf("%d-%d", min(least, c.Sums.Most), min(least+random.IntN(c.Sums.Most/4+1), c.Sums.Most))
	}
	birth, survival := some()+","+some(), some()+",0"[:2*random.IntN(2)]
	if states == 2 && random.IntN(3) == 0 {
		birth += ",0"
	}
	grid := []string{"", "", "", ":T%d,%d", ":P%d,%d"}[random.IntN(5)]
	if grid != "" {
		grid = fmt.Sprintf(grid, 12+random.IntN(60), 12+random.IntN(60))
	}
	return ruleOf(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s%s", reach, states, survival, birth, shape, grid))
}

func TestLongRangeSoupsMatchCounting(t *testing.T) {
	random, lively := seeded(41), 0
	shapes := strings.Fields("M N C 2 + X * # B D H A 3 G L @ @L W WL W,")
	check := func(r rule.Rule, side int64, generations int) {
		start := naive.Soup(random, r, naive.Cell{X: -side / 2, Y: -side / 2}, side, side)
		if !r.Grid().Bounded() {
			x, y := random.Int64N(99), random.Int64N(99)
			start = moved(start, func(c naive.Cell) naive.Cell { return naive.Cell{X: c.X + x, Y: c.Y + y} })
		}
		want := start
		for g := range generations {
			want = stepByCounting(r, want, 1+g)
		}
		lively += min(len(want), 1)
		for _, stepper := range []hashlife.Stepper{hashlife.StepperAuto, hashlife.StepperSweep} {
			u := newUniverse(hashlife.Options{Stepper: stepper, Memory: 32 << 20})
			p := patternOf(u, r, start).Shift(hashlife.Pt(-1, 0)).Shift(hashlife.Pt(1, 0)).WithGeneration(big.NewInt(1))
			if diff := worldOf(must(p.Step(int64(generations)))).Diff(want); diff != "" {
				t.Errorf("%v, %d generations on %v: %s", r, generations, stepper, diff)
			}
		}
	}
	for i := range 3 * len(shapes) {
		check(randomLongRange(random, shapes[i%len(shapes)], 1+i/len(shapes)+random.IntN(2)), 12, 5+random.IntN(5))
	}
	for i, reach := range []int{8, 9, 16, 17} {
		check(randomLongRange(random, []string{"M", "N", "*", "C"}[i], reach), 12, 2)
	}
	check(ruleOf("R33,C0,S3-40,B0,9-30,N+"), 9, 3)
	check(ruleOf("R7,C0,M1,S120..225,B100..130,NM"), 22, 2) // whose sums fill a byte
	check(ruleOf("R128,C3,M1,S5..9,B12..14,NM"), 6, 1)
	if lively < 50 {
		t.Errorf("only %d soups lasted", lively)
	}
}

func TestTrianglesPointByTheirPlaceAndNotByTheTree(t *testing.T) {
	r, u := ruleOf("R1,C2,S3-5,B4-5,NL"), newUniverse(hashlife.Options{})
	cells := naive.Soup(seeded(42), r, naive.Cell{}, 8, 8)
	p := patternOf(u, r, cells)
	shifted := p.Shift(hashlife.Pt(1, 0))
	checkCells(t, must(p.Step(1)), stepByCounting(r, cells, 0))
	checkCells(t, must(shifted.Step(1)), stepByCounting(r, worldOf(shifted), 0))
	if _, same := shifted.Repeats(p); same {
		t.Error("an odd move counts as a repeat")
	}
	if _, same := patternOf(u, r, worldOf(p.Shift(hashlife.Pt(1, 1)))).Repeats(p); !same {
		t.Error("an even move does not count as a repeat")
	}
}

func TestABugFliesForEver(t *testing.T) {
	u, bosco := newUniverse(hashlife.Options{}), ruleOf("R5,C0,M1,S34..58,B34..45,NM")
	for seed := range 200 {
		p := must(must(u.Soup(t.Context(), bosco, hashlife.SoupOptions{Width: 11, Height: 11, Density: 0.6, Seed: fmt.Sprint(seed)})).Step(600))
		const period = 60 // a multiple of the commonest
		by, repeats := must(p.Step(period)).Repeats(p)
		if !repeats || by.Equal(hashlife.Point{}) {
			continue
		}
		laps := tenTo(18)
		want := p.Shift(hashlife.Point{X: by.X.Mul(by.X, laps), Y: by.Y.Mul(by.Y, laps)})
		if !must(p.Advance(t.Context(), laps.Mul(laps, big.NewInt(period)))).Equal(want) {
			t.Error("it is elsewhere")
		}
		return
	}
	t.Error("no soup made a bug")
}
