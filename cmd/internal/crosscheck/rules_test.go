package crosscheck

import (
	"encoding/base64"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// immigrationTable teaches bgolly the rule: each line is a cell, its neighbours in
// any order, and what it becomes.
const immigrationTable = `@RULE Immigration
@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
var a={1,2}
var b={1,2}
var c={1,2}
var d={0,1,2}
var e={0,1,2}
var f={0,1,2}
var g={0,1,2}
var h={0,1,2}
var i={0,1,2}
var j={0,1,2}
var k={0,1,2}
0,a,a,b,0,0,0,0,0,a
a,b,c,d,0,0,0,0,0,a
a,d,e,f,g,h,i,j,k,0
`

// ruleTexts returns a rule of each family, spelled in no particular order.
func ruleTexts(random *rand.Rand) []string {
	some := func(choices string) (text string) {
		for _, i := range random.Perm(len(choices))[:random.IntN(len(choices)+1)] {
			text += choices[i : i+1]
		}
		return text
	}
	hensel := func() (text string) {
		for i, letters := range []string{"ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"} {
			if chosen := some(letters); chosen != "" {
				text += fmt.Sprint(i+1) + some("-") + chosen
			}
		}
		return text
	}
	table := func(size int) string {
		data := make([]byte, size)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return "MAP" + base64.StdEncoding.EncodeToString(data)
	}
	return []string{
		"B3/S23", "Immigration", table(64), table(16), table(4),
		some("012345678") + "/3" + some("1245678"),
		"b2" + some("134") + "s" + some("01234") + "v",
		"B2" + some("13456") + "/S" + some("0123456") + "H",
		"B" + hensel() + "/S" + hensel(),
		"B0" + hensel() + "/S" + hensel(),
		"B0" + some("12345678") + "/S" + some("01234567"),
		"B0" + some("12345678") + "/S8" + some("01234567"),
		"B0" + some("1234") + "/S" + some("01234") + "V",
		"B0" + some("123456") + "/S" + some("0123456") + "H",
	}
}

// underEachKernel runs a test with every kernel that the CPU has, each with its
// own random cases.
func underEachKernel(t *testing.T, options hashlife.Options, test func(trial)) {
	for _, k := range []hashlife.Kernel{hashlife.KernelPortable, hashlife.KernelAVX2, hashlife.KernelAVX512, hashlife.KernelNEON} {
		t.Run(k.String(), func(t *testing.T) {
			options.Kernel = k
			u, err := hashlife.New(options)
			if err != nil {
				t.Skip(err)
			}
			tr := trial{t, u, rand.New(rand.NewPCG(uint64(k), uint64(options.Memory))), t.TempDir()}
			tr.must(os.WriteFile(tr.path("Immigration.rule"), []byte(immigrationTable), 0o666))
			test(tr)
		})
	}
}

// A trial runs patterns both here and in bgolly.
type trial struct {
	*testing.T
	universe *hashlife.Universe
	random   *rand.Rand
	folder   string
}

func (t trial) path(name string) string { return filepath.Join(t.folder, name) }

func (t trial) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skips leaves out most cases of a short run.
func (t trial) skips() bool { return testing.Short() && t.random.IntN(12) != 0 }

// soup returns a random pattern at an even or odd generation.
func (t trial) soup(ruleText string, width, height int64) *hashlife.Pattern {
	t.Helper()
	r, err := rule.Parse(ruleText)
	t.must(err)
	options := hashlife.SoupOptions{Width: width, Height: height, Density: 0.4, Seed: fmt.Sprint(t.random.Uint64())}
	p, err := t.universe.Soup(t.Context(), r, options)
	t.must(err)
	return p.WithGeneration(big.NewInt(t.random.Int64N(2)))
}

// inGolly returns p, n generations on, by bgolly. Its QuickLife, which alone runs
// rules that alternate, does not tell the position.
func (t trial) inGolly(p *hashlife.Pattern, n int64) (later *hashlife.Pattern, placed bool) {
	t.Helper()
	algorithm, in, out := golly.HashLife, t.path("in.rle"), t.path("out.mc")
	if p.Rule().Alternates() {
		algorithm, out = golly.QuickLife, t.path("out.rle")
	} else if p.Rule().States() > 2 {
		algorithm = golly.RuleLoader
	}
	var text strings.Builder
	_, err := formats.Write(&text, &formats.Document{Pattern: p}, formats.RLE)
	t.must(err)
	t.must(os.WriteFile(in, []byte(text.String()), 0o666))
	golly.Advance(t, algorithm, in, fmt.Sprint(p.Generation().Int64()+n), out, "-s", t.folder+string(filepath.Separator))
	doc, err := formats.ReadFile(t.universe, out)
	t.must(err)
	return doc.Pattern, algorithm != golly.QuickLife
}

func (t trial) compare(p *hashlife.Pattern, n int64) {
	t.Helper()
	got, err := p.Advance(t.Context(), big.NewInt(n))
	t.must(err)
	want, placed := t.inGolly(p, n)
	gotBox, _ := got.Bounds()
	wantBox, _ := want.Bounds()
	if !placed && !got.Empty() && !want.Empty() {
		want = want.Shift(hashlife.Pt(gotBox.X.Int64()-wantBox.X.Int64(), gotBox.Y.Int64()-wantBox.Y.Int64()))
	}
	if !got.Equal(want) {
		t.Errorf("%v, %d generations from %v: %v cells in %v, but bgolly has %v in %v",
			p.Rule(), n, p.Generation(), got.Population(), gotBox, want.Population(), wantBox)
	}
}

func (t trial) anywhere(p *hashlife.Pattern) *hashlife.Pattern {
	reach := int64(1) << t.random.IntN(29)
	return p.Shift(hashlife.Pt(t.random.Int64N(2*reach)-reach, t.random.Int64N(2*reach)-reach))
}

func TestEveryFamilyRunsAsInGolly(t *testing.T) {
	underEachKernel(t, hashlife.Options{}, func(t trial) {
		for _, text := range ruleTexts(t.random) {
			if !t.skips() {
				t.compare(t.anywhere(t.soup(text, 40, 30)), 1+t.random.Int64N(100))
			}
		}
	})
}

func TestLifeSoupsRunAsInGolly(t *testing.T) {
	underEachKernel(t, hashlife.Options{}, func(t trial) {
		for range 8 {
			if !t.skips() {
				p := t.soup("B3/S23", 8+t.random.Int64N(40), 8+t.random.Int64N(40))
				t.compare(t.anywhere(p), 1+t.random.Int64N(2<<t.random.IntN(40)))
			}
		}
	})
}

func TestLifeSoupsRunAsInGollyInLittleMemory(t *testing.T) {
	// Left to choose, a fast kernel may keep the soup on tiles, which make no garbage.
	for _, stepper := range []hashlife.Stepper{hashlife.StepperAuto, hashlife.StepperHashlife} {
		underEachKernel(t, hashlife.Options{Memory: 1 << 20, Stepper: stepper}, func(t trial) {
			if t.skips() {
				return
			}
			t.compare(t.anywhere(t.soup("B3/S23", 230, 230)), 3000+t.random.Int64N(1000))
			if stepper == hashlife.StepperHashlife && t.universe.Stats().Collections == 0 {
				t.Error("the budget never forced a collection")
			}
		})
	}
}

func TestRulesAreSpelledAsInGolly(t *testing.T) {
	tr := trial{T: t, random: rand.New(rand.NewPCG(1, 1)), folder: t.TempDir()}
	suffixes := append(gridSuffixes(tr.random, 3, 40), ":t30", ":K30,20", ":T30-35,20", ":T0,0", ":K9*+1,8", ":K8*-4,8", ":T8+0,8")
	for i := range 4 {
		for j, text := range ruleTexts(tr.random) {
			if text == "Immigration" || tr.skips() {
				continue
			}
			text += suffixes[(5*i+j)%len(suffixes)]
			r, err := rule.Parse(text)
			tr.must(err)
			tr.must(os.WriteFile(tr.path("in.rle"), []byte("x = 1, y = 1, rule = "+text+"\no!\n"), 0o666))
			golly.Advance(t, golly.QuickLife, tr.path("in.rle"), "0", tr.path("out.rle"))
			out, err := os.ReadFile(tr.path("out.rle"))
			tr.must(err)
			if !strings.Contains(string(out), "rule = "+r.String()+"\n") {
				t.Errorf("%s is spelled %v, but bgolly writes\n%s", text, r, out)
			}
		}
	}
}
