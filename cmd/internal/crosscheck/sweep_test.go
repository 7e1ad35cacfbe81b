package crosscheck

import (
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

func newSweepTrial(t *testing.T, options hashlife.Options) trial {
	u, err := hashlife.New(options)
	if err != nil {
		t.Fatal(err)
	}
	tr := trial{t, u, rand.New(rand.NewPCG(1, uint64(options.Memory))), t.TempDir()}
	tr.must(os.WriteFile(tr.path("Immigration.rule"), []byte(immigrationTable), 0o666))
	return tr
}

func TestTheSweepRunsEveryFamilyAsInGolly(t *testing.T) {
	for _, memory := range []int64{0, 4 << 20} {
		tr := newSweepTrial(t, hashlife.Options{Stepper: hashlife.StepperSweep, Memory: memory})
		for _, text := range ruleTexts(tr.random) {
			if !tr.skips() {
				tr.compare(tr.anywhere(tr.soup(text, 40, 30)), 64+tr.random.Int64N(100))
			}
		}
		for _, text := range []string{"LifeHistory", "WireWorld", "/2/3", "345/2/256"} {
			tr.checkSoup(text, gollysRules(t))
		}
	}
}

func TestTheSweepRunsComputersAsInGolly(t *testing.T) {
	if testing.Short() {
		t.Skip("runs millions of generations")
	}
	for _, options := range []hashlife.Options{{}, {Stepper: hashlife.StepperSweep, Memory: 4 << 20}} {
		tr := newSweepTrial(t, options)
		for _, file := range []string{"Life/Oscillators/p103079214841.rle", "HashLife/logarithmic-width.mc"} {
			doc, err := formats.ReadFile(tr.universe, filepath.Join(golly.Patterns(t), file))
			tr.must(err)
			tr.compare(doc.Pattern, 1<<22+77)
		}
		tr.checkStates(filepath.Join(golly.Patterns(t), "WireWorld/primes.mc"), gollysRules(t), 20_011)
		if !slices.Contains(tr.universe.Stats().Steppers, hashlife.StepperSweep) {
			t.Errorf("with %+v, the sweep was not used", options)
		}
	}
}

// The sweep takes the first generations, while Hashlife is still learning the parts.
func TestAMachineOfFewPartsStillReachesAnyGeneration(t *testing.T) {
	const file = "Life/Guns/loafer-gun-p210.rle"
	far := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	got := collectionPopulation(t, hashlife.Options{}, file, far)
	if want := collectionPopulation(t, hashlife.Options{Stepper: hashlife.StepperHashlife}, file, far); got.Cmp(want) != 0 {
		t.Errorf("%v cells, but Hashlife alone has %v", got, want)
	}
}
