package kernel

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
)

// benchmarkRules runs a benchmark for each family under each kind. It is given
// a program and returns an operation, and the number of units that it covers.
func benchmarkRules(b *testing.B, rules []testRule, unit string, prepare func(*Program) (func(), int)) {
	for _, k := range available() {
		for _, r := range rules {
			b.Run(k.String()+"/"+r.name, func(b *testing.B) {
				operation, units := prepare(backendOf(k).compile(&r.tables[0], &r.tables[1]))
				for b.Loop() {
					operation()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*units), "ns/"+unit)
			})
		}
	}
}

var benchmarkBatch = flag.Int("batch", 128, "the squares or leaves in each call of a benchmark")

func BenchmarkStep(b *testing.B) {
	in, _ := randomSquares(rand.New(rand.NewPCG(1, 1)), *benchmarkBatch)
	out, s := make([]Leaf, len(in)), new(Scratch)
	benchmarkRules(b, everyFamily(), "square", func(p *Program) (func(), int) {
		return func() { p.Step(s, [][]Square{in}, [][]Leaf{out}, maxGenerations) }, len(in)
	})
}

// BenchmarkStepCold draws its leaves from more memory than the caches hold.
func BenchmarkStepCold(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	leaves, in := make([]Leaf, 1<<20), make([]Square, 1<<18)
	for i, j := range rng.Perm(len(leaves)) {
		leaves[i][0] = rng.Uint32()
		in[i/4][i%4] = &leaves[j]
	}
	out, s, next := make([]Leaf, *benchmarkBatch), new(Scratch), 0
	benchmarkRules(b, []testRule{lifeRule()}, "square", func(p *Program) (func(), int) {
		return func() {
			p.Step(s, [][]Square{in[next:][:len(out)]}, [][]Leaf{out}, maxGenerations)
			next = (next + len(out)) % len(in)
		}, len(out)
	})
}

func BenchmarkStepSpecies(b *testing.B) {
	live, second := randomSquares(rand.New(rand.NewPCG(1, 1)), *benchmarkBatch)
	outLive, outSecond, s := make([]Leaf, len(live)), make([]Leaf, len(live)), new(Scratch)
	benchmarkRules(b, []testRule{lifeRule()}, "square", func(p *Program) (func(), int) {
		return func() { p.Step(s, [][]Square{live, second}, [][]Leaf{outLive, outSecond}, maxGenerations) }, len(live)
	})
}

func BenchmarkStepRows(b *testing.B) {
	const stride, rows = 16, 1000
	rng := rand.New(rand.NewPCG(1, 1))
	dst, src, s := make([]uint64, stride*rows), make([]uint64, stride*rows), new(Scratch)
	for i := range src {
		src[i] = rng.Uint64()
	}
	benchmarkRules(b, everyFamily(), "word", func(p *Program) (func(), int) {
		return func() { p.StepRows(s, [][]uint64{dst}, [][]uint64{src}, stride, false) }, len(src)
	})
}

func BenchmarkHash(b *testing.B) {
	leaves, out := make([]Leaf, *benchmarkBatch), make([]uint32, *benchmarkBatch)
	for i := range leaves {
		leaves[i][i%32] = uint32(i)
	}
	for b.Loop() {
		Hash(leaves, out)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(leaves)), "ns/leaf")
}

func BenchmarkCompile(b *testing.B) {
	for _, r := range everyFamily() {
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				backendOf(slices.Max(available())).compile(&r.tables[0], &r.tables[1])
			}
		})
	}
}

func BenchmarkSelfCheck(b *testing.B) {
	choice, _ := Select(Auto)
	for b.Loop() {
		agreesWithPortable(backendOf(choice.Kind))
	}
}
