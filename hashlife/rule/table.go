package rule

// A Table gives the next state of a cell for each of the 512 ways to fill its
// 3x3 neighbourhood. Entry i is bit i%64 of word i/64, where
//
//	i = 256 NW + 128 N + 64 NE + 32 W + 16 C + 8 E + 4 SW + 2 S + SE
//
// and C is the cell itself.
type Table [8]uint64

// Next reports whether a cell with neighbourhood i, from 0 to 511, is alive
// in the next generation.
func (t Table) Next(i int) bool {
	return t[i>>6]>>(i&63)&1 != 0
}
