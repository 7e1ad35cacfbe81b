package store

// A pair is two squares of one size that lie in the same place. It is a node of
// the two and two marks, which no square or stack has; or, if the second is
// empty, just the first. So equal pairs have one ID, and the collector keeps both halves.
const pairMark = stackMark

// PairOf returns the node to intern for a pair whose second square is not empty.
func PairOf(first, second ID) Quad { return Join(first, second, pairMark, pairMark) }

// Halves returns the two squares of a pair.
func (s *Store) Halves(pair ID) (first, second ID) {
	if pair&leafFlag == 0 {
		if q := s.Children(pair); q.SW() == pairMark {
			return q.NW(), q.NE()
		}
	}
	return pair, Empty
}
