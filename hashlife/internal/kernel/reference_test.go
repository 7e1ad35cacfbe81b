package kernel

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/life/life/hashlife/rule"
)

// A testRule is a pair of tables with a name for failure messages.
type testRule struct {
	name   string
	tables [2]rule.Table
}

// counting builds a table from the numbers of neighbours among cells that give
// birth and survival.
func counting(birth, survival string, cells int) (t rule.Table) {
	for i := range 512 {
		counts := birth
		if i&centreCell != 0 {
			counts = survival
		}
		if strings.ContainsRune(counts, '0'+rune(bits.OnesCount(uint(i&cells&^centreCell)))) {
			t[i/64] |= 1 << (i % 64)
		}
	}
	return t
}

func steady(name string, t rule.Table) testRule { return testRule{name, [2]rule.Table{t, t}} }

func lifeRule() testRule { return steady("Life", counting("3", "23", mooreCells)) }

func randomTable(rng *rand.Rand) (t rule.Table) {
	for i := range t {
		t[i] = rng.Uint64()
	}
	t[0] &^= 1
	return t
}

// amended returns t with the next state of n blocks flipped.
func amended(rng *rand.Rand, t rule.Table, n int) rule.Table {
	for _, i := range rng.Perm(512)[:n] {
		t[i/64] ^= 1 << (i % 64)
	}
	return t
}

func randomCounts(rng *rand.Rand, digits string) string {
	return strings.Map(func(digit rune) rune {
		if rng.IntN(2) == 0 {
			return -1
		}
		return digit
	}, digits)
}

// everyFamily returns one rule of each family, and one that alternates.
func everyFamily() []testRule {
	table := randomTable(rand.New(rand.NewPCG(1, 1)))
	dayAndNight := counting("3678", "34678", mooreCells)
	return []testRule{
		lifeRule(),
		steady("DayAndNight", dayAndNight),
		steady("HighLife", counting("36", "23", mooreCells)),
		steady("Hexagonal", counting("245", "346", hexagonalCells)),
		steady("VonNeumann", counting("13", "0124", vonNeumannCells)),
		steady("Amended", amended(rand.New(rand.NewPCG(1, 1)), lifeRule().tables[0], 6)),
		steady("Table", table),
		{"Alternating", [2]rule.Table{dayAndNight, table}},
	}
}

// manyRules adds the extreme tables and n random rules of each sort.
func manyRules(rng *rand.Rand, n int) []testRule {
	rules := append(everyFamily(),
		steady("B/S", rule.Table{}),
		steady("B/S012345678", counting("", "012345678", mooreCells)),
		steady("B12345678/S012345678", counting("12345678", "012345678", mooreCells)))
	for i := range n {
		for _, cells := range []int{mooreCells, mooreCells, hexagonalCells, vonNeumannCells} {
			birth, survival := randomCounts(rng, "12345678"), randomCounts(rng, "012345678")
			rules = append(rules, steady(fmt.Sprintf("B%s/S%s over %09b", birth, survival, cells), counting(birth, survival, cells)))
		}
		near := counting(randomCounts(rng, "12345678"), randomCounts(rng, "012345678"), mooreCells)
		rules = append(rules, steady(fmt.Sprint("amended table ", i), amended(rng, near, 1+i%(maxExceptions+2))))
		rules = append(rules, testRule{fmt.Sprint("random tables ", i), [2]rule.Table{randomTable(rng), randomTable(rng)}})
	}
	return rules
}

// randomWord sets an eighth, half or seven eighths of its bits, by density.
func randomWord(rng *rand.Rand, density int) uint64 {
	a, b, c := rng.Uint64(), rng.Uint64(), rng.Uint64()
	return [...]uint64{a, a & b & c, a | b | c}[density%3]
}

// randomSquares returns n squares, and a random half of the cells of each.
func randomSquares(rng *rand.Rand, n int) (live, second []Square) {
	live, second = make([]Square, n), make([]Square, n)
	for i := range n {
		for q := range 4 {
			live[i][q], second[i][q] = new(Leaf), new(Leaf)
			for y := range 32 {
				live[i][q][y] = uint32(randomWord(rng, i+q))
				second[i][q][y] = live[i][q][y] & rng.Uint32()
			}
		}
	}
	return live, second
}

// A cell is 0 if dead, or else its species.
type cell uint8

// referenceStep advances rows of cells one cell at a time. The first and last
// row come out dead.
func referenceStep(t rule.Table, cells []cell, width int) []cell {
	next := make([]cell, len(cells))
	for i := width + 1; i < len(cells)-width-1; i++ {
		index, seconds := 0, 0
		for _, j := range [...]int{-width - 1, -width, -width + 1, -1, 0, 1, width - 1, width, width + 1} {
			index = index<<1 | int(cells[i+j]+1)/2
			seconds += int(cells[i+j] / 2)
		}
		switch {
		case t[index/64]>>(index%64)&1 == 0:
		case cells[i] != 0:
			next[i] = cells[i]
		case seconds >= 2:
			next[i] = 2
		default:
			next[i] = 1
		}
	}
	return next
}

func referenceSquare(r testRule, live, second Square, generations int) (outLive, outSecond Leaf) {
	cells := make([]cell, 64*64)
	for i := range cells {
		x, y := i%64, i/64
		q := y/32*2 + x/32
		cells[i] = cell(live[q][y%32]>>(x%32)&1 + second[q][y%32]>>(x%32)&1)
	}
	for g := range generations {
		cells = referenceStep(r.tables[g%2], cells, 64)
	}
	for i := range 32 * 32 {
		x, y := i%32, i/32
		c := uint32(cells[(y+16)*64+x+16])
		outLive[y] |= (c + 1) / 2 << x
		outSecond[y] |= c / 2 << x
	}
	return outLive, outSecond
}

// referenceRows fills the words outside the interior with untouched.
func referenceRows(t rule.Table, live, second []uint64, stride int, untouched uint64) (outLive, outSecond []uint64) {
	cells := make([]cell, 64*len(live))
	for i := range cells {
		cells[i] = cell(live[i/64]>>(i%64)&1 + second[i/64]>>(i%64)&1)
	}
	outLive, outSecond = make([]uint64, len(live)), make([]uint64, len(live))
	for i, c := range referenceStep(t, cells, 64*stride) {
		outLive[i/64] |= uint64(c+1) / 2 << (i % 64)
		outSecond[i/64] |= uint64(c) / 2 << (i % 64)
	}
	for i := range live {
		if i <= stride || i >= len(live)-stride-1 {
			outLive[i], outSecond[i] = untouched, untouched
		}
	}
	return outLive, outSecond
}
