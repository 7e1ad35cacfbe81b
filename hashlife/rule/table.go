package rule

import "math/bits"

// A Table gives the next state of a cell for each of the 512 ways to fill its
// 3x3 neighbourhood. Entry i is bit i%64 of word i/64, where
//
//	i = 256 NW + 128 N + 64 NE + 32 W + 16 C + 8 E + 4 SW + 2 S + SE
//
// and C is the cell itself.
type Table [8]uint64

const (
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

// stateAt returns that of the cell at a place, in the index i of a Table. Each octal digit of i is a row.
func stateAt(i, place int) int { return i >> (atSE - place) & 1 }

// lifeTable is that of B3/S23.
var lifeTable = Table{
	0x177e16687ee86880, 0x01170116177e1668, 0x01170116177e1668, 0x0001000101170116,
	0x01170116177e1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001,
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

// A Neighbourhood is the set of cells around a cell that decide its next state.
type Neighbourhood uint8

const (
	Moore      Neighbourhood = iota // all eight
	VonNeumann                      // north, west, east and south; suffix V
	Hexagonal                       // all but north-east and south-west; suffix H
)

var neighbourhoods = [...]struct {
	name   string
	letter string // in which a rule's counts end
	mask   int    // the index of a Table in which just the neighbours live
}{
	Moore:      {"Moore", "", 0o757},
	VonNeumann: {"von Neumann", "V", 0o252},
	Hexagonal:  {"hexagonal", "H", 0o653},
}

// String returns the neighbourhood's name.
func (n Neighbourhood) String() string { return neighbourhoods[n].name }

func (n Neighbourhood) letter() string { return neighbourhoods[n].letter }
func (n Neighbourhood) mask() int      { return neighbourhoods[n].mask }

// count returns the number of live neighbours in the table index i.
func (n Neighbourhood) count(i int) int { return bits.OnesCount(uint(i & n.mask())) }

func (n Neighbourhood) size() int { return n.count(allAlive) }
