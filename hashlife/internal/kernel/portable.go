package kernel

var portable = backend{
	lanes: 1,
	passes: [familyCount]passes{
		familyLife:      {pass(lifeWithin).repeat, lifeBoard},
		familyMoore:     {pass(moorePass).repeat, moorePass},
		familyMooreMod8: {pass(moorePass).repeat, moorePass},
		familyAny:       {pass(circuitPass).repeat, circuitPass},
	},
	speciesSquares: secondSpeciesPass,
	speciesBoard:   secondSpeciesPass,
	age:            [...]cellPass{agePass(1), agePass(2), agePass(3), agePass(4), agePass(5), agePass(6), agePass(7), agePass(8)},
	mark:           markPass,
	trail:          trailPass,
	gather:         gatherOne,
	scatter:        scatterOne,
	tiles:          tileMover[TileJob]{gatherTilesPortable, scatterTilesPortable},
	strips:         tileMover[StripJob]{gatherStripsPortable, scatterStripsPortable},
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

// A triple is the count of each cell and its west and east neighbours.
type triple struct {
	sum
	mixed uint64 // the count is 1 or 2
}

func tripleOf(west, centre, east uint64) triple {
	return tripleFrom(west, west^centre, centre^east)
}

// tripleWithin is tripleOf for a word without neighbours, in fewer operations.
func tripleWithin(cells uint64) triple {
	westDiffers := cells<<1 ^ cells
	return tripleFrom(cells<<1, westDiffers, westDiffers>>1)
}

func tripleFrom(west, westDiffers, eastDiffers uint64) triple {
	ones, mixed := west^eastDiffers, westDiffers|eastDiffers
	return triple{sum{ones, ones ^ mixed}, mixed}
}

// life applies B3/S23 to cells, given the triples of their three rows in any
// order. A cell lives if their total is 3 or 4, and either that is odd or the
// cell is alive. Two calls with the same b and c share some of the work.
func life(a triple, b, c sum, cells uint64) uint64 {
	pairOdd, oddTwos := b.ones^c.ones, b.twos^c.twos^a.twos
	unevenOnes := a.ones ^ b.ones | pairOdd
	return (pairOdd ^ a.ones | cells) &^ (oddTwos ^ unevenOnes) & ((oddTwos | a.mixed) ^ b.twos&c.twos)
}

// repeat makes a sweep of a pass. The cells that it carries between words come
// from other rows, but they reach only the bits that are undefined.
func (p pass) repeat(dst, src []uint64, rows, generations int, r *recipe) {
	for g := range generations {
		p(dst[1:], src, 1, rows-2*g, r)
		src = dst
	}
}

func lifeWithin(dst, src []uint64, _, rows int, _ *recipe) {
	// Arrays spare the bounds checks and their registers.
	to, from := (*[64]uint64)(dst), (*[65]uint64)(src)
	a, b := tripleWithin(from[1]), tripleWithin(from[2]).sum
	for y := 0; y < 61 && y < rows; y += 2 {
		c := tripleWithin(from[y+3])
		to[y] = life(a, b, c.sum, from[y+2])
		d := tripleWithin(from[y+4])
		to[y+1] = life(d, b, c.sum, from[y+3])
		a, b = c, d.sum
	}
}

func lifeBoard(dst, src []uint64, stride, rows int, _ *recipe) {
	a, b := tripleOf(across(src, 0)).sum, tripleOf(across(src, stride)).sum
	for i := 0; i < rows*stride; i += stride {
		c := tripleOf(across(src, i+2*stride))
		dst[i] = life(c, a, b, src[i+stride+1])
		a, b = b, c.sum
	}
}

func moorePass(dst, src []uint64, stride, rows int, r *recipe) {
	p := planes(0, 0)
	var terms [len(r.terms)][2]*uint64
	for i, term := range r.terms {
		terms[i] = [2]*uint64{&p[term[0]], &p[term[1]]}
	}
	g := func(i int) uint64 { return *terms[i][0] ^ *terms[i][1] }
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
