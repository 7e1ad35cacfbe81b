package search

import (
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/ash"
)

// Analysis would count these soups too, but takes a thousand times as long.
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
