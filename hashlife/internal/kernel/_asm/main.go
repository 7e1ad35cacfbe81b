// This program writes the AVX2 and AVX-512 kernels, or with -arm64 the NEON
// ones. Run it with go generate in the directory above.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	arm64 := flag.Bool("arm64", false, "write the NEON passes")
	flag.Parse()
	Package(".")
	ConstraintExpr("!purego")
	if *arm64 {
		passes(neon)
		pass.Compile = pass.Concat(pass.FunctionPass(pass.PruneDanglingLabels), pass.FunctionPass(finishNEON))
	} else {
		passes(avx2)
		passes(avx512)
		gather()
		scatter()
		hash()
		gatherTiles()
		scatterTiles()
		gatherStrips()
		scatterStrips()
		pass.Compile = pass.Concat(pass.Compile, pass.FunctionPass(dropSelfMoves))
	}
	Generate()
}

func passes(m machine) {
	for _, l := range []layout{squares, board} {
		lifePass(m, l)
		moorePass(m, l, "moore", 5)
		moorePass(m, l, "mooreMod8", 4)
		hexagonalPass(m, l)
		vonNeumannPass(m, l)
		lookupPass(m, l)
		speciesPass(m, l)
		if m.name != neon.name { // there the lookup is too cheap to beat
			amendedPass(m, l)
		}
	}
	for bits := 1; bits <= 8; bits++ {
		agePass(m, bits)
	}
	markPass(m)
	trailPass(m)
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
	recipeLookup     = 0
	recipeTerms      = 128
	recipeCases      = 138
	recipeExceptions = 148
	recipeUnlike     = 216
)

func declare(name, signature string) {
	Function(name)
	SignatureExpr(signature)
	Pragma("noescape")
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

// The rest are for functions that only amd64 has.

func argument(name string) reg.Register { return Load(Param(name), GP64()) }

func sliceBase(name string) reg.Register { return Load(Param(name).Base(), GP64()) }

func sliceLen(name string) reg.Register { return Load(Param(name).Len(), GP64()) }

// leave ends a function that has used the upper halves of vector registers.
func leave() {
	VZEROUPPER()
	RET()
}
