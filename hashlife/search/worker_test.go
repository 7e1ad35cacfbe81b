package search

import (
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/ash"
)

// Analysis would count these soups too, but far more slowly.
func TestGlidersThatFlyTogetherDoNotSendASoupToAnalysis(t *testing.T) {
	workers, _, err := newWorkers(&Result{Root: "life"}, hashlife.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, soup := range []Index{1014, 1302, 6685, 70294} { // a few cells apart, and most of a tile
		if err := workers[0].runQuickly(t.Context(), Range{soup, soup + 1}, func(f *ash.Result) error {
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
	soup := outcomeOf(analysis.Ash{Objects: []analysis.Object{
		{Apgcode: code, Period: 4, Count: big.NewInt(2)}, {Apgcode: code, Period: 12, Count: big.NewInt(1)},
	}})
	if want := []count{{code, 3}}; !slices.Equal(soup.counts, want) {
		t.Errorf("got %v, want %v", soup.counts, want)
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

func TestWorkersGiveWayToTheResult(t *testing.T) {
	workers, budget, err := newWorkers(&Result{}, hashlife.Options{Threads: 3, Memory: 200 << 20})
	if err != nil {
		t.Fatal(err)
	}
	c := collector{Tally: new(Tally), workers: workers, budget: budget}
	var got [][2]int // threads, and soups at once
	for ; c.makeRoom() == nil; c.objects.chunkBytes += 1 << 19 {
		got = append(got, [2]int{len(c.workers), c.workers[0].limits.Patterns})
	}
	got = slices.Compact(got)
	if !slices.Equal(got[:4], [][2]int{{3, 12}, {2, 12}, {1, 12}, {1, 11}}) || got[len(got)-1] != [2]int{1, 2} || c.bytes() < budget*9/10 || c.bytes() > budget {
		t.Errorf("%v, up to %d bytes", got, c.bytes())
	}
}
