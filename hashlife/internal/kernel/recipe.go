package kernel

import (
	"math/bits"

	"github.com/life/life/hashlife/rule"
)

// A family is a set of rules that one pass can run.
type family uint8

const (
	familyLife       family = iota // B3/S23
	familyMoore                    // decided by a cell and the total of its 3x3 block
	familyMooreMod8                // the same, and totals 8 and 9 act as 0 and 1
	familyHexagonal                // the total leaves out NE and SW
	familyVonNeumann               // the total leaves out the corners
	familyAmended                  // familyMooreMod8, but for a few blocks
	familyAny
	familyCount
)

// Sets of cells, as bits of an index into a rule.Table.
const (
	centreCell      = 0b000_010_000
	vonNeumannCells = 0b010_111_010
	hexagonalCells  = 0b110_111_011
	mooreCells      = 0b111_111_111
)

// A recipe is a rule in the form that its family's pass reads. The assembly
// knows the offsets of all but gates.
type recipe struct {
	// lookup serves familyAny in vector code, for the upper and the lower row of a
	// pair. With each row of three cells read as a number, west lowest, entry
	// upper+8*lower has the next state in the bit that the third row names.
	//
	//lint:ignore U1000 some builds have no vector code
	lookup [2][64]uint8
	// terms serves the families that count. With the total written as
	// t + 2*q0 + 4*q1 + 8*q2, the next state is
	//
	//	g0 ^ q0&g1 ^ q1&(g2 ^ q0&g3) ^ q2&g4
	//
	// where each g is some function of t and the cell itself. terms[i] names
	// the two planes whose exclusive or is gi, so that a rule chooses among
	// functions by addressing and not by arithmetic.
	terms [5][2]plane
	// cases are terms for a kernel that can pick bits in one instruction: the
	// next state is cases[q0 + 2*q1 + 4*q2].
	cases [5][2]plane
	// exceptions serves familyAmended. After the length of the list come three
	// bytes for each block: its rows from the top, each times the lanes.
	exceptions [64]uint8
	// unlike serves Generations. It has a vector for each bit of the oldest age, full where that is clear.
	unlike [mostAgeBits][maxLanes]uint64
	// gates serves familyAny in portable code.
	gates circuit
}

// A plane is one of six functions of a cell c and the low bit t of its total,
// chosen so that each of the 16 such functions is the exclusive or of two.
type plane uint8

const (
	planeZero plane = iota
	planeOne
	planeCell
	planeOdd
	planeBoth
	planeNeither
	planeCount
)

// planes returns the value of each plane.
func planes(c, t uint64) [planeCount]uint64 {
	return [planeCount]uint64{planeOne: ^uint64(0), planeCell: c, planeOdd: t, planeBoth: c & t, planeNeither: ^(c | t)}
}

// A totalRule has bit 2*total+c set if a cell in state c lives on when the
// total of its neighbourhood, itself included, is total.
type totalRule uint32

const lifeTotals totalRule = 1<<(2*3) | 1<<(2*3+1) | 1<<(2*4+1)

// nextState is [rule.Table.Next] as a number.
func nextState(t *rule.Table, i int) int { return int(t[i/64] >> (i % 64) & 1) }

// entryOf returns the bit of a totalRule that decides table index i.
func entryOf(i, cells int) totalRule {
	return 1 << (2*bits.OnesCount(uint(i&cells)) + i&centreCell/centreCell)
}

// totalsOf reports whether t depends only on the centre and the total of cells.
func totalsOf(t *rule.Table, cells int) (totalRule, bool) {
	var seen [2]totalRule // by next state
	for i := range 512 {
		seen[nextState(t, i)] |= entryOf(i, cells)
	}
	return seen[1], seen[0]&seen[1] == 0
}

// classify returns the cheapest family that holds t.
func classify(t *rule.Table) (family, totalRule) {
	if totals, ok := totalsOf(t, mooreCells); ok {
		return classifyMoore(totals)
	}
	if totals, ok := totalsOf(t, vonNeumannCells); ok {
		return familyVonNeumann, totals
	}
	if totals, ok := totalsOf(t, hexagonalCells); ok {
		return familyHexagonal, totals
	}
	if totals, exceptions := nearestTotals(t); len(exceptions) <= maxExceptions {
		return familyAmended, totals
	}
	return familyAny, 0
}

func classifyMoore(totals totalRule) (family, totalRule) {
	if totals == lifeTotals {
		return familyLife, totals
	}
	// No live cell has a total of 0 and no dead one a total of 9, so those
	// two entries are free to match the ones eight away.
	totals |= totals>>16&0b0010 | totals&0b0100<<16
	if totals>>16 == totals&0b1111 {
		return familyMooreMod8, totals
	}
	return familyMoore, totals
}

// recipe returns the terms and cases for r.
func (r totalRule) recipe() (made recipe) {
	at := func(q int) uint64 { return uint64(r) >> (4 * q) & 0b1111 }
	for i, g := range [...]uint64{at(0), at(0) ^ at(1), at(0) ^ at(2), at(0) ^ at(1) ^ at(2) ^ at(3), at(0) ^ at(4)} {
		made.terms[i], made.cases[i] = planesFor(g), planesFor(at(i))
	}
	return made
}

// planesFor splits the function whose value is bit 2t+c of g into two planes.
func planesFor(g uint64) [2]plane {
	values := planes(0b1010, 0b1100)
	for a := range planeCount {
		for b := range a {
			if (values[a]^values[b])&0b1111 == g {
				return [2]plane{a, b}
			}
		}
	}
	return [2]plane{planeZero, planeZero}
}
