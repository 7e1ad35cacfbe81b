package rule

import "math/bits"

// A Table gives the next state of a cell for each of the 512 ways to fill its
// 3x3 neighbourhood. Entry i is bit i%64 of word i/64, where
//
//	i = 256 NW + 128 N + 64 NE + 32 W + 16 C + 8 E + 4 SW + 2 S + SE
//
// and C is the cell itself.
type Table [8]uint64

// The weight of each cell in an index of a Table.
const (
	southEast = 1 << iota
	south
	southWest
	east
	centre
	west
	northEast
	north
	northWest

	tableSize = 512
	allAlive  = tableSize - 1
)

// The place of each cell in the block that a [Rule.Transition] takes.
const (
	atNW = iota
	atN
	atNE
	atW
	atC
	atE
	atSW
	atS
	atSE
)

// lifeTable returns the table of B3/S23.
func lifeTable() Table {
	return Table{
		0x177e16687ee86880, 0x01170116177e1668, 0x01170116177e1668, 0x0001000101170116,
		0x01170116177e1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001,
	}
}

// Next reports whether a cell with neighbourhood i, from 0 to 511, is alive
// in the next generation.
func (t Table) Next(i int) bool {
	return t[i>>6]>>(i&63)&1 != 0
}

func tabulate(next func(i int) bool) Table {
	var t Table
	for i := range tableSize {
		if next(i) {
			t[i>>6] |= 1 << (i & 63)
		}
	}
	return t
}

func (t Table) xor(u Table) Table {
	for i := range t {
		t[i] ^= u[i]
	}
	return t
}

// invertOutputs returns the table whose entry i is the opposite of t's.
func (t Table) invertOutputs() Table {
	for i := range t {
		t[i] = ^t[i]
	}
	return t
}

// invertInputs returns the table whose entry i is t's entry 511-i.
func (t Table) invertInputs() Table {
	var u Table
	for i, word := range t {
		u[len(t)-1-i] = bits.Reverse64(word)
	}
	return u
}

// A Neighbourhood is the set of cells around a cell that decide its next state.
type Neighbourhood uint8

const (
	Moore      Neighbourhood = iota // all eight
	VonNeumann                      // north, west, east and south; suffix V
	Hexagonal                       // all but north-east and south-west; suffix H
)

// String returns the neighbourhood's name.
func (n Neighbourhood) String() string {
	switch n {
	case VonNeumann:
		return "von Neumann"
	case Hexagonal:
		return "hexagonal"
	}
	return "Moore"
}

// letter returns what a rule's counts end in.
func (n Neighbourhood) letter() string { return [...]string{VonNeumann: "V", Hexagonal: "H"}[n] }

// mask returns the sum of the neighbours' weights.
func (n Neighbourhood) mask() int {
	switch n {
	case VonNeumann:
		return north | west | east | south
	case Hexagonal:
		return allAlive &^ (centre | northEast | southWest)
	}
	return allAlive &^ centre
}

// count returns the number of live neighbours in the table index i.
func (n Neighbourhood) count(i int) int { return bits.OnesCount(uint(i & n.mask())) }

func (n Neighbourhood) size() int { return n.count(allAlive) }
