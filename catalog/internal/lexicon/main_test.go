package main

import (
	"os"
	"testing"
)

func TestTheIndexIsUpToDate(t *testing.T) {
	const folder = "/usr/share/golly/Help/Lexicon"
	if _, err := os.Stat(folder); testing.Short() || err != nil && os.Getenv("LIFE_REQUIRE_TOOLS") != "1" {
		t.Skip("it reads the whole Lexicon, from Debian's golly package")
	}
	want := index(folder)
	if got, err := os.ReadFile("../../lexicon.tsv"); err != nil || string(got) != want {
		t.Errorf("run go generate ./catalog: %v", err)
	}
}
