package search

import (
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/ash"
	"github.com/life/life/hashlife/rule"
)

// Analysis would count these soups too, but far more slowly.
func TestGlidersThatFlyTogetherDoNotSendASoupToAnalysis(t *testing.T) {
	workers, _, err := newWorkers(NewTally(&Result{Root: "life"}), hashlife.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, soup := range []Index{1014, 1302, 6685, 70294} { // a few cells apart, and most of a tile
		if err := workers[0].burn(t.Context(), Range{soup, soup + 1}, func(f *ash.Fate) error {
			if !f.Settled {
				t.Errorf("life%d was given up", soup)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEnginesThatShareACodeAreOneObjectWithOneSample(t *testing.T) {
	const code = "yl4_1_2_0"
	b := &block{Range: Range{7, 8}, soups: make([]outcome, 1)}
	b.recordSurvey(7, analysis.Ash{Objects: []analysis.Object{
		{Apgcode: code, Period: 4, Count: big.NewInt(2)}, {Apgcode: code, Period: 12, Count: big.NewInt(1)},
	}})
	if want := []count{{code, 3}}; !slices.Equal(b.counts, want) {
		t.Errorf("got %v, want %v", b.counts, want)
	}
}

func TestOnlyEarlierSoupsOfItsBlockKeepASoupFromTheLongest(t *testing.T) {
	for first, want := range map[Index]bool{0: false, 100: false, 111: true, 200: false} {
		b := &block{Range: Range{100, 200}}
		for i := range Index(kept) {
			b.rivals = append(b.rivals, Lived{first + i, 900})
		}
		if got := b.mayRank(Lived{110, 899}); got != want {
			t.Errorf("with ten longer-lived soups from %d on: %v, want %v", first, got, want)
		}
	}
}

func TestThreadsGiveTheirMemoryToTheResult(t *testing.T) {
	o := Options{Engine: hashlife.Options{Threads: 2, Memory: 16 << 20}}
	for workersBytes(2, o.Engine.Memory)+1<<18 > o.Engine.Memory+allowance { // only just room for two
		o.Engine.Memory += 1 << 16
	}
	r, err := rule.Parse("B5678/S45678")
	if err != nil {
		t.Fatal(err)
	}
	tally := NewTally(&Result{Rule: r})
	if workers, _, _ := newWorkers(tally, o.Engine); len(workers) != 2 {
		t.Fatalf("%d workers at first", len(workers))
	}
	if err := tally.Run(t.Context(), Range{End: 8000}, o); err != nil || tally.summary.Soups() != 8000 {
		t.Errorf("%v after %d soups", err, tally.summary.Soups())
	}
	if workers, _, _ := newWorkers(tally, o.Engine); len(workers) != 1 {
		t.Errorf("%d workers at last", len(workers))
	}
}
