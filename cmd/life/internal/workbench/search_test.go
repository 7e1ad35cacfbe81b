package workbench

import (
	"slices"
	"testing"

	"github.com/life/life/catalog"
)

func TestSearchTakesPluralsPeriodsAndSlips(t *testing.T) {
	kind := func(k catalog.Kind) func(catalog.Entry) bool {
		return func(e catalog.Entry) bool { return e.Kind == k }
	}
	for text, wanted := range map[string]func(catalog.Entry) bool{
		"oscillators": kind(catalog.Oscillator), "Puffers": kind(catalog.Puffer), "still lifes": kind(catalog.StillLife),
		"period 30": func(e catalog.Entry) bool { return e.Period == 30 },
		"p30 guns":  func(e catalog.Entry) bool { return e.Period == 30 && e.Kind == catalog.Gun },
	} {
		want := slices.DeleteFunc(catalog.All(), func(e catalog.Entry) bool { return !wanted(e) })
		if got := Search(text); len(got) == 0 || len(got) != len(want) || slices.ContainsFunc(got, func(e catalog.Entry) bool { return !wanted(e) }) {
			t.Errorf("%q finds %d entries, want %d of its sort", text, len(got), len(want))
		}
	}
	for text, want := range map[string]string{"pufer": "puffer-2", "gospr gun": "gosper-glider-gun", "gliders": "glider", "pulsr": "pulsar"} {
		if !slices.ContainsFunc(Search(text), func(e catalog.Entry) bool { return e.Name == want }) {
			t.Errorf("%q does not find %s", text, want)
		}
	}
	if first, none := Search("glider")[0].Name, Search("xyzzy"); first != "glider" || len(none) > 0 {
		t.Errorf("the first glider is %s, and nonsense finds %d entries", first, len(none))
	}
}
