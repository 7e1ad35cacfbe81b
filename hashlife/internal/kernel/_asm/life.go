package main

func lifePass(m machine, l layout) {
	s := newRuleStrip(m, l, "life")
	switch {
	case m.ternary != nil:
		s.eachBlock(s.lifeByThrees, twos, ones)
	case m.pick != nil:
		s.eachBlock(s.lifeByPicks, twos, ones)
	default:
		s.eachBlock(s.lifeByTwos, twos, ones, mixed)
	}
}

// lifeByTwos is B3/S23 in three shared gates and ten for each row. A cell lives
// if its block's total is 3 or 4, and either that is odd or the cell is alive.
// The circuit came from a search; the tests try it on every block.
func (s *strip) lifeByTwos(b, c triple) func(a triple) *formula {
	pairOdd, oneTwo, bothTwos := xor(b[ones], c[ones]), xor(b[twos], c[twos]), and(b[twos], c[twos])
	return func(a triple) *formula {
		oddTwos := xor(oneTwo, a[twos])
		unevenOnes := or(xor(a[ones], b[ones]), pairOdd)
		oddOrAlive := or(xor(pairOdd, a[ones]), s.cells(own))
		return and(andNot(oddOrAlive, xor(oddTwos, unevenOnes)), xor(or(oddTwos, a[mixed]), bothTwos))
	}
}

// lifeByPicks is B3/S23 in three shared gates and eight for each row, also from a search.
func (s *strip) lifeByPicks(b, c triple) func(a triple) *formula {
	addOnes, oneTwo, bothTwos := s.adder(b[ones], c[ones]), xor(b[twos], c[twos]), and(b[twos], c[twos])
	return func(a triple) *formula {
		low, oddTwos := addOnes(a[ones]), xor(oneTwo, a[twos])
		q0 := xor(low.twos, oddTwos)
		missed := s.compute(pick(pick(a[twos], low.ones, oddTwos), q0, bothTwos))
		return andNot(pick(low.ones, s.cells(own), q0), missed)
	}
}

// lifeByThrees is B3/S23 in seven gates of three inputs.
func (s *strip) lifeByThrees(b, c triple) func(a triple) *formula {
	columns := s.columns(b, c)
	return func(a triple) *formula {
		low, high := columns(a)
		single := s.compute(exactlyOne(low.ones, low.twos, high.twos))
		missed := s.compute(or(exactlyOne(high.ones, high.twos, single), and(high.ones, high.twos)))
		return andNot(or(low.ones, s.cells(own)), missed)
	}
}

func exactlyOne(a, b, c *formula) *formula { return andNot(xor(xor(a, b), c), and(a, b)) }

// speciesPass is the twin of kernel.secondSpeciesPass.
func speciesPass(m machine, l layout) {
	s := newStrip(m, l, "species", "func(dst, src, was, now []uint64, stride, rows int)", "was", "now")
	s.eachBlock(func(b, c triple) func(a triple) *formula {
		one, two := or(b[ones], c[ones]), s.compute(or(or(b[twos], c[twos]), and(b[ones], c[ones])))
		return func(a triple) *formula {
			several := or(or(two, a[twos]), and(one, a[ones]))
			born := andNot(several, held(s.current("was")))
			return and(or(born, s.cells(own)), held(s.current("now")))
		}
	}, twos, ones)
}
