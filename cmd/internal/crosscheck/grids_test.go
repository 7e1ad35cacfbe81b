package crosscheck

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife"
)

// gridSuffixes returns a grid of each kind, with sizes and shifts drawn at random.
func gridSuffixes(random *rand.Rand, least, most int) []string {
	size := func() int { return least + random.IntN(most-least+1) }
	shift := func() int { return random.IntN(2*most) - most }
	return []string{
		fmt.Sprintf(":P%d,%d", size(), size()),
		fmt.Sprintf(":P0,%d", size()),
		fmt.Sprintf(":P%d,0", size()),
		fmt.Sprintf(":T%d,%d", size(), size()),
		fmt.Sprintf(":T0,%d", size()),
		fmt.Sprintf(":T%d,0", size()),
		fmt.Sprintf(":T%d%+d,%d", size(), shift(), size()),
		fmt.Sprintf(":T%d,%d%+d", size(), size(), shift()),
		fmt.Sprintf(":K%d*,%d", size(), size()),
		fmt.Sprintf(":K%d,%d*", size(), size()),
		fmt.Sprintf(":K%d*+1,%d", size()&^1, size()),
		fmt.Sprintf(":K%d,%d*+1", size(), size()&^1),
		fmt.Sprintf(":C%d,%d", size(), size()),
		fmt.Sprintf(":S%d", size()),
	}
}

func TestEveryGridRunsAsInGolly(t *testing.T) {
	underEachKernel(t, hashlife.Options{}, func(t trial) {
		for _, text := range ruleTexts(t.random) {
			for _, suffix := range gridSuffixes(t.random, 4, 70) {
				if t.random.IntN(4) == 0 && !t.skips() {
					t.compare(t.soup(text+suffix, 0, 0), 1+t.random.Int64N(60))
				}
			}
		}
	})
}

// The budget leaves no room to pack these grids, so they run on the tree.
func TestUnpackedGridsRunAsInGolly(t *testing.T) {
	underEachKernel(t, hashlife.Options{Memory: 4 << 20}, func(t trial) {
		texts := ruleTexts(t.random)
		for _, suffix := range gridSuffixes(t.random, 2000, 2200) {
			if t.random.IntN(2) == 0 || t.skips() {
				continue
			}
			p := t.soup(texts[t.random.IntN(len(texts))]+suffix, 20, 20)
			left, top := p.Rule().Grid().Corner()
			t.compare(p.Shift(hashlife.Pt(left+10+t.random.Int64N(20), top+10)), 1+t.random.Int64N(90))
		}
	})
}
