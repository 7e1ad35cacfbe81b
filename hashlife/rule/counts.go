package rule

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/life/life/hashlife/internal/geom"
)

// A shape is one arrangement of live neighbours, standing for all its rotations
// and reflections, with its letter.
type shape struct {
	letter byte
	index  int // into a Table; each octal digit is a row
}

// shapeLists has the shapes of each count up to half of the neighbours. Those of a
// greater count have the same letters, with live and dead neighbours swapped.
var shapeLists = [...][5][]shape{
	Moore: { // Alan Hensel's, in alphabetical order
		1: {{'c', 0o400}, {'e', 0o200}},
		2: {{'a', 0o600}, {'c', 0o500}, {'e', 0o240}, {'i', 0o202}, {'k', 0o410}, {'n', 0o401}},
		3: {
			{'a', 0o640}, {'c', 0o504}, {'e', 0o250}, {'i', 0o700}, {'j', 0o610},
			{'k', 0o412}, {'n', 0o604}, {'q', 0o601}, {'r', 0o602}, {'y', 0o502},
		},
		4: {
			{'a', 0o740}, {'c', 0o505}, {'e', 0o252}, {'i', 0o606}, {'j', 0o612},
			{'k', 0o614}, {'n', 0o704}, {'q', 0o641}, {'r', 0o650}, {'t', 0o702},
			{'w', 0o611}, {'y', 0o605}, {'z', 0o603},
		},
	},
	Hexagonal: { // ortho, meta and para, as on a benzene ring
		2: {{'o', 0o210}, {'m', 0o201}, {'p', 0o202}},
		3: {{'o', 0o211}, {'m', 0o212}, {'p', 0o241}},
	},
}

// A shapeSet has bit k set if it holds shape k of a count. A count that has no
// letters, or is not limited to any, has everyShape or 0.
type shapeSet uint16

const everyShape = ^shapeSet(0)

// conditions are the B or the S part of a rule: the shapes of each count that
// give a live cell.
type conditions [9]shapeSet

func (c conditions) hasLetters() bool {
	return slices.ContainsFunc(c[:], func(set shapeSet) bool { return set != 0 && set != everyShape })
}

// shapeBits has, for every neighbourhood and table index, the set of the one shape it has.
var shapeBits = sync.OnceValue(func() *[3][tableSize]shapeSet {
	return &[...][tableSize]shapeSet{Moore: Moore.shapeBits(), VonNeumann: VonNeumann.shapeBits(), Hexagonal: Hexagonal.shapeBits()}
})

func (n Neighbourhood) shapeBits() (sets [tableSize]shapeSet) {
	turns := geom.Square[:]
	if n == Hexagonal {
		turns = geom.Hexagonal[:]
	}
	for _, list := range shapeLists[n] {
		for k, s := range list {
			for _, m := range turns {
				sets[m.Neighbourhood(s.index)] = 1 << k
			}
		}
	}
	mask, half := n.mask(), n.size()/2
	for i := range sets {
		fewer := i & mask
		if bits.OnesCount(uint(fewer)) > half {
			fewer ^= mask
		}
		sets[i] = max(sets[fewer], 1)
	}
	return sets
}

func tableOf(birth, survival conditions, n Neighbourhood) Table {
	shapeOf, byCell := shapeBits()[n], [2]conditions{birth, survival}
	return tabulate(func(i int) bool { return byCell[stateAt(i, atC)][n.count(i)]&shapeOf[i] != 0 })
}

// conditionsOf is the inverse of tableOf.
func conditionsOf(t Table, n Neighbourhood) (birth, survival conditions) {
	var live, dead [2]conditions // by the state of the cell itself
	for i, shape := range shapeBits()[n] {
		if t.Next(i) {
			live[stateAt(i, atC)][n.count(i)] |= shape
		} else {
			dead[stateAt(i, atC)][n.count(i)] |= shape
		}
	}
	for cell := range live {
		for count := range n.size() + 1 {
			if dead[cell][count] == 0 {
				live[cell][count] = everyShape
			}
		}
	}
	return live[0], live[1]
}

func (c conditions) spell(n Neighbourhood) string {
	var text strings.Builder
	for count, set := range c {
		if set == 0 {
			continue
		}
		text.WriteByte('0' + byte(count))
		if set == everyShape {
			continue
		}
		listed, excluded := n.letters(count, set), "-"+n.letters(count, ^set)
		if len(excluded) < len(listed) || len(excluded) == len(listed) && n == Hexagonal { // as lifelib has it
			listed = excluded
		}
		text.WriteString(listed)
	}
	return text.String()
}

func (n Neighbourhood) letters(count int, set shapeSet) string {
	var text []byte
	for k, s := range shapeLists[n][min(count, n.size()-count)] {
		if set>>k&1 != 0 {
			text = append(text, s.letter)
		}
	}
	return string(text)
}
