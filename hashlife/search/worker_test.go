package search

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/internal/ash"
)

// Analysis would count these soups too, but far more slowly.
func TestGlidersThatFlyTogetherDoNotSendASoupToAnalysis(t *testing.T) {
	workers, err := newWorkers(Result{Root: "life"}, hashlife.Options{Threads: 1})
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
	c := collector{tally: newTally(&Result{})}
	if err := c.addBlock(b); err != nil || len(c.Objects) != 1 || c.Objects[0].Count != 3 || !slices.Equal(c.Objects[0].Samples, []Index{7}) {
		t.Errorf("got %v, %v", c.Objects, err)
	}
}

func TestALifespanThatFailsLeavesTheOthersListedOnce(t *testing.T) {
	failure := errors.New("no memory")
	c := collector{tally: newTally(&Result{}), hopefuls: []Lived{{0, 90}, {1, 80}, {2, 70}}, lifespan: func(i Index) (int64, error) {
		if i == 1 {
			return 0, failure
		}
		return 50 - int64(i), nil
	}}
	if err := errors.Join(c.update(), c.update()); !errors.Is(err, failure) || !slices.Equal(c.Longest, []Lived{{0, 50}, {2, 48}}) {
		t.Errorf("got %v, %v", c.Longest, err)
	}
}
