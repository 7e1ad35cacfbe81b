package search_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/search"
)

func unnamed(string) string { return "" }

func fileOf(t *search.Tally) []byte {
	var text bytes.Buffer
	return must(&text, t.Write(&text, unnamed)).Bytes()
}

// part is a made-up result of two soups, the second unsettled, with objects from so many kinds.
func part(random *rand.Rand, n, objects, kinds int) *search.Result {
	first := search.Index(2 * n)
	r, counts := &search.Result{Ranges: []search.Range{{First: first, End: first + 2}}, Unsettled: []search.Index{first + 1}}, map[string]int64{}
	for range objects {
		counts[fmt.Sprint("xs9_", random.IntN(1+random.IntN(kinds)))] += 1 << random.IntN(20)
	}
	for code, count := range counts {
		r.Objects = append(r.Objects, search.Object{Apgcode: code, Count: count, Samples: []search.Index{first}})
	}
	return r
}

func TestATallyAddsUpLikeAMap(t *testing.T) {
	const parts = 300
	random, sum, byCode := rand.New(rand.NewPCG(4, 4)), search.NewTally(&search.Result{}), map[string]search.Object{}
	for _, n := range random.Perm(parts) {
		r := part(random, n, 200, 20_000)
		if n%100 == 0 {
			r.Objects[0].Apgcode = "xs9_" + strings.Repeat("1", 70_000) // longer than a chunk
		}
		for _, o := range r.Objects {
			samples := slices.Sorted(slices.Values(slices.Concat(o.Samples, byCode[o.Apgcode].Samples)))
			byCode[o.Apgcode] = search.Object{Apgcode: o.Apgcode, Count: o.Count + byCode[o.Apgcode].Count, Samples: samples[:min(len(samples), 10)]}
		}
		if err := sum.Merge(search.NewTally(r)); err != nil {
			t.Fatal(err)
		}
	}
	want := slices.SortedFunc(maps.Values(byCode), func(a, b search.Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	if sum.Kinds() != len(want) || !reflect.DeepEqual(slices.Collect(sum.Objects()), want) {
		t.Errorf("its %d objects are not the %d of the map", sum.Kinds(), len(want))
	}
	if r := sum.Summary(); !slices.Equal(r.Ranges, []search.Range{{End: 2 * parts}}) || len(r.Unsettled) != parts || !slices.IsSorted(r.Unsettled) {
		t.Errorf("ranges %v, unsettled %v", r.Ranges, r.Unsettled)
	}
}

func TestASearchThatOutgrowsItsBudgetLosesNothing(t *testing.T) {
	skipIfShort(t)
	small := search.Options{Engine: hashlife.Options{Memory: 5 << 20}}
	tally := search.NewTally(begin("B5678/S45678", "C4_4"))
	if err := tally.Run(t.Context(), search.Range{End: 1e9}, small); !errors.As(err, new(*hashlife.MemoryError)) || tally.Kinds() < 1000 {
		t.Fatalf("%v, with %d kinds", err, tally.Kinds())
	}
	tally = must(search.ReadTally(t.Context(), bytes.NewReader(fileOf(tally)), small.Engine.Memory))
	soups, whole := search.Range{End: search.Index(tally.Summary().Soups()) + 100}, search.NewTally(begin("B5678/S45678", "C4_4"))
	err := errors.Join(tally.Run(t.Context(), soups, search.Options{}), whole.Run(t.Context(), soups, search.Options{}))
	if err != nil || !bytes.Equal(fileOf(tally), fileOf(whole)) {
		t.Errorf("%v; or it differs from an unbroken run", err)
	}
}

func TestReadingKeepsToItsBudget(t *testing.T) {
	const budget = 1 << 20
	large := search.NewTally(part(rand.New(rand.NewPCG(5, 5)), 0, 80_000, 1e9))
	text := string(fileOf(large))
	if _, err := search.ReadTally(t.Context(), strings.NewReader(text), budget); err != nil {
		t.Fatal(err)
	}
	for why, c := range map[string]struct {
		text   string
		beside []*search.Tally
	}{
		"beside another":         {text, []*search.Tally{large}},
		"with the seed last":     {strings.Replace(text[:len(text)-2], `"seed":"",`, "", 1) + `,"seed":""}`, nil},
		"with a long, other key": {`{"other":"` + strings.Repeat("x", 4<<20) + `",` + sampleFile[1:], nil},
	} {
		if _, err := search.ReadTally(t.Context(), strings.NewReader(c.text), budget, c.beside...); !errors.As(err, new(*hashlife.MemoryError)) {
			t.Errorf("%s: %v", why, err)
		}
		if _, err := search.ReadTally(t.Context(), strings.NewReader(c.text), 128*budget, c.beside...); err != nil {
			t.Errorf("%s, in more memory: %v", why, err)
		}
	}
}

// BenchmarkStop times a search from the end of its context to its return.
func BenchmarkStop(b *testing.B) {
	const running = 200 * time.Millisecond
	for _, rule := range []string{"B3/S23", "B3/S", "B2/S"} {
		b.Run(rule, func(b *testing.B) {
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), running)
				search.NewTally(begin(rule, "C1")).Run(ctx, search.Range{End: 1e9}, search.Options{KeepGoing: true})
				cancel()
			}
			b.ReportMetric(float64(b.Elapsed()/time.Duration(b.N)-running), "ns/op")
		})
	}
}

func BenchmarkMerge(b *testing.B) {
	for _, parts := range []int{200, 2000} {
		random := rand.New(rand.NewPCG(6, 6))
		var files [][]byte
		for _, n := range random.Perm(parts) {
			files = append(files, must(json.Marshal(part(random, n, 100, 1e9))))
		}
		b.Run(fmt.Sprint(parts), func(b *testing.B) {
			for b.Loop() {
				sum := search.NewTally(&search.Result{})
				for _, file := range files {
					must(sum, sum.Merge(must(search.ReadTally(b.Context(), bytes.NewReader(file), 1<<30, sum))))
				}
			}
		})
	}
}

// BenchmarkManyKinds times the saving of a search that keeps finding new objects, and weighs its tally.
func BenchmarkManyKinds(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	r := run(b, begin("B5678/S45678", "C1"), 0, 100_000, search.Options{})
	before, tally := heap(), search.NewTally(r)
	weight := heap() - before
	for b.Loop() {
		b.StopTimer()
		tally = search.NewTally(r)
		b.StartTimer()
		must(tally, tally.Write(io.Discard, unnamed))
	}
	b.ReportMetric(weight/float64(tally.Kinds()), "B/kind")
}
