package kernel

import (
	"unsafe"

	"github.com/life/life/hashlife/rule"
)

// maxGenerations is how far a square can go before the unknown cells around
// it reach its centre.
const maxGenerations = 16

// A Program is a rule compiled for one Kind. It is safe for concurrent use.
type Program struct {
	backend *backend
	stages  [2]stage // for even and odd generations
	steady  bool     // the stages are the same
}

// A stage is one generation of a Program.
type stage struct {
	passes
	recipe recipe
}

// Compile returns a Program whose generations follow first, second, first and
// so on. k should come from Select; one that cannot run here acts as Auto.
func Compile(k Kind, first, second rule.Table) *Program {
	b := backendOf(k)
	if b == nil {
		best, _ := Select(Auto) // Auto is always available
		b = backendOf(best.Kind)
	}
	return b.compile(&first, &second)
}

func (b *backend) compile(first, second *rule.Table) *Program {
	even := b.stage(first)
	if *second == *first {
		return &Program{b, [2]stage{even, even}, true}
	}
	return &Program{b, [2]stage{even, b.stage(second)}, false}
}

func (b *backend) stage(t *rule.Table) stage {
	f, totals := classify(t)
	if f != familyAny && b.passes[f].board != nil {
		return stage{b.passes[f], recipe{terms: totals.terms()}}
	}
	return stage{b.passes[familyAny], b.prepareAny(t)}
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
	// The live and second planes, before and after a generation.
	live, second [2]sheet
	// Longer copies of boards that are too small for a strip.
	spare [4][]uint64
}

// A sheet holds the 64 rows of a group of squares, with room to align them and
// to read one word past either end.
type sheet [(64 + 2) * maxLanes]uint64

// words returns the sheet from one word before its first row, which starts a
// cache line.
func (s *sheet) words() []uint64 {
	return s[maxLanes-1-uintptr(unsafe.Pointer(s))/8%maxLanes:]
}

// Step sets out[i] to the centre of in[i] after 1 to 16 generations.
func (p *Program) Step(s *Scratch, in []Square, out []Leaf, generations int) {
	b, lanes := p.backend, p.backend.lanes
	sheet := s.live[0].words()
	top, rows := sheet[firstRow(generations)*lanes:], 30+2*generations
	for i := 0; i < len(in); i += lanes {
		b.gather(sheet[1:], in[i:], lanes)
		if p.steady {
			p.stages[0].squares(top, top, rows, generations, &p.stages[0].recipe)
		} else {
			for g := range generations {
				p.stages[g&1].squares(top, top, rows-2*g, 1, &p.stages[g&1].recipe)
			}
		}
		b.scatter(out[i:len(in)], top[1:], lanes)
	}
}

// StepSpecies is Step for two species. The cells of second are those of live
// that belong to the second one.
func (p *Program) StepSpecies(s *Scratch, live, second []Square, outLive, outSecond []Leaf, generations int) {
	b, lanes := p.backend, p.backend.lanes
	lives := [2][]uint64{s.live[0].words(), s.live[1].words()}
	seconds := [2][]uint64{s.second[0].words(), s.second[1].words()}
	top := firstRow(generations) * lanes
	for i := 0; i < len(live); i += lanes {
		b.gather(lives[0][1:], live[i:], lanes)
		b.gather(seconds[0][1:], second[i:], lanes)
		was, src := lives[0][top:], seconds[0][top:]
		for g := range generations {
			stage, now, dst := &p.stages[g&1], lives[(g+1)&1], seconds[(g+1)&1]
			rows := 30 + 2*(generations-g)
			stage.squares(now, was, rows, 1, &stage.recipe)
			b.speciesSquares(dst[1:], src, was[lanes+1:], now[1:], lanes, rows)
			was, src = now, dst
		}
		b.scatter(outLive[i:len(live)], was[1:], lanes)
		b.scatter(outSecond[i:len(live)], src[1:], lanes)
	}
}
