package main

func lifePass(m machine, l layout) {
	s := newStrip(m, l, "life", passSignature)
	if m.ternary {
		s.eachBlock(s.binaryTriple, s.lifeByThrees)
	} else {
		s.eachBlock(s.mixedTriple, s.lifeByTwos)
	}
}

// lifeByTwos is B3/S23 in six shared gates and ten for each row. A cell lives
// if its block's total is 3 or 4, and either that is odd or the cell is alive.
// The circuit came from a search; lifePair in the portable code is its twin.
func (s *strip) lifeByTwos(b, c triple) func(a triple) *formula {
	pairOdd := xor(b.odd, c.odd)
	bTwos, cTwos := xor(b.odd, b.other), xor(c.odd, c.other)
	bothTwos, skew := and(bTwos, cTwos), xor(cTwos, b.other)
	oddOrSkew := or(pairOdd, skew)
	return func(a triple) *formula {
		differs := xor(a.odd, b.odd)
		near := xor(bothTwos, or(oddOrSkew, differs))
		missed := xor(andNot(pairOdd, differs), xor(skew, a.other))
		return andNot(and(or(xor(pairOdd, a.odd), s.cells(own)), near), missed)
	}
}

// lifeByThrees is B3/S23 in seven gates of three inputs.
func (s *strip) lifeByThrees(b, c triple) func(a triple) *formula {
	return func(a triple) *formula {
		low, high := s.add(a.odd, b.odd, c.odd), s.add(a.other, b.other, c.other)
		single := s.compute(exactlyOne(low.ones, low.twos, high.twos))
		missed := s.compute(or(exactlyOne(high.ones, high.twos, single), and(high.ones, high.twos)))
		return andNot(or(low.ones, s.cells(own)), missed)
	}
}

func exactlyOne(a, b, c *formula) *formula { return andNot(xor(xor(a, b), c), and(a, b)) }

func speciesPass(m machine, l layout) {
	s := newStrip(m, l, "species", "func(dst, src, was, now []uint64, stride, rows int)", "was", "now")
	s.eachBlock(s.binaryTriple, func(b, c triple) func(a triple) *formula {
		one, two := or(b.odd, c.odd), s.compute(or(or(b.other, c.other), and(b.odd, c.odd)))
		return func(a triple) *formula {
			several := or(or(two, a.other), and(one, a.odd))
			born := andNot(several, held(s.current("was")))
			return and(or(born, s.cells(own)), held(s.current("now")))
		}
	})
}
