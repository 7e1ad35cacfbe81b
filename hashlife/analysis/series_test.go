package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

func ExampleSeries() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	beacon, err := apgcode.Decode(u, rule.Rule{}, "xp2_318c")
	if err != nil {
		log.Fatal(err)
	}
	for sample, err := range analysis.Series(context.Background(), beacon, analysis.Sampling{Span: big.NewInt(999), Points: 4}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(sample.Generation, sample.Population)
	}
	// Output:
	// 0 6
	// 333 8
	// 666 6
	// 999 8
}

func seriesPattern(t *testing.T, ruleName string, runs ...hashlife.Run) *hashlife.Pattern {
	t.Helper()
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := rule.Parse(ruleName)
	if err != nil {
		t.Fatal(err)
	}
	b := u.NewBuilder(r)
	for _, run := range runs {
		err = errors.Join(err, b.Add(run))
	}
	p, buildErr := b.Pattern()
	if err := errors.Join(err, buildErr); err != nil {
		t.Fatal(err)
	}
	return p
}

func seriesRun(x, y, length int64) hashlife.Run {
	return hashlife.Run{X: x, Y: y, Length: length, State: hashlife.Alive}
}

func allSamples(t *testing.T, p *hashlife.Pattern, s analysis.Sampling) (all []analysis.Sample) {
	t.Helper()
	for sample, err := range analysis.Series(t.Context(), p, s) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, sample)
	}
	return all
}

func TestSeriesFindsTheAcornsPeak(t *testing.T) {
	skipIfShort(t)
	acorn := seriesPattern(t, "B3/S23", seriesRun(1, 0, 1), seriesRun(3, 1, 1), seriesRun(0, 2, 2), seriesRun(4, 2, 3))
	all := allSamples(t, acorn, analysis.Sampling{Span: big.NewInt(5206), Points: 5207})
	peak := slices.MaxFunc(all, func(a, b analysis.Sample) int { return a.Population.Cmp(b.Population) })
	if got := fmt.Sprint(len(all), all[0], peak, all[5206]); got != "5207 {0 7 []} {4408 1057 []} {5206 633 []}" {
		t.Error(got)
	}
}

func TestSeriesRisesFromEndToEnd(t *testing.T) {
	start := big.NewInt(17)
	empty := seriesPattern(t, "B3/S23").WithGeneration(start)
	spans := []*big.Int{big.NewInt(1_000_003), new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil)}
	for span := range int64(40) {
		spans = append(spans, big.NewInt(span))
	}
	for _, span := range spans {
		for i := range 60 {
			s := analysis.Sampling{Span: span, Points: 2 + i/2, Logarithmic: i%2 == 1}
			all, want := allSamples(t, empty, s), s.Points
			if span.Cmp(big.NewInt(int64(want))) < 0 {
				want = int(span.Int64()) + 1
			}
			ok := len(all) == want && all[0].Generation.Cmp(start) == 0 && all[want-1].Generation.Cmp(new(big.Int).Add(start, span)) == 0
			for j := 1; j < len(all); j++ {
				ok = ok && all[j-1].Generation.Cmp(all[j].Generation) < 0
			}
			if !ok {
				t.Fatalf("%+v gives %v", s, all)
			}
		}
	}
}

func TestSeriesByRatiosWithTwoSpecies(t *testing.T) {
	second := hashlife.Run{X: 10, Length: 3, State: hashlife.Second}
	p := seriesPattern(t, "Immigration", seriesRun(0, 0, 2), seriesRun(0, 1, 2), second)
	got := fmt.Sprint(allSamples(t, p, analysis.Sampling{Span: big.NewInt(1e9), Points: 5, Logarithmic: true, ByState: true}))
	if got != "[{0 7 [4 3]} {1 7 [4 3]} {1000 7 [4 3]} {1000000 7 [4 3]} {1000000000 7 [4 3]}]" {
		t.Error(got)
	}
}

func TestSeriesEndsWithItsError(t *testing.T) {
	p := seriesPattern(t, "B3/S23", seriesRun(0, 0, 3))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx context.Context
		s   analysis.Sampling
	}{
		{t.Context(), analysis.Sampling{}},
		{t.Context(), analysis.Sampling{Span: big.NewInt(-1), Points: 2}},
		{t.Context(), analysis.Sampling{Span: big.NewInt(9), Points: 1}},
		{cancelled, analysis.Sampling{Span: big.NewInt(9), Points: 5}},
	} {
		var last error
		for _, last = range analysis.Series(c.ctx, p, c.s) {
		}
		if last == nil {
			t.Errorf("%+v: no error", c.s)
		}
	}
}
