// This program writes the AVX2 and AVX-512 kernels. Run it with go generate in
// the directory above.
package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	Package(".")
	ConstraintExpr("!purego")
	for _, m := range []machine{avx2, avx512} {
		for _, l := range []layout{squares, board} {
			lifePass(m, l)
			moorePass(m, l, "moore", 5)
			moorePass(m, l, "mooreMod8", 4)
			hexagonalPass(m, l)
			vonNeumannPass(m, l)
			lookupPass(m, l)
			speciesPass(m, l)
		}
	}
	gather()
	scatter()
	hash()
	gatherTiles()
	scatterTiles()
	pass.Compile = pass.Concat(pass.Compile, pass.FunctionPass(dropSelfMoves))
	Generate()
}

// dropSelfMoves removes the copy before a VPTERNLOG wherever the register
// allocator has made it needless.
func dropSelfMoves(f *ir.Function) error {
	f.Nodes = slices.DeleteFunc(f.Nodes, func(node ir.Node) bool {
		i, ok := node.(*ir.Instruction)
		return ok && i.Opcode == "VMOVDQU64" && i.Operands[0].Asm() == i.Operands[1].Asm()
	})
	return nil
}

// These stand for the kernel's types in signatures, so that generating does
// not need a kernel that compiles.
type (
	Leaf   struct{}
	Square struct{}
	//lint:ignore U1000 named only in signatures
	recipe struct{}
)

// Offsets of the fields of kernel.recipe.
const (
	recipeLookup = 0
	recipeTerms  = 64
)

func declare(name, signature string) {
	Function(name)
	SignatureExpr(signature)
	Pragma("noescape")
}

func argument(name string) reg.Register { return Load(Param(name), GP64()) }

func sliceBase(name string) reg.Register { return Load(Param(name).Base(), GP64()) }

func sliceLen(name string) reg.Register { return Load(Param(name).Len(), GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

// leave ends a function that has used the upper halves of vector registers.
func leave() {
	VZEROUPPER()
	RET()
}
