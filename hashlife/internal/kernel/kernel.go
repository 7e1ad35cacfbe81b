// Package kernel advances small blocks of cells, many cells an instruction.
//
// Everything is built from one operation, the pass: it walks down a strip of
// words, one vector wide, and writes the next generation of each row. Squares
// are laid side by side, one to a 64-bit lane, to make such a strip; a packed
// board is cut into strips. docs/kernels.md describes the passes.
package kernel

//go:generate go run -C _asm . -out ../passes_amd64.s -stubs ../passes_amd64.go -pkg kernel

import "fmt"

// A Leaf is 32x32 cells: element y is row y, and its low bit is leftmost.
type Leaf [32]uint32

// A Square is 64x64 cells: its nw, ne, sw and se leaves, none of them nil.
type Square [4]*Leaf

// A Kind is an instruction set that the kernels are written in.
type Kind uint8

// The kinds, slowest first. Auto stands for the fastest that works here.
const (
	Auto Kind = iota
	Portable
	AVX2
	AVX512
)

func (k Kind) String() string {
	switch k {
	case Auto:
		return "auto"
	case Portable:
		return "portable"
	case AVX2:
		return "avx2"
	case AVX512:
		return "avx512"
	}
	return fmt.Sprintf("Kind(%d)", uint8(k))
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
	if want == Auto {
		want = AVX512
	} else if find(want) == nil {
		return Choice{}, fmt.Errorf("the %v kernel is not available on this CPU or in this build", want)
	}
	var failed []Kind
	for k := want; k > Portable; k-- {
		if b := find(k); b != nil {
			if b.sound() {
				return Choice{k, failed}, nil
			}
			failed = append(failed, k)
		}
	}
	return Choice{Portable, failed}, nil
}
