package hashlife_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
)

func soupOf(t *testing.T, ruleText string, o hashlife.SoupOptions) *hashlife.Pattern {
	t.Helper()
	p, err := newUniverse(hashlife.Options{}).Soup(t.Context(), ruleOf(ruleText), o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSoupFollowsApgsearch(t *testing.T) {
	want := naive.World{}
	for j, bits := range sha256.Sum256([]byte("abc")) {
		for k := range 8 {
			if bits<<k >= 0x80 {
				want[naive.Cell{X: int64(j%2*8 + k), Y: int64(j / 2)}] = 1
			}
		}
	}
	p := soupOf(t, "Life", hashlife.SoupOptions{Density: 0.5, Seed: "abc"})
	if diff := worldOf(p).Diff(want); diff != "" || len(want) != 120 {
		t.Error(diff)
	}
	if later, err := p.Advance(t.Context(), big.NewInt(100)); err != nil || later.Population().Int64() != 80 {
		t.Errorf("generation 100 does not have 80 cells (%v)", err)
	}
}

// People keep seeds in place of soups, so these digests must never change.
func TestSoupsNeverChange(t *testing.T) {
	for _, c := range []struct {
		rule    string
		options hashlife.SoupOptions
		digest  string
	}{
		{"Life", hashlife.SoupOptions{Width: 100, Height: 50, Density: 0.5}, "46d47736af30"},
		{"Life:T70,9", hashlife.SoupOptions{Density: 0.37}, "c46e807ceb18"},
		{"Immigration", hashlife.SoupOptions{Density: 0.5}, "77582da81c5b"},
		{"Immigration", hashlife.SoupOptions{Width: 99, Height: 99, Density: 0.2, Symmetry: hashlife.C4}, "768eec814c42"},
		{"Life", hashlife.SoupOptions{Width: 2e9, Height: 2e9, Density: 1e-17}, "11427bd85f2a"},
	} {
		c.options.Seed = "for ever"
		hash := sha256.New()
		for run := range soupOf(t, c.rule, c.options).Runs() {
			fmt.Fprintln(hash, run.X, run.Y, run.Length, uint8(run.State))
		}
		if got := fmt.Sprintf("%.6x", hash.Sum(nil)); got != c.digest {
			t.Errorf("%s %+v has digest %s, want %s", c.rule, c.options, got, c.digest)
		}
	}
}

func TestSoupDensityAndSpecies(t *testing.T) {
	near := func(got *big.Int, trials, chance float64) bool {
		return math.Abs(float64(got.Int64())-trials*chance) <= 4*math.Sqrt(trials*chance*(1-chance))
	}
	for density, side := range map[float64]int64{0: 2e9, 1e-15: 1e9, 0.003: 1500, 0.01: 700, 0.3: 200, 0.5: 200, 0.99: 200, 1: 130} {
		side /= steptest.Size[int64](1, 3)
		o := hashlife.SoupOptions{Width: side, Height: side - 1, Density: density, Seed: "density"}
		one, two := soupOf(t, "Life", o), soupOf(t, "Immigration", o)
		if !near(one.Population(), float64(o.Width*o.Height), density) {
			t.Errorf("%+v has %v cells", o, one.Population())
		}
		if !near(two.PopulationOf(hashlife.Second), float64(one.Population().Int64()), 0.5) {
			t.Errorf("%+v has %v of %v cells in the second species", o, two.PopulationOf(hashlife.Second), two.Population())
		}
		if diff := worldOf(two.WithRule(one.Rule())).Diff(worldOf(one)); diff != "" {
			t.Errorf("%+v differs under Immigration: %s", o, diff)
		}
	}
}

func TestSoupHasJustItsSymmetry(t *testing.T) {
	for s, want := range map[hashlife.Symmetry]string{
		hashlife.C1: "", hashlife.C2: "h", hashlife.C4: "qh", hashlife.D2: "x", hashlife.D2Diagonal: "d", hashlife.D4: "hxy", hashlife.D4Diagonal: "hda", hashlife.D8: "qhxyda",
	} {
		for _, side := range []int64{16, 17, steptest.Size[int64](131, 33)} {
			o := hashlife.SoupOptions{Width: side, Height: side, Density: 0.5, Seed: "mirror", Symmetry: s}
			if got := symmetriesOf(worldOf(soupOf(t, "Immigration", o)), side-1); got != want {
				t.Errorf("%+v has symmetries %q, want %q", o, got, want)
			}
			if o.Density = 1; soupOf(t, "Life", o).Population().Int64() != side*side {
				t.Errorf("%+v leaves holes", o)
			}
		}
	}
}

// symmetriesOf lists, by letter, the moves of the square from 0 to last that leave
// cells as they are: quarter and half turn, flips in x and y, and both diagonals.
func symmetriesOf(cells naive.World, last int64) (letters string) {
	for i, letter := range "qhxyda" {
		moved := naive.World{}
		for c, species := range cells {
			x, y := c.X, c.Y
			to := [...][2]int64{{last - y, x}, {last - x, last - y}, {last - x, y}, {x, last - y}, {y, x}, {last - y, last - x}}[i]
			moved[naive.Cell{X: to[0], Y: to[1]}] = species
		}
		if moved.Diff(cells) == "" {
			letters += string(letter)
		}
	}
	return letters
}

func TestSoupPlace(t *testing.T) {
	for _, c := range []struct {
		rule string
		size int64
		want hashlife.Rect
	}{
		{"Life", 0, hashlife.Box(0, 0, 16, 16)},
		{"Life:P12,7", 0, hashlife.Box(-6, -3, 12, 7)},
		{"Life:T0,7", 0, hashlife.Box(-8, -3, 16, 7)},
		{"Life:K12,7", 5, hashlife.Box(-2, -2, 5, 5)},
	} {
		got, _ := soupOf(t, c.rule, hashlife.SoupOptions{Width: c.size, Height: c.size, Density: 1, Symmetry: hashlife.C2}).Bounds()
		if fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("%s: the soup fills %v, want %v", c.rule, got, c.want)
		}
	}
}

func TestSoupRefusals(t *testing.T) {
	u, r := newUniverse(hashlife.Options{}), ruleOf("Life:T2000000000,1000000000")
	for _, o := range []hashlife.SoupOptions{
		{Width: -1}, {Width: 1 << 40}, {Height: 1e9 + 1}, {Density: 1.5}, {Density: math.NaN()}, {Symmetry: hashlife.C4}, {Symmetry: 99},
	} {
		if _, err := u.Soup(t.Context(), r, o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
	if _, err := u.Soup(t.Context(), r, hashlife.SoupOptions{Density: 0.5}); !errors.As(err, new(*hashlife.MemoryError)) {
		t.Errorf("a vast soup gives %v", err)
	}
}
