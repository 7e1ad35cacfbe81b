package crosscheck

import (
	"math/big"
	"path/filepath"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// collectionPopulation runs a file of Golly's collection in a Universe of its own.
func collectionPopulation(t *testing.T, options hashlife.Options, file string, generation *big.Int) *big.Int {
	u, err := hashlife.New(options)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := formats.ReadFile(u, filepath.Join(golly.Patterns(t), file))
	if err != nil {
		t.Fatal(err)
	}
	p, err := doc.Pattern.AdvanceInSlices(t.Context(), generation, func(*hashlife.Pattern) {})
	if err != nil {
		t.Fatal(err)
	}
	return p.Population()
}

func TestSpacefillerFollowsItsFormula(t *testing.T) {
	for _, text := range []string{"1000", "123457", "4000000002", "1000000000000000000000000000000000000000003"} {
		generation, _ := new(big.Int).SetString(text, 10)
		want := new(big.Int).Add(generation, big.NewInt(17))
		want.Mul(want, want).Add(want, big.NewInt([]int64{511, 608, 563, 580}[generation.Bits()[0]%4])).Rsh(want, 2)
		if got := collectionPopulation(t, hashlife.Options{}, "Life/Breeders/spacefiller.rle", generation); got.Cmp(want) != 0 {
			t.Errorf("at %s: population %v, want %v", text, got, want)
		}
	}
}

// The population is Golly's. Without a cap the run takes nearly twice this budget.
func TestCatacrystWithinABudget(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	got := collectionPopulation(t, hashlife.Options{Memory: 64 << 20}, "HashLife/catacryst.mc", big.NewInt(1<<30))
	if want := "577627402524"; got.String() != want {
		t.Errorf("population %v, want %s", got, want)
	}
}
