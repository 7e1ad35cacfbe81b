package crosscheck

import (
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// entryPattern loads a catalog entry into a Universe of its own.
func entryPattern(t testing.TB, name string) *hashlife.Pattern {
	entry, _ := catalog.Lookup(name)
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	doc, err := entry.Load(u)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Pattern
}

func TestIdentifyKnowsTheCatalogInDisguise(t *testing.T) {
	kinds := map[catalog.Kind]analysis.Kind{
		catalog.StillLife: analysis.StillLife, catalog.Oscillator: analysis.Oscillator, catalog.Spaceship: analysis.Spaceship,
		catalog.Gun: analysis.Gun, catalog.Puffer: analysis.Puffer, catalog.Rake: analysis.Puffer,
	}
	random := rand.New(rand.NewPCG(6, 5))
	for _, entry := range catalog.All() {
		kind, listed := kinds[entry.Kind]
		if !listed || testing.Short() && entry.Period > 20 {
			continue
		}
		generations, turn, by := random.Int64N(500), hashlife.Orientation(random.IntN(8)), hashlife.Pt(random.Int64(), -random.Int64())
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			p, err := entryPattern(t, entry.Name).Advance(t.Context(), big.NewInt(generations))
			if err == nil {
				p, err = p.Orient(turn)
			}
			if err != nil {
				t.Fatal(err)
			}
			id, err := analysis.Identify(t.Context(), p.Shift(by), analysis.Options{})
			if err != nil || id.Kind != kind || id.Period != int64(entry.Period) {
				t.Fatalf("got %+v, %v; want a %v of period %d", id, err, kind, entry.Period)
			}
			named, _ := catalog.ByApgcode(entry.Rule, id.Apgcode)
			if entry.Rule.States() > 2 { // which have no apgcodes
				named, _, _ = catalog.Recognize(t.Context(), p, id)
			}
			if id.Engines == 0 && named.Name != entry.Name {
				t.Errorf("%q names %q", id.Apgcode, named.Name)
			}
		})
	}
}

func TestMethuselahsHaveTheirPublishedLifespans(t *testing.T) {
	for name, want := range map[string]struct{ lifespan, population int64 }{
		"r-pentomino":     {1103, 116},
		"acorn":           {5206, 633},
		"diehard":         {130, 0},
		"rabbits":         {17331, 1744},
		"bunnies":         {17332, 1744},
		"lidka":           {29055, 1625},
		"23334m":          {23334, 2898},
		"b-heptomino":     {148, 28},
		"pi-heptomino":    {173, 55},
		"herschel":        {128, 24},
		"century":         {103, 15},
		"thunderbird":     {243, 46},
		"multum-in-parvo": {3933, 633},
		"switch-engine":   {3911, 842},
		"blom":            {23314, 2740},
		"justyna":         {26458, 3548},
		"iwona":           {28786, 3091},
	} {
		if testing.Short() && want.lifespan > 2000 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ash, err := analysis.Census(t.Context(), entryPattern(t, name), analysis.Options{})
			if err != nil || ash.Lifespan.Int64() != want.lifespan || ash.Population.Int64() != want.population {
				t.Errorf("got %v cells at %v, %v; want %+v", ash.Population, ash.Lifespan, err, want)
			}
		})
	}
}

func gollyPattern(t *testing.T, file string) *hashlife.Pattern {
	if testing.Short() {
		t.Skip("a large pattern")
	}
	t.Parallel()
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	doc, err := formats.ReadFile(u, filepath.Join(golly.Patterns(t), file))
	if err != nil {
		t.Fatal(err)
	}
	return doc.Pattern
}

// A metapixel takes 35,328 generations for each of the galaxy's 8.
func TestAMetapixelPatternIsIdentifiedInFewSteps(t *testing.T) {
	steps := 0
	options := analysis.Options{Reached: func(*hashlife.Pattern) { steps++ }}
	id, err := analysis.Identify(t.Context(), gollyPattern(t, "HashLife/metapixel-galaxy.mc.gz"), options)
	if err != nil || id.Kind != analysis.Oscillator || id.Period%(8*35328) != 0 || steps > 1000 {
		t.Errorf("got %+v, %v in %d steps", id, err, steps)
	}
}

// The file's own comments give the longest period.
func TestCensusOfAStampCollection(t *testing.T) {
	ash, err := analysis.Census(t.Context(), gollyPattern(t, "Life/Oscillators/DRH-oscillators.rle"), analysis.Options{})
	cells, longest := new(big.Int), int64(0)
	for _, object := range ash.Objects {
		cells, longest = cells.Add(cells, object.Cells), max(longest, object.Period)
	}
	if err != nil || longest != 40894 || cells.Cmp(ash.Population) != 0 {
		t.Errorf("got %v of %v cells and periods up to %d, %v", cells, ash.Population, longest, err)
	}
}

// Fixed guns push this front along, at c/124.
func TestAWickWithAMovingFrontIsAPuffer(t *testing.T) {
	id, err := analysis.Identify(t.Context(), gollyPattern(t, "Life/Miscellaneous/tubstretch-c124b.rle"), analysis.Options{})
	if err != nil || id.Kind != analysis.Puffer || id.Period%124 != 0 {
		t.Errorf("got %+v, %v", id, err)
	}
}

func BenchmarkIdentify(b *testing.B) {
	for _, name := range []string{"pulsar", "gosper-glider-gun", "puffer-2"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := analysis.Identify(b.Context(), entryPattern(b, name), analysis.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCensus(b *testing.B) {
	for _, name := range []string{"r-pentomino", "lidka"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := analysis.Census(b.Context(), entryPattern(b, name), analysis.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
