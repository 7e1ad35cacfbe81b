package kernel

import (
	"unsafe"

	"github.com/life/life/hashlife/rule"
)

// maxGenerations is how far a square can go before the unknown cells around
// it reach its centre.
const maxGenerations = 16

// MaxPlanes is the most planes that a Program steps: "not dead", and the bits of the state less one.
const MaxPlanes = 9

// speciesPlanes is the most without [states]. The first follows the rule's
// table; a second one marks those of its cells that are of the second species.
const speciesPlanes = 2

// A Program is a rule compiled for one Kind. It is safe for concurrent use.
type Program struct {
	backend *backend
	stages  [2]stage // for even and odd generations
	steady  bool     // the stages are the same
	states  *states  // under Generations and History
}

// A stage is one generation of a Program.
type stage struct {
	passes
	recipe recipe
}

// Compile returns the Program of a rule that has no Transition, from an even or an odd generation.
// k should come from Select; one that cannot run here acts as Auto.
func Compile(k Kind, r rule.Rule, odd bool) *Program {
	first, second, _ := r.Tables()
	if odd {
		first, second = second, first
	}
	if backendOf(k) == nil {
		best, _ := Select(Auto) // Auto is always available
		k = best.Kind
	}
	p := backendOf(k).compile(&first, &second)
	p.states = p.backend.statesOf(r)
	return p
}

// compile returns a Program whose generations follow first, second, first and so on.
func (b *backend) compile(first, second *rule.Table) *Program {
	even := b.stage(first)
	if *second == *first {
		return &Program{b, [2]stage{even, even}, true, nil}
	}
	return &Program{b, [2]stage{even, b.stage(second)}, false, nil}
}

func (b *backend) stage(t *rule.Table) stage {
	f, totals := classify(t)
	switch {
	case f == familyAny || b.passes[f].board == nil:
		return stage{b.passes[familyAny], b.prepareAny(t)}
	case f == familyAmended:
		return stage{b.passes[f], prepareAmended(t, b.lanes)}
	}
	return stage{b.passes[f], totals.recipe()}
}

// Shifted returns the Program that goes on from p's first generation.
func (p *Program) Shifted() *Program {
	return &Program{p.backend, [2]stage{p.stages[1], p.stages[0]}, p.steady, p.states}
}

// firstRow returns the first row of a square that can reach its centre in time.
func firstRow(generations int) int {
	if generations < 1 || generations > maxGenerations {
		panic("kernel: generations out of range")
	}
	return maxGenerations - generations
}

// A Scratch is working memory for one goroutine. The zero value is ready.
type Scratch struct {
	// Each plane, before and after a generation.
	sheets [speciesPlanes][2]sheet
	// For states: the planes of a cellPass, and one plane of a board.
	planes *[(MaxPlanes + 1) * sheetWords]uint64
	cells  []uint64
}

// A sheet holds the 64 rows of a group of squares, with room to align them and
// to read one word past either end.
type sheet [(64 + 2) * maxLanes]uint64

// words returns the sheet from one word before its first row, which starts a
// cache line.
func (s *sheet) words() []uint64 { return aligned(s[:]) }

func aligned(words []uint64) []uint64 {
	return words[maxLanes-1-uintptr(unsafe.Pointer(&words[0]))/8%maxLanes:]
}

// Step sets out[plane][i] to the centre of in[plane][i] after 1 to 16 generations.
func (p *Program) Step(s *Scratch, in [][]Square, out [][]Leaf, generations int) {
	b, lanes := p.backend, p.backend.lanes
	for i := 0; i < len(in[0]); i += lanes {
		if p.states != nil {
			p.stepStates(s, in, out, i, generations)
			continue
		}
		var tops [speciesPlanes][]uint64
		for plane, squares := range in {
			sheet := s.sheets[plane][0].words()
			b.gather(sheet[1:], squares[i:], lanes)
			tops[plane] = sheet[firstRow(generations)*lanes:]
		}
		p.sweep(s, tops[:len(in)], len(Leaf{}), generations)
		for plane, squares := range in {
			b.scatter(out[plane][i:len(squares)], tops[plane][1:], lanes)
		}
	}
}

// sweep advances the planes of a group of squares, and leaves in tops where their rows then start.
// So many rows are wanted at the end.
func (p *Program) sweep(s *Scratch, tops [][]uint64, height, generations int) {
	if p.steady && len(tops) == 1 {
		p.stages[0].squares(tops[0], tops[0], height-2+2*generations, generations, &p.stages[0].recipe)
		return
	}
	for g := range generations {
		stage, rows, lanes := &p.stages[g&1], height-2+2*(generations-g), p.backend.lanes
		was, now := tops[0], s.sheets[0][(g+1)&1].words()
		stage.squares(now, was, rows, 1, &stage.recipe)
		tops[0] = now
		if len(tops) > 1 {
			second := s.sheets[1][(g+1)&1].words()
			p.backend.speciesSquares(second[1:], tops[1], was[lanes+1:], now[1:], lanes, rows)
			tops[1] = second
		}
	}
}
