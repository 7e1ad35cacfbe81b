package hashlife_test

import (
	"math"
	"testing"

	"github.com/life/life/hashlife"
)

func TestAnEmptySquareOfAnyLevelIsTheEmptyPattern(t *testing.T) {
	b := newUniverse(hashlife.Options{}).NewTreeBuilder(life)
	if err := b.Add(hashlife.Square{Level: math.MaxInt}); err != nil {
		t.Fatal(err)
	}
	if p, err := b.Pattern(hashlife.Pt(0, 0)); err != nil || !p.Empty() {
		t.Errorf("got cells, or the error %v", err)
	}
}
