package store

// Level is the size of a square: it is 2^Level cells wide.
type Level int

const (
	// LeafLevel is the size of a leaf.
	LeafLevel Level = 5
	// LeafSide is the width of a leaf in cells.
	LeafSide = 1 << LeafLevel
)

// Cut fills out with the cells whose corner lies at x, y within the
// north-western of four leaves.
func (s *Store) Cut(leaves Quad, x, y uint, out *Leaf) {
	x, y = x%LeafSide, y%LeafSide
	cutRows(out[:LeafSide-y], s.Leaf(leaves.NW())[y:], s.Leaf(leaves.NE())[y:], x)
	cutRows(out[LeafSide-y:], s.Leaf(leaves.SW())[:y], s.Leaf(leaves.SE())[:y], x)
}

func cutRows(out, west, east []uint32, x uint) {
	west, east = west[:len(out)], east[:len(out)]
	for i := range out {
		out[i] = uint32((uint64(west[i]) | uint64(east[i])<<32) >> (x % LeafSide))
	}
}
