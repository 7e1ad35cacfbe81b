package kernel

import (
	"math/bits"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

func TestSelect(t *testing.T) {
	kinds := available()
	t.Log("this CPU and build run", kinds)
	for _, want := range []Kind{Auto, Portable, AVX2, AVX512, NEON, KindCount} {
		got, err := Select(want)
		if want == Auto {
			want = slices.Max(slices.DeleteFunc(available(), func(k Kind) bool { return backendOf(k).slowsClock }))
		}
		if !slices.Contains(kinds, want) {
			if err == nil {
				t.Errorf("Select(%v) = %v, want an error", want, got)
			}
		} else if err != nil || got.Kind != want || got.Failed != nil {
			t.Errorf("Select(%v) = %v, %v", want, got, err)
		}
	}
}

// altered returns a copy of the portable backend after change.
func altered(change func(*backend)) *backend {
	b := &backend{
		lanes: 1, passes: portable.passes, gather: portable.gather, scatter: portable.scatter,
		speciesSquares: portable.speciesSquares, speciesBoard: portable.speciesBoard, prepareAny: portable.prepareAny,
		age: portable.age, mark: portable.mark, trail: portable.trail,
	}
	change(b)
	return b
}

func TestStepDown(t *testing.T) {
	good := altered(func(*backend) {})
	bad := altered(func(b *backend) { b.passes[familyLife].board = moorePass; b.passes[familyMoore].board = lifeBoard })
	slow := &backend{slowsClock: true}
	slow.check.Do(func() { slow.agrees = true })
	for _, c := range []struct {
		want         Kind
		avx2, avx512 *backend
		choice       Choice
	}{
		{Auto, good, good, Choice{AVX512, nil}},
		{Auto, good, slow, Choice{AVX2, nil}},
		{AVX512, good, slow, Choice{AVX512, nil}},
		{Auto, good, nil, Choice{AVX2, nil}},
		{Auto, good, bad, Choice{AVX2, []Kind{AVX512}}},
		{AVX512, bad, bad, Choice{Portable, []Kind{AVX512, AVX2}}},
		{AVX2, bad, good, Choice{Portable, []Kind{AVX2}}},
	} {
		find := func(k Kind) *backend { return map[Kind]*backend{AVX2: c.avx2, AVX512: c.avx512}[k] }
		if got, err := choose(c.want, find); err != nil || !reflect.DeepEqual(got, c.choice) {
			t.Errorf("choose(%v) = %v, %v; want %v", c.want, got, err, c.choice)
		}
	}
}

func TestSelfCheckReachesEveryFunction(t *testing.T) {
	idleSpecies := func(_, _, _, _ []uint64, _, _ int) {}
	idle := func(_, _ []uint64, _, _ int, _ *recipe) {}
	faults := []func(*backend){
		func(b *backend) { b.speciesSquares = idleSpecies },
		func(b *backend) { b.speciesBoard = idleSpecies },
		func(b *backend) { b.gather = func([]uint64, []Square, int) {} },
		func(b *backend) { b.scatter = func([]Leaf, []uint64, int) {} },
	}
	faults = append(faults, func(b *backend) { b.mark = portable.age[2] }, func(b *backend) { b.trail = portable.age[0] })
	for i := range mostAgeBits {
		faults = append(faults, func(b *backend) { b.age[i] = portable.age[(i+1)%mostAgeBits] })
	}
	for f := range familyCount {
		faults = append(faults,
			func(b *backend) { b.passes[f] = passes{idle, circuitPass} },
			func(b *backend) { b.passes[f] = passes{pass(circuitPass).repeat, idle} })
	}
	for i, fault := range faults {
		if altered(fault).sound() {
			t.Errorf("fault %d passes the self-check", i)
		}
	}
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		birth, survival string
		cells           int
		want            family
	}{
		{"3", "23", mooreCells, familyLife},
		{"36", "23", mooreCells, familyMooreMod8},
		{"3", "0278", mooreCells, familyMooreMod8},
		{"38", "23", mooreCells, familyMoore},
		{"3", "238", mooreCells, familyMoore},
		{"3", "023", mooreCells, familyMoore},
		{"2", "34", hexagonalCells, familyHexagonal},
		{"3", "23", vonNeumannCells, familyVonNeumann},
		{"2", "34", 0b011_111_110, familyAny},
	} {
		table := counting(c.birth, c.survival, c.cells)
		if got, _ := classify(&table); got != c.want {
			t.Errorf("B%s/S%s over %09b is in family %d, want %d", c.birth, c.survival, c.cells, got, c.want)
		}
	}
}

func TestAFewExceptionsAreAmended(t *testing.T) {
	table := lifeRule().tables[0]
	// Blocks of five cells, of which there are so many that the majority stays Life's.
	for i, n := 0, 0; n <= maxExceptions; i++ {
		if bits.OnesCount(uint(i)) != 5 {
			continue
		}
		table[i/64] ^= 1 << (i % 64)
		want := familyAmended
		if n++; n > maxExceptions {
			want = familyAny
		}
		if got, _ := classify(&table); got != want {
			t.Errorf("Life with %d exceptions is in family %d, want %d", n, got, want)
		}
	}
}

func TestPrefetchTakesAnyAddress(t *testing.T) {
	leaf := Leaf{1}
	Prefetch(nil)
	Prefetch([]unsafe.Pointer{nil, unsafe.Pointer(&leaf)})
	if leaf != (Leaf{1}) {
		t.Error("Prefetch changed memory")
	}
}
