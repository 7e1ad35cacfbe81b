package main

// A triple is the count of each cell and its west and east neighbours. Any two
// of its parts give the third.
type triple [3]*formula

const (
	ones  = iota // the count is 1 or 3
	twos         // it is 2 or 3
	mixed        // it is 1 or 2; with gates of two inputs this is cheaper than twos
)

func (s *strip) triple(row int) triple {
	cells := s.cells(row)
	west := s.west(row, cells)
	westDiffers := xor(west, cells)
	var eastDiffers *formula
	if s.layout == squares && s.ternary == nil {
		eastDiffers = s.east(row, westDiffers)
	} else {
		eastDiffers = xor(s.east(row, cells), cells)
	}
	odd, uneven := xor(west, eastDiffers), or(westDiffers, eastDiffers)
	if s.onRow != nil {
		s.onRow(cells, westDiffers, eastDiffers, uneven)
	}
	if s.pick != nil {
		return triple{ones: odd, twos: pick(eastDiffers, cells, west)}
	}
	return triple{ones: odd, twos: xor(odd, uneven), mixed: uneven}
}

// computeParts emits the given parts of t and returns it. Twos should come
// before ones, since it is one ternary gate only until then.
func (s *strip) computeParts(t triple, parts ...int) triple {
	if s.pick != nil {
		s.compute(t[ones]) // first, so that the pick for twos can overwrite an input
	}
	for _, part := range parts {
		s.compute(t[part])
	}
	return t
}

// A blockRule gives the next state of the current row from the triples of its
// 3x3 blocks. Two adjacent rows have two of their three triples in common, so
// it takes those first and does once whatever needs no more.
type blockRule func(b, c triple) func(a triple) *formula

// eachBlock is walk for a rule that reads the given parts of triples. Each
// row is counted once and kept in registers. Two sets of registers take turns,
// so that nothing is moved between them.
func (s *strip) eachBlock(rule blockRule, parts ...int) {
	var first, last [2]triple // the upper two rows, at the top and middle of the loop
	count := func(row int, into triple) triple {
		t := s.triple(row)
		for _, part := range parts {
			if into[part] != nil {
				t[part].into = into[part].operand
			}
		}
		return s.computeParts(t, parts...)
	}
	pair := func(upper, into [2]triple) (lower [2]triple) {
		lower[0] = count(below, into[0])
		next := rule(upper[1], lower[0])
		s.write(next(upper[0]))
		lower[1] = count(below, into[1])
		s.write(next(lower[1]))
		return lower
	}
	s.walk(
		func() { first = [2]triple{count(above, triple{}), count(own, triple{})} },
		func() { last = pair(first, [2]triple{}) },
		func() { pair(last, first) },
	)
}

// columns adds three triples down, as a sum of their ones and one of their twos.
func (s *strip) columns(b, c triple) func(a triple) (low, high sum) {
	addOnes, addTwos := s.adder(b[ones], c[ones]), s.adder(b[twos], c[twos])
	return func(a triple) (low, high sum) { return addOnes(a[ones]), addTwos(a[twos]) }
}
