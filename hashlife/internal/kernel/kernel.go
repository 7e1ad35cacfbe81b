// Package kernel advances small blocks of cells, many cells an instruction.
//
// Everything is built from one operation, the pass: it walks down a strip of
// words, one vector wide, and writes the next generation of each row. Squares
// are laid side by side, one to a 64-bit lane, to make such a strip; a packed
// board is cut into strips. docs/internals/kernels.md describes the passes.
package kernel

//go:generate go run -C _asm . -out ../passes_amd64.s -stubs ../passes_amd64.go -pkg kernel
//go:generate go run -C _asm . -arm64 -out ../passes_arm64.s -stubs ../passes_arm64.go -pkg kernel

import (
	"fmt"
	"sync"

	"github.com/life/life/hashlife/rule"
)

// A Leaf is 32x32 cells: element y is row y, and its low bit is leftmost.
type Leaf [32]uint32

// A Square is 64x64 cells: its nw, ne, sw and se leaves, none of them nil.
type Square [4]*Leaf

// A Kind is an instruction set that the kernels are written in.
type Kind uint8

// The kinds, slowest first among those of one processor. Auto stands for the fastest that works here.
const (
	Auto Kind = iota
	Portable
	AVX2
	AVX512
	NEON
	KindCount
)

func (k Kind) String() string {
	if k >= KindCount {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return [...]string{Auto: "auto", Portable: "portable", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}[k]
}

// A Choice is the outcome of Select.
type Choice struct {
	Kind   Kind   // never Auto
	Failed []Kind // the kinds passed over because they failed their self-check
}

// Select returns the kind to use for want. A vector kind is compared with the
// portable one when it is first selected, and gives way to the next slower
// kind if they differ. It is an error to want a kind that cannot run here.
func Select(want Kind) (Choice, error) {
	return choose(want, backendOf)
}

func choose(want Kind, find func(Kind) *backend) (Choice, error) {
	auto := want == Auto
	if auto {
		want = KindCount - 1
	} else if find(want) == nil {
		return Choice{}, fmt.Errorf("the %v kernel is not available on this CPU or in this build", want)
	}
	var failed []Kind
	for k := want; k > Portable; k-- {
		if b := find(k); b != nil && !(auto && b.slowsClock) {
			if b.sound() {
				return Choice{k, failed}, nil
			}
			failed = append(failed, k)
		}
	}
	return Choice{Portable, failed}, nil
}

// maxLanes is the number of words in the widest vector.
const maxLanes = 8

// A pass writes one generation of a strip, one vector wide and an even number
// of rows high. Row y of the result starts at dst[y*stride], and the same row
// of the source at src[(y+1)*stride+1]: src begins at the first word's
// north-west neighbour. dst and src do not overlap.
type pass func(dst, src []uint64, stride, rows int, r *recipe)

// A speciesPass is a pass over the plane of the second species. was and now are
// the live cells before and after the generation, laid out like dst.
type speciesPass func(dst, src, was, now []uint64, stride, rows int)

// A sweep advances a strip that has a square in each lane, by one generation
// from src to dst and then by the rest within dst. Both have a spare word before
// their first row and at least 64 more; they may be the same. The first
// generation writes the given number of rows and each later one two fewer, from
// the top. What it leaves in the first and last bit of a word is undefined.
type sweep func(dst, src []uint64, rows, generations int, r *recipe)

// passes is the code for one family.
type passes struct {
	squares sweep
	board   pass
}

// A backend is the code of one Kind.
type backend struct {
	lanes int // words in a vector
	// slowsClock marks code that costs all else more than it saves, so that Auto passes it over.
	slowsClock bool
	// passes is indexed by family. Those left out are run as familyAny.
	passes                       [familyCount]passes
	speciesSquares, speciesBoard speciesPass
	age                          [mostAgeBits]cellPass // by the bits of an age, less one
	mark, trail                  cellPass
	// gather lays up to lanes squares side by side in 64 rows, and may
	// prefetch those that follow them in the slice.
	gather func(rows []uint64, in []Square, lanes int)
	// scatter cuts up to lanes leaves from the middle columns of 32 rows.
	scatter func(out []Leaf, rows []uint64, lanes int)
	tiles   tileMover[TileJob]
	strips  tileMover[StripJob]
	// prepareAny makes the recipe for familyAny.
	prepareAny func(*rule.Table) recipe

	check  sync.Once
	agrees bool
}

// backendOf returns nil if k cannot run here.
func backendOf(k Kind) *backend {
	if k == Portable {
		return &portable
	}
	return vectorBackend(k)
}

// sound reports whether b passes its self-check, which is run only once.
func (b *backend) sound() bool {
	b.check.Do(func() { b.agrees = agreesWithPortable(b) })
	return b.agrees
}
