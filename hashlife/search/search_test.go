package search_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fewer returns n, or for -short a tenth of it.
func fewer(n search.Index) search.Index {
	if testing.Short() {
		return n / 10
	}
	return n
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("soups that go to analysis are slow")
	}
}

func begin(ruleText, symmetry string) *search.Result {
	return &search.Result{Rule: must(rule.Parse(ruleText)), Recipe: must(search.ParseRecipe(symmetry)), Root: "life"}
}

func run(t testing.TB, r *search.Result, first, end search.Index, o search.Options) *search.Result {
	t.Helper()
	if err := r.Run(t.Context(), search.Range{First: first, End: end}, o); err != nil {
		t.Fatal(err)
	}
	return r
}

func each(t *testing.T, r *search.Result, first, end search.Index) (soups []map[string]int64) {
	run(t, r, first, end, search.Options{KeepGoing: true, Each: func(soup search.Index, objects map[string]int64) error {
		soups = append(soups, objects)
		if soup != first+search.Index(len(soups)-1) {
			t.Errorf("soup %d is out of order", soup)
		}
		return nil
	}})
	return soups
}

func rows(name string) (all [][]string) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/" + name)))) {
		all = append(all, strings.Fields(line))
	}
	return all
}

func TestEverySymmetryMakesTheSoupThatApgsearchDoes(t *testing.T) {
	u, known := must(hashlife.New(hashlife.Options{})), rows("soups.txt")
	if len(known) != len(search.Recipes()) {
		t.Errorf("%d symmetries, want %d", len(search.Recipes()), len(known))
	}
	for _, row := range known {
		p := must(must(search.ParseRecipe(row[0])).Soup(u, rule.Rule{}, "abc"))
		box, _ := p.Bounds()
		digest := sha256.New()
		for run := range p.Shift(hashlife.Point{}.Sub(box.Corner())).Runs() {
			for i := range run.Length {
				fmt.Fprintln(digest, run.X+i, run.Y)
			}
		}
		if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != row[1] {
			t.Errorf("%s has the digest %s, want %s", row[0], got, row[1])
		}
	}
	for _, r := range []string{"B3/S23", "B3/S23:T20,17"} {
		plain := must(u.Soup(t.Context(), must(rule.Parse(r)), hashlife.SoupOptions{Width: 16, Height: 16, Density: 0.5, Seed: "abc"}))
		if !must(search.Recipe{}.Soup(u, plain.Rule(), "abc")).Equal(plain) {
			t.Errorf("under %s, C1 is not the plain soup in its place", r)
		}
	}
}

func TestC22DoesNotTransposeSeedsThatBeginWithL(t *testing.T) {
	u := must(hashlife.New(hashlife.Options{}))
	for seed, plain := range map[string]bool{"l_abc": true, "k_abc": false} {
		quarter := must(search.Recipe{}.Soup(u, rule.Rule{}, seed)).Shift(hashlife.Pt(16, 15))
		if holds := must(quarter.Minus(must(must(search.ParseRecipe("C2_2")).Soup(u, rule.Rule{}, seed)))).Empty(); holds != plain {
			t.Errorf("%s holds the C1 soup: %v", seed, holds)
		}
	}
}

func TestSoupsLeaveWhatApgsearchSays(t *testing.T) {
	wanted := map[string][]map[string]int64{}
	for _, row := range rows("apgsearch.txt") {
		objects := map[string]int64{}
		for _, term := range row[2:] {
			code, count, _ := strings.Cut(term, "=")
			objects[code] = must(strconv.ParseInt(count, 10, 64))
		}
		wanted[row[0]] = append(wanted[row[0]], objects)
	}
	for symmetry, want := range wanted {
		for i, got := range each(t, begin("B3/S23", symmetry), 0, max(fewer(search.Index(len(want))), 1)) {
			if got == nil || !maps.Equal(got, want[i]) {
				t.Errorf("%s, life%d leaves %v, want %v", symmetry, i, got, want[i])
			}
		}
	}
}

func TestAResultIsTheSumOfCensuses(t *testing.T) {
	u := must(hashlife.New(hashlife.Options{}))
	for _, r := range []*search.Result{begin("B3/S23", "C1"), begin("B36/S23", "C4_1"), begin("B3/S23:T20,20", "C1"), begin("B3/S23", "1x256")} {
		soups := max(fewer(40), 12)
		counts, samples := map[string]int64{}, map[string][]search.Index{}
		var longest []search.Lived
		var unsettled []search.Index
		for i := range soups {
			ash, err := analysis.Census(t.Context(), must(r.Recipe.Soup(u, r.Rule, r.Seed(i))), analysis.Options{Engines: true})
			if err != nil || slices.ContainsFunc(ash.Objects, func(o analysis.Object) bool { return o.Apgcode == "" }) {
				unsettled = append(unsettled, i)
				continue
			}
			for _, o := range ash.Objects {
				counts[o.Apgcode], samples[o.Apgcode] = counts[o.Apgcode]+o.Count.Int64(), append(samples[o.Apgcode], i)
			}
			if ash.Lifespan != nil {
				longest = append(longest, search.Lived{Soup: i, Lifespan: ash.Lifespan.Int64()})
			}
		}
		slices.SortStableFunc(longest, func(a, b search.Lived) int { return int(b.Lifespan - a.Lifespan) })
		if run(t, r, 0, soups, search.Options{}); len(r.Objects) != len(counts) || !slices.Equal(r.Longest, longest[:10]) || !slices.Equal(r.Unsettled, unsettled) {
			t.Errorf("%v %v: %d kinds, longest %v, unsettled %v; want %d, %v, %v", r.Rule, r.Recipe, len(r.Objects), r.Longest, r.Unsettled, len(counts), longest[:10], unsettled)
		}
		for i, o := range r.Objects {
			if want := samples[o.Apgcode]; o.Count != counts[o.Apgcode] || !slices.Equal(o.Samples, want[:min(len(want), 10)]) || i > 0 && o.Count > r.Objects[i-1].Count {
				t.Errorf("%v %v: object %d is %v, want %d in %v", r.Rule, r.Recipe, i, o, counts[o.Apgcode], want)
			}
		}
	}
}

func TestSwitchEnginesGetCatagoluesCodeAndTheirAshIsCounted(t *testing.T) {
	skipIfShort(t)
	const code = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	u := must(hashlife.New(hashlife.Options{}))
	for _, soup := range []search.Index{11803, 19637} {
		r := begin("B3/S23", "C1")
		got := each(t, r, soup, soup+1)[0]
		if got[code] != 1 || r.Longest != nil {
			t.Errorf("life%d leaves %v, with the lifespans %v", soup, got, r.Longest)
		}
		// The trail is only blocks, so any other object is one that the pattern has at a late generation.
		late := must(must(r.Recipe.Soup(u, r.Rule, r.Seed(soup))).Advance(t.Context(), big.NewInt(20_000)))
		for _, name := range []string{"xs7_2596", "xq4_153"} {
			var n int64
			for _, o := range must(analysis.Objects(t.Context(), late)) {
				if o.Apgcode == name {
					n++
				}
			}
			if got[name] != n || n == 0 {
				t.Errorf("life%d has %d of %s, want %d", soup, got[name], name, n)
			}
		}
	}
}

// The codes were worked out from bgolly's populations of each engine alone.
func TestEnginesAreToldFromEachOtherAndFromTheirNeighbours(t *testing.T) {
	skipIfShort(t)
	const puffer = "yl170_1_8_4a9d539b04cbe36bc88b71b4c04b0035"
	for _, c := range []struct {
		why, rule, symmetry, root string
		soup                      search.Index
		code                      string
	}{
		{"a cut must not halve an oscillator of the trail", "B368/S245", "C2_4", "d", 940, puffer},
		{"two fly side by side", "B368/S245", "D2_+1", "d", 340, puffer},
		{"two blocks lie beside an engine", "B3/S2-i34q", "D2_+1", "g", 677, "xs4_33"},
	} {
		r := begin(c.rule, c.symmetry)
		r.Root = c.root
		if got := each(t, r, c.soup, c.soup+1)[0]; got[c.code] != 2 {
			t.Errorf("%s: got %v, want 2 of %s", c.why, got, c.code)
		}
	}
}

func TestTheResultDependsOnlyOnWhichSoupsWereRun(t *testing.T) {
	soups := fewer(600)
	want := run(t, begin("B3/S23", "C1"), 0, soups, search.Options{Engine: hashlife.Options{Threads: 1}})
	ways := map[string]*search.Result{
		"five threads": run(t, begin("B3/S23", "C1"), 0, soups, search.Options{Engine: hashlife.Options{Threads: 5}}),
		"portable":     run(t, begin("B3/S23", "C1"), 0, soups, search.Options{Engine: hashlife.Options{Kernel: hashlife.KernelPortable, Memory: 1 << 20}}),
		"merged":       run(t, begin("B3/S23", "C1"), fewer(400), soups, search.Options{}),
		"gaps filled":  run(t, run(t, begin("B3/S23", "C1"), fewer(100), fewer(333), search.Options{}), 0, soups, search.Options{}),
		"stopped":      begin("B3/S23", "C1"),
	}
	for _, part := range [][2]search.Index{{0, 7}, {7, fewer(400)}} {
		if err := ways["merged"].Merge(run(t, begin("B3/S23", "C1"), part[0], part[1], search.Options{})); err != nil {
			t.Fatal(err)
		}
	}
	for r, stops := ways["stopped"], 0; r.Soups() < int64(soups); stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		seen, enough := search.Index(0), fewer(70)
		err := r.Run(ctx, search.Range{End: soups}, search.Options{Each: func(search.Index, map[string]int64) error {
			seen++
			if seen > enough && stops%2 == 0 {
				return context.Canceled
			} else if seen > enough {
				cancel()
			}
			return nil
		}})
		if cancel(); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		saved := must(json.Marshal(r))
		if *r = (search.Result{}); json.Unmarshal(saved, r) != nil {
			t.Fatalf("cannot read %s", saved)
		}
	}
	for name, got := range ways {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n%s\nwant\n%s", name, must(json.Marshal(got)), must(json.Marshal(want)))
		}
	}
}

// Under B3/S nearly every soup may be among the longest-lived, for all that its proof shows.
func TestTheLongestAreRightWhereverASearchStops(t *testing.T) {
	u, r := must(hashlife.New(hashlife.Options{})), begin("B3/S", "C1")
	var all []search.Lived
	for _, stop := range []search.Index{3, 17, 40, 130, 700} {
		err := r.Run(t.Context(), search.Range{End: 1e9}, search.Options{Each: func(soup search.Index, _ map[string]int64) error {
			if soup == stop {
				return context.Canceled
			}
			lived := search.Lived{Soup: soup}
			for p := must(r.Recipe.Soup(u, r.Rule, r.Seed(soup))); !p.Empty(); lived.Lifespan++ {
				p = must(p.Advance(t.Context(), big.NewInt(1)))
			}
			all = append(all, lived)
			return nil
		}})
		slices.SortStableFunc(all, func(a, b search.Lived) int { return int(b.Lifespan - a.Lifespan) })
		if want := all[:min(len(all), 10)]; !errors.Is(err, context.Canceled) || r.Soups() != int64(stop) || !slices.Equal(r.Longest, want) {
			t.Errorf("%v after %d soups, with %v; want %v", err, r.Soups(), r.Longest, want)
		}
	}
}

func TestAReleasedHexagonalResultIsBroughtAlong(t *testing.T) {
	stored := new(search.Result)
	if err := json.Unmarshal(must(os.ReadFile("testdata/hexagonal.json")), stored); err != nil {
		t.Fatal(err)
	}
	fresh := run(t, &search.Result{Rule: stored.Rule, Root: "a"}, 0, 2000, search.Options{})
	// The file has 4,672 of xp2_3 and 2,210 of xp2_12, among 22 kinds.
	if first := stored.Objects[0]; len(stored.Objects) != 13 || first.Apgcode != "xp2_3" || first.Count != 4672+2210 || !reflect.DeepEqual(stored, fresh) {
		t.Errorf("read as\n%s\nwant\n%s", must(json.Marshal(stored)), must(json.Marshal(fresh)))
	}
}

func TestMergeRefusesOtherSearchesAndOverlaps(t *testing.T) {
	r := run(t, begin("B3/S23", "C1"), 10, 20, search.Options{})
	before, renamed := string(must(json.Marshal(r))), begin("B3/S23", "C1")
	renamed.Root = "other"
	for want, other := range map[string]*search.Result{
		"its rule is B36/S23":  begin("B36/S23", "C1"),
		"its symmetry is D8_1": begin("B3/S23", "D8_1"),
		`its seed is "other"`:  renamed,
		"soup 10 would":        run(t, begin("B3/S23", "C1"), 5, 25, search.Options{}),
		"soup 19 would":        run(t, begin("B3/S23", "C1"), 19, 22, search.Options{}),
	} {
		if err := r.Merge(other); err == nil || !strings.Contains(err.Error(), want) || string(must(json.Marshal(r))) != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestAnExplosiveRuleIsReportedAtOnceOrListed(t *testing.T) {
	skipIfShort(t)
	r := begin("B1357/S1357", "C1")
	if err := r.Run(t.Context(), search.Range{End: 1e9}, search.Options{}); !errors.Is(err, search.ErrUnruly) || r.Soups() != 12 || len(r.Unsettled) != 12 {
		t.Errorf("%v, with %d of %d soups unsettled", err, len(r.Unsettled), r.Soups())
	}
	if run(t, r, 0, 15, search.Options{KeepGoing: true}); len(r.Unsettled) != 15 || r.Reason(14) != search.Irregular {
		t.Errorf("unsettled: %v, the last as %v", r.Unsettled, r.Reason(14))
	}
}

func TestReasonsStayWithTheirSoups(t *testing.T) {
	const head = `{"version":1,"rule":"B3/S23","symmetry":"C1","seed":"a",`
	read := func(text string) (r search.Result) {
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			t.Fatal(err)
		}
		return r
	}
	r := read(head + `"soups":2,"ranges":[[2,4]],"objects":[],"longest":[],"reasons":["lingers","no-apgcode"],"unsettled":["a2","a3"]}`)
	for _, text := range []string{
		head + `"soups":1,"ranges":[[0,1]],"objects":[],"longest":[],"unsettled":["a0"]}`,
		`{"reasons":["explodes"],` + head[1:] + `"soups":1,"ranges":[[1,2]],"objects":[],"longest":[],"unsettled":["a1"]}`,
	} {
		if err := r.Merge(new(read(text))); err != nil {
			t.Fatal(err)
		}
	}
	const want = `"unsettled":["a0","a1","a2","a3"],"reasons":["unrecorded","explodes","lingers","no-apgcode"]}`
	if got := string(must(json.Marshal(r))); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}

const sampleFile = `{"version":1,"rule":"B3/S23","symmetry":"C1","seed":"a","soups":5,"ranges":[[0,2],[7,10]],` +
	`"objects":[{"apgcode":"xs4_33","name":"block","count":9,"samples":["a0","a8"]},{"apgcode":"xp2_7","name":null,"count":2,"samples":["a1"]}],` +
	`"longest":[{"seed":"a8","lifespan":"91"},{"seed":"a1","lifespan":"4"}],"unsettled":["a9"]}`

func TestADamagedFileIsRefusedWithItsFault(t *testing.T) {
	var r search.Result
	if err := json.Unmarshal([]byte(sampleFile), &r); err != nil || string(must(json.Marshal(r))) != sampleFile {
		t.Fatalf("%v: %s", err, must(json.Marshal(r)))
	}
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "version 2"}, {`"version":1,`, ``, "not a search result"},
		{`B3/S23`, `B9/S`, "B9"}, {`C1`, `C9`, "C9"}, {`"soups":5`, `"soups":6`, "6 soups"},
		{`[7,10]`, `[1,4]`, "range"}, {`[7,10]`, `[7]`, "range"}, {`"count":9`, `"count":"9"`, "count cannot be"},
		{`"count":9`, `"count":-9`, "count of -9"}, {`xp2_7`, `xs4_33`, "twice"}, {`xp2_7`, `xp2_\u001b`, "no apgcode"},
		{`"a0"`, `"a5"`, `"a5"`}, {`"a0"`, `"a00"`, `"a00"`}, {`["a9"]`, `["a9","a9"]`, `"a9"`}, {`["a1"]`, `[]`, "0 samples"},
		{`"4"`, `"-4"`, "among the longest"}, {`"objects"`, `"objetcs"`, "lacks"},
		{`,"lifespan":"4"`, ``, "among the longest"}, {`["a9"]`, `["a0"]`, `"a0" is both`},
		{`["a9"]`, `"a9"`, "not a list"}, {`"soups":5`, `"seed":"a"`, `"seed" twice`}, {`["a9"]`, `["a5"]`, `"a5"`},
	} {
		if err := json.Unmarshal([]byte(strings.Replace(sampleFile, c[0], c[1], 1)), &r); err == nil || !strings.Contains(err.Error(), c[2]) || r.Soups() != 5 {
			t.Errorf("with %s for %s: %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestKeysMayComeInAnyOrder(t *testing.T) {
	var keys map[string]json.RawMessage
	var r search.Result
	err := json.Unmarshal([]byte(sampleFile), &keys)
	keys["other"] = json.RawMessage(`[{"seed":"b"}]`)
	err = errors.Join(err, json.Unmarshal(must(json.Marshal(keys)), &r)) // sorted, so the objects come before the seed
	if got := string(must(json.Marshal(r))); err != nil || got != sampleFile {
		t.Errorf("%v: %s", err, got)
	}
}

func TestControlsInASeedAreEscaped(t *testing.T) {
	text := string(must(search.Result{Root: "<\x1b\u009b\u202eé"}.MarshalJSON()))
	if !strings.Contains(text, `"seed":"<\u001b\u009b\u202eé"`) {
		t.Errorf("wrote %q", text)
	}
}

func TestASeedThatJSONWouldChangeIsNotWritten(t *testing.T) {
	if text, err := json.Marshal(search.Result{Root: "a\xff"}); err == nil {
		t.Errorf("wrote %s", text)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(sampleFile)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second search.Result
		if json.Unmarshal([]byte(text), &first) != nil {
			return
		}
		if err := json.Unmarshal(must(json.Marshal(first)), &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%v: %v came back as %v", err, first, second)
		}
	})
}

func BenchmarkSoups(b *testing.B) {
	run(b, begin("B3/S23", "C1"), 0, search.Index(b.N), search.Options{Engine: hashlife.Options{Threads: 1}})
}

func TestCataloguesOtherNamesAreTheSameRecipes(t *testing.T) {
	for name, want := range map[string]string{"G1": "C1", "g2_2": "C2_2", "G4_4": "C4_4", "H2_+1": "D2_+1", "h4_x4": "D4_x4", "H8_1": "D8_1"} {
		if got, err := search.ParseRecipe(name); err != nil || got.String() != want {
			t.Errorf("%s is %v, %v; want %s", name, got, err, want)
		}
	}
}
