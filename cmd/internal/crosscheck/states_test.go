package crosscheck

import (
	"errors"
	"fmt"
	"io/fs"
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

// checkStates has bgolly take a file n generations on, with the rules of a folder, and compares every state.
func (t trial) checkStates(path, rules string, n int64) {
	t.Helper()
	decoder := formats.Decoder{History: true, Library: &rule.Library{Dirs: []string{rules}}}
	ours, err := decoder.ReadFile(t.Context(), t.universe, path)
	t.must(err)
	got, err := ours.Pattern.Advance(t.Context(), big.NewInt(n))
	t.must(err)
	algorithm := golly.RuleLoader
	if got.Rule().Family() == rule.Generations {
		algorithm = golly.Generations
	}
	golly.Advance(t, algorithm, path, got.Generation().String(), t.path("out.mc"), "-s", rules+string(filepath.Separator))
	want, err := decoder.ReadFile(t.Context(), t.universe, t.path("out.mc"))
	t.must(err)
	if !got.Equal(want.Pattern) || got.Rule() != want.Pattern.Rule() {
		t.Errorf("%s: %s, but bgolly has %s\n%s", path, describeCells(got), describeCells(want.Pattern), got.Rule().File())
	}
}

// checkSoup does that for cells of every state, in a file that we write.
func (t trial) checkSoup(ruleText, rules string) {
	t.Helper()
	r, err := rule.Library{Dirs: []string{rules}}.Parse(ruleText)
	t.must(err)
	b := t.universe.NewBuilder(r)
	for i := range int64(400) {
		state := []int{0, 1, t.random.IntN(r.States())}[t.random.IntN(3)]
		t.must(b.Add(hashlife.Run{X: i%20 - 10, Y: i/20 - 10, Length: 1, State: hashlife.State(state)}))
	}
	p, err := b.Pattern()
	t.must(err)
	path := t.path([]string{"soup.rle", "soup.mc"}[t.random.IntN(2)])
	_, err = formats.WriteFile(path, &formats.Document{Pattern: p, EmbedRule: true})
	t.must(err)
	t.checkStates(path, rules, 1+t.random.Int64N(40))
}

func gollysRules(t testing.TB) string { return filepath.Join(golly.Patterns(t), "..", "Rules") }

func TestGenerationsAndHistoryRunAsInGolly(t *testing.T) {
	underEachKernel(t, hashlife.Options{}, func(t trial) {
		texts := []string{"LifeHistory", "WireWorld", "/2/3", "345/2/256"}
		for _, text := range ruleTexts(t.random) {
			// This leaves out B0, and Immigration.
			if r, err := rule.Parse(fmt.Sprintf("%s/%d", text, 3+t.random.IntN(30))); err == nil {
				texts = append(texts, r.String())
			}
		}
		for _, text := range texts {
			if grids := gridSuffixes(t.random, 22, 40); !t.skips() {
				t.checkSoup(text, gollysRules(t))
				t.checkSoup(text+grids[t.random.IntN(len(grids))], gollysRules(t))
			}
		}
	})
}

func TestWolframsRulesRunAsInGolly(t *testing.T) {
	tr := newFileTrial(t)
	for _, text := range []string{"W22", "W30", "W110", fmt.Sprint("w", 2*tr.random.IntN(128))} {
		tr.compare(tr.anywhere(tr.soup(text, 40, 3)), 100)
	}
	doc, err := formats.ReadFile(tr.universe, filepath.Join(golly.Patterns(t), "HashLife", "wolfram22.mc"))
	tr.must(err)
	tr.compare(doc.Pattern, 100)
}

// randomTable returns the file of a rule called Random, with variables that are bound and some that are not.
func randomTable(random *rand.Rand, neighbourhood, symmetries string) string {
	states, inputs := 3+random.IntN(4), map[string]int{"Moore": 9, "hexagonal": 7, "vonNeumann": 5, "oneDimensional": 3}[neighbourhood]
	text := fmt.Sprintf("@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighbourhood, symmetries)
	const names = "bCadefghiJk"
	for _, name := range names {
		members := fmt.Sprint(random.Perm(states)[:states-random.IntN(2)])
		if symmetries == "permute" && name > 'b' { // few different sets keep the table small
			members = "[C]"
		}
		text += fmt.Sprintf("var %c={%s}\n", name, strings.ReplaceAll(strings.Trim(members, "[]"), " ", ","))
	}
	text += strings.Repeat("0,", inputs) + "0\n"
	for range 12 {
		var entries []string
		for _, i := range random.Perm(len(names))[:inputs] {
			if entries = append(entries, names[i:][:1]); random.IntN(inputs) < 2 {
				entries[len(entries)-1] = fmt.Sprint(random.IntN(states))
			}
		}
		entries[random.IntN(inputs)] = entries[random.IntN(inputs)]
		output := []string{"0", fmt.Sprint(random.IntN(states)), entries[random.IntN(inputs)]}[random.IntN(3)]
		text += strings.Join(append(entries, output), ",") + "\n"
	}
	return text
}

func TestRandomTablesRunAsInGolly(t *testing.T) {
	tr := newFileTrial(t)
	for neighbourhood, symmetries := range map[string]string{
		"vonNeumann":     "rotate4 rotate4reflect reflect_horizontal",
		"Moore":          "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
		"hexagonal":      "rotate2 rotate3 rotate6 rotate6reflect",
		"oneDimensional": "reflect",
	} {
		for i, symmetry := range strings.Fields("none permute " + symmetries) {
			if tr.random = rand.New(rand.NewPCG(uint64(i), uint64(len(symmetries)))); !tr.skips() {
				tr.must(os.WriteFile(tr.path("Random.rule"), []byte(randomTable(tr.random, neighbourhood, symmetry)), 0o666))
				tr.checkSoup("Random", tr.folder)
			}
		}
	}
}

func TestGollysRulesRunAsInGolly(t *testing.T) {
	tr := newFileTrial(t)
	paths, err := filepath.Glob(filepath.Join(gollysRules(t), "*.rule"))
	if tr.must(err); len(paths) < 40 {
		t.Errorf("found only %d rules", len(paths))
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".rule")
		if _, err := rule.Parse(name); err != nil && !tr.skips() { // a built-in name is another's to test
			tr.checkSoup(name, gollysRules(t))
		}
	}
}

func TestGollysCollectionOfManyStatesRunsAsInGolly(t *testing.T) {
	tr, files := newFileTrial(t), 0
	decoder := formats.Decoder{Library: &rule.Library{Dirs: []string{gollysRules(t)}}}
	tr.must(filepath.WalkDir(golly.Patterns(t), func(path string, _ fs.DirEntry, err error) error {
		if f, ok := formats.FormatOf(path); !ok || f != formats.RLE && f != formats.Macrocell || tr.skips() {
			return err
		}
		doc, err := decoder.ReadFile(t.Context(), tr.universe, path)
		if refusal, ok := errors.AsType[*rule.UnsupportedError](err); ok && refusal.Family != "" {
			return nil
		}
		if err == nil && !doc.Pattern.Rule().IsLongRange() && (doc.Pattern.Rule().Family() != rule.TwoState || len(doc.Warnings) > 0 && strings.Contains(doc.Warnings[0].Message, "History")) {
			files++
			tr.checkStates(path, gollysRules(t), 100)
		}
		return err
	}))
	if t.Log(files, "files"); files < 60 && !testing.Short() {
		t.Errorf("found only %d files", files)
	}
}
