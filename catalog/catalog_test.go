package catalog

import (
	"slices"
	"testing"
)

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	for r := range records {
		for _, name := range r.names() {
			if e, ok := Lookup(name); !ok || e.Name != r.name {
				t.Errorf("Lookup(%q) = %q, %v; want %q", name, e.Name, ok, r.name)
			}
		}
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{
		"gosper.rle": "gosper-glider-gun", "GOSPER_glider gun.MC.gz": "gosper-glider-gun", "Kok’s Galaxy": "koks-galaxy",
		"rpentomino": "r-pentomino", "25P3H1V0.1": "25p3h1v0-1", "25p3h1v0.1.cells": "25p3h1v0-1",
		"": "", "-": "", ".rle": "", "glider.gz": "", "glider.png": "", "patterns/glider": "", "glide": "",
	} {
		if e, ok := Lookup(name); e.Name != want || ok != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v; want %q", name, e.Name, ok, want)
		}
	}
}

func TestAttribution(t *testing.T) {
	for _, want := range []Entry{
		{Name: "pulsar", Discoverer: "John Conway", Year: 1970},
		{Name: "sir-robin", Discoverer: "Adam P. Goucher, Tomas Rokicki", Year: 2018},
		{Name: "acorn", Discoverer: "Charles Corderman"},
		{Name: "hat", Year: 1971},
		{Name: "block"},
	} {
		if e, _ := Lookup(want.Name); e.Discoverer != want.Discoverer || e.Year != want.Year {
			t.Errorf("%s is by %q in %d, want %q in %d", want.Name, e.Discoverer, e.Year, want.Discoverer, want.Year)
		}
	}
}

func TestSearch(t *testing.T) {
	for text, want := range map[string][]string{
		"CORDERSHIP":     {"2-engine-cordership", "3-engine-cordership"},
		"gosper gun 46":  {"bi-gun", "new-gun"},
		"B36/S23":        {"bomber", "replicator"},
		"no such phrase": nil,
	} {
		var got []string
		for _, e := range Search(text) {
			got = append(got, e.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Search(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	for typed, want := range map[string]string{"gospr.rle": "gosper", "gilder": "glider", "pentadec": "pentadecathlon", "acron": "acorn"} {
		if got := Suggest(typed); len(got) == 0 || got[0] != want {
			t.Errorf("Suggest(%q) = %v, want %q first", typed, got, want)
		}
	}
	for _, typed := range []string{"", "x", "my-own-soup"} {
		if got := Suggest(typed); got != nil {
			t.Errorf("Suggest(%q) = %v, want none", typed, got)
		}
	}
}

func TestSearchTakesPluralsPeriodsAndSlips(t *testing.T) {
	kind := func(k Kind) func(Entry) bool {
		return func(e Entry) bool { return e.Kind == k }
	}
	for text, wanted := range map[string]func(Entry) bool{
		"oscillators": kind(Oscillator), "Puffers": kind(Puffer), "still lifes": kind(StillLife),
		"period 30": func(e Entry) bool { return e.Period == 30 },
		"p30 guns":  func(e Entry) bool { return e.Period == 30 && e.Kind == Gun },
	} {
		want := slices.DeleteFunc(All(), func(e Entry) bool { return !wanted(e) })
		if got := Search(text); len(got) == 0 || len(got) != len(want) || slices.ContainsFunc(got, func(e Entry) bool { return !wanted(e) }) {
			t.Errorf("%q finds %d entries, want %d of its sort", text, len(got), len(want))
		}
	}
	for text, want := range map[string]string{"pufer": "puffer-2", "gospr gun": "gosper-glider-gun", "gliders": "glider", "pulsr": "pulsar"} {
		if !slices.ContainsFunc(Search(text), func(e Entry) bool { return e.Name == want }) {
			t.Errorf("%q does not find %s", text, want)
		}
	}
	if first, none := Search("glider")[0].Name, Search("xyzzy"); first != "glider" || len(none) > 0 {
		t.Errorf("the first glider is %s, and nonsense finds %d entries", first, len(none))
	}
}
