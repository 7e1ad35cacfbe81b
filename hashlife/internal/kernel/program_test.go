package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// available returns the kinds that this CPU and build can run.
func available() []Kind {
	return slices.DeleteFunc([]Kind{Portable, AVX2, AVX512, NEON}, func(k Kind) bool { return backendOf(k) == nil })
}

func eachKind(t *testing.T, test func(*testing.T, *backend)) {
	for _, k := range available() {
		t.Run(k.String(), func(t *testing.T) { test(t, backendOf(k)) })
	}
}

func checkSquares(t *testing.T, rng *rand.Rand, b *backend, r testRule, n, generations int) {
	t.Helper()
	live, second := randomSquares(rng, n)
	// One leaf more than is needed shows a write past the end.
	alone, outLive, outSecond := make([]Leaf, n+1), make([]Leaf, n+1), make([]Leaf, n+1)
	wantLive, wantSecond := make([]Leaf, n+1), make([]Leaf, n+1)
	for i := range n {
		wantLive[i], wantSecond[i] = referenceSquare(r, live[i], second[i], generations)
	}
	p, s := b.compile(&r.tables[0], &r.tables[1]), new(Scratch)
	p.Step(s, [][]Square{live, second}, [][]Leaf{outLive, outSecond}, generations)
	p.Step(s, [][]Square{live}, [][]Leaf{alone}, generations)
	if !slices.Equal(alone, wantLive) {
		t.Errorf("%s: Step of %d squares by %d generations is wrong", r.name, n, generations)
	}
	if !slices.Equal(outLive, wantLive) || !slices.Equal(outSecond, wantSecond) {
		t.Errorf("%s: Step of two species in %d squares by %d generations is wrong", r.name, n, generations)
	}
}

func checkRows(t *testing.T, rng *rand.Rand, b *backend, r testRule, words, stride int) {
	t.Helper()
	const untouched = 0xdeadbeefdeadbeef
	blank := func() []uint64 { return slices.Repeat([]uint64{untouched}, words) }
	live, second := blank(), blank()
	for i := range words {
		live[i] = randomWord(rng, i/(4*stride))
		second[i] = live[i] & rng.Uint64()
	}
	p, s := b.compile(&r.tables[0], &r.tables[1]), new(Scratch)
	for parity, table := range r.tables {
		wantLive, wantSecond := referenceRows(table, live, second, stride, untouched)
		got := blank()
		if p.StepRows(s, [][]uint64{got}, [][]uint64{live}, stride, parity == 1); !slices.Equal(got, wantLive) {
			t.Errorf("%s: StepRows of %d words at stride %d by table %d is wrong", r.name, words, stride, parity)
		}
		if parity == 0 {
			got, gotSecond := blank(), blank()
			p.StepRows(s, [][]uint64{got, gotSecond}, [][]uint64{live, second}, stride, false)
			if !slices.Equal(got, wantLive) || !slices.Equal(gotSecond, wantSecond) {
				t.Errorf("%s: StepRows of two species in %d words at stride %d is wrong", r.name, words, stride)
			}
		}
	}
}

// trials scales down a number of trials for -short.
func trials(n int) int {
	if testing.Short() {
		return max(1, n/16)
	}
	return n
}

func TestEveryRule(t *testing.T) {
	eachKind(t, func(t *testing.T, b *backend) {
		rng := rand.New(rand.NewPCG(2, 2))
		for _, r := range manyRules(rng, trials(40)) {
			checkSquares(t, rng, b, r, 3, 1+rng.IntN(3))
			checkRows(t, rng, b, r, 150, 1+rng.IntN(10))
		}
	})
}

func TestEveryBatchSizeAndGeneration(t *testing.T) {
	eachKind(t, func(t *testing.T, b *backend) {
		rng := rand.New(rand.NewPCG(3, 3))
		rules := everyFamily()
		for _, r := range rules[:min(len(rules), trials(16))] {
			for generations := 1; generations <= maxGenerations; generations++ {
				checkSquares(t, rng, b, r, 17-generations, generations)
			}
		}
	})
}

func TestEveryBoardShape(t *testing.T) {
	eachKind(t, func(t *testing.T, b *backend) {
		rng := rand.New(rand.NewPCG(4, 4))
		for stride := 1; stride <= 1+trials(17); stride++ {
			for words := range 6*stride + 12 {
				checkRows(t, rng, b, lifeRule(), (2+int(FewestRows(int64(stride))))*stride+2+words, stride)
			}
			for _, r := range everyFamily() {
				checkRows(t, rng, b, r, (bandRows+rng.IntN(2*bandRows))*stride+rng.IntN(stride), stride)
			}
		}
	})
}
