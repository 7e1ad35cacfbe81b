package kernel

var portable = backend{
	lanes: 1,
	passes: [familyCount]passes{
		familyLife:      {lifeSquares, lifeBoard},
		familyMoore:     {moorePass, moorePass},
		familyMooreMod8: {moorePass, moorePass},
		familyAny:       {circuitPass, circuitPass},
	},
	speciesSquares: secondSpeciesPass,
	speciesBoard:   secondSpeciesPass,
	gather:         gatherOne,
	scatter:        scatterOne,
	prepareAny:     prepareCircuit,
}

func gatherOne(rows []uint64, in []Square, _ int) {
	nw, ne, sw, se := in[0][0], in[0][1], in[0][2], in[0][3]
	rows = rows[:64]
	for y := range 32 {
		rows[y] = uint64(nw[y]) | uint64(ne[y])<<32
		rows[y+32] = uint64(sw[y]) | uint64(se[y])<<32
	}
}

func scatterOne(out []Leaf, rows []uint64, _ int) {
	leaf := &out[0]
	for y, row := range rows[:32] {
		leaf[y] = uint32(row >> 16)
	}
}

// across returns the cells of src[i+1] between their west and east neighbours.
func across(src []uint64, i int) (west, centre, east uint64) {
	centre = src[i+1]
	return centre<<1 | src[i]>>63, centre, centre>>1 | src[i+2]<<63
}

// pick returns high where choose is set and low elsewhere.
func pick(choose, low, high uint64) uint64 { return low ^ (low^high)&choose }

// A sum is 64 numbers from 0 to 3, one in each bit position.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum {
	odd := a ^ b
	return sum{odd ^ c, a&b | odd&c}
}

// life applies B3/S23 to cells, given the sums of three across in their own
// row and in those above and below.
func life(above, own, below sum, cells uint64) uint64 {
	low, high := add(above.ones, own.ones, below.ones), add(above.twos, own.twos, below.twos)
	q0, q1 := low.twos^high.ones, high.twos^low.twos&high.ones
	return (low.ones ^ q1) & (q0 ^ q1) & (low.ones | cells)
}

func lifeSquares(dst, src []uint64, _, rows int, _ *recipe) {
	sumOf := func(row uint64) sum { return add(row<<1, row>>1, row) }
	above, own, cells := sumOf(src[1]), sumOf(src[2]), src[2]
	dst = dst[:rows]
	for y, row := range src[3:][:rows] {
		below := sumOf(row)
		dst[y] = life(above, own, below, cells)
		above, own, cells = own, below, row
	}
}

func lifeBoard(dst, src []uint64, stride, rows int, _ *recipe) {
	above, own := add(across(src, 0)), add(across(src, stride))
	for i := 0; i < rows*stride; i += stride {
		below := add(across(src, i+2*stride))
		dst[i] = life(above, own, below, src[i+stride+1])
		above, own = own, below
	}
}

func moorePass(dst, src []uint64, stride, rows int, r *recipe) {
	p := planes(0, 0)
	g := func(i int) uint64 { return p[r.terms[i][0]%8] ^ p[r.terms[i][1]%8] }
	above, own := add(across(src, 0)), add(across(src, stride))
	for i := 0; i < rows*stride; i += stride {
		below := add(across(src, i+2*stride))
		low, high := add(above.ones, own.ones, below.ones), add(above.twos, own.twos, below.twos)
		c, t, carry := src[i+stride+1], low.ones, low.twos&high.ones
		p[planeCell], p[planeOdd], p[planeBoth], p[planeNeither] = c, t, c&t, ^(c | t)
		q0, q1, q2 := low.twos^high.ones, high.twos^carry, high.twos&carry
		dst[i] = g(0) ^ q0&g(1) ^ q1&(g(2)^q0&g(3)) ^ q2&g(4)
		above, own = own, below
	}
}

// secondSpeciesPass lets a survivor keep its species, and gives a newborn the
// second if at least two of its parents have it.
func secondSpeciesPass(dst, src, was, now []uint64, stride, rows int) {
	above, own := add(across(src, 0)), add(across(src, stride))
	for i := 0; i < rows*stride; i += stride {
		below := add(across(src, i+2*stride))
		several := above.twos | own.twos | below.twos | add(above.ones, own.ones, below.ones).twos
		dst[i] = now[i] & (src[i+stride+1] | several&^was[i])
		above, own = own, below
	}
}
