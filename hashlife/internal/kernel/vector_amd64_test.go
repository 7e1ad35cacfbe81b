//go:build !purego

package kernel

import (
	"math/rand/v2"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// routineOf parses the text of an assembly function.
func routineOf[F pass | sweep | speciesPass | cellPass](f F) routine {
	name := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	return parseRoutine(path.Ext(name)[1:])
}

// emulate calls r with the slices, the two numbers and the recipe, if any.
func emulate(r routine, m, n int, recipe *recipe, slices ...[]uint64) {
	var e emulator
	var arguments []uint64
	for _, s := range slices {
		address := e.place(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), 8*len(s)))
		arguments = append(arguments, address, uint64(len(s)), uint64(cap(s)))
	}
	arguments = append(arguments, uint64(m), uint64(n))
	if recipe != nil {
		arguments = append(arguments, e.place(unsafe.Slice((*byte)(unsafe.Pointer(recipe)), unsafe.Offsetof(recipe.gates))))
	}
	e.call(r, arguments...)
}

// emulated returns b with each pass interpreted from its text.
func emulated(b *backend) *backend {
	species := func(p speciesPass) speciesPass {
		code := routineOf(p)
		return func(dst, src, was, now []uint64, stride, rows int) {
			emulate(code, stride, rows, nil, dst, src, was, now)
		}
	}
	e := &backend{
		lanes: b.lanes, gather: b.gather, scatter: b.scatter, prepareAny: b.prepareAny,
		speciesSquares: species(b.speciesSquares), speciesBoard: species(b.speciesBoard),
	}
	cells := func(p cellPass) cellPass {
		code := routineOf(p)
		return func(live, planes []uint64, gap, words int, r *recipe) { emulate(code, gap, words, r, live, planes) }
	}
	for i, p := range b.age {
		e.age[i] = cells(p)
	}
	e.mark, e.trail = cells(b.mark), cells(b.trail)
	for f, p := range b.passes {
		squares, board := routineOf(p.squares), routineOf(p.board)
		e.passes[f] = passes{
			func(dst, src []uint64, rows, generations int, r *recipe) {
				emulate(squares, rows, generations, r, dst, src)
			},
			func(dst, src []uint64, stride, rows int, r *recipe) { emulate(board, stride, rows, r, dst, src) },
		}
	}
	return e
}

// The emulator tests AVX-512 on a CPU without it, and shows that no pass goes
// outside its slices or frame. AVX2, which also runs for real, tests the emulator.
func TestAssemblyText(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("gather and scatter need AVX2")
	}
	for name, b := range map[string]*backend{"avx2": &avx2, "avx512": &avx512} {
		t.Run(name, func(t *testing.T) {
			e, rng := emulated(b), rand.New(rand.NewPCG(5, 5))
			if !e.sound() {
				t.Error("the self-check fails")
			}
			if testing.Short() {
				return
			}
			checkSquares(t, rng, e, lifeRule(), 13, maxGenerations)
			for i, r := range manyRules(rng, 2) {
				checkSquares(t, rng, e, r, 1+i%9, 2+i%2)
				checkRows(t, rng, e, r, 100+i, 1+i%11)
			}
		})
	}
}

// The assembler silently gives an instruction the AVX-512 encoding if it names
// one of the upper registers, which avo uses when it runs out of the others.
func TestAVX2KeepsToItsRegisters(t *testing.T) {
	upper := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`)
	for _, text := range strings.Split(assemblyText, "\n// func ")[1:] {
		name, _, _ := strings.Cut(text, "(")
		if found := upper.FindString(text); found != "" && !strings.HasSuffix(name, "AVX512") {
			t.Errorf("%s uses %s", name, found)
		}
	}
}
