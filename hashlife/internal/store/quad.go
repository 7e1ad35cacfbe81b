package store

import "math/bits"

// ID names an interned square.
type ID uint32

const (
	// Empty is the square of any size that has no live cell.
	Empty ID = 0

	// leafFlag marks the IDs of leaves, so that the collector needs no levels.
	leafFlag ID = 1 << 31
)

// Quad is four squares of one size that make up a square of twice that size.
// Two words rather than four IDs, so that the compiler keeps it in registers.
type Quad struct {
	north, south uint64 // the western square in the low half
}

// Join arranges four squares.
func Join(nw, ne, sw, se ID) Quad {
	return Quad{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
}

// QuadOf is the inverse of [Quad.Quarters].
func QuadOf(quarters [4]ID) Quad { return Join(quarters[0], quarters[1], quarters[2], quarters[3]) }

// NW returns the north-west quarter.
func (q Quad) NW() ID { return ID(q.north) }

// NE returns the north-east quarter.
func (q Quad) NE() ID { return ID(q.north >> 32) }

// SW returns the south-west quarter.
func (q Quad) SW() ID { return ID(q.south) }

// SE returns the south-east quarter.
func (q Quad) SE() ID { return ID(q.south >> 32) }

// Quarters lists the quarters in reading order: bit 0 of an index means east
// and bit 1 south.
func (q Quad) Quarters() [4]ID { return [4]ID{q.NW(), q.NE(), q.SW(), q.SE()} }

// Empty reports whether all quarters are empty.
func (q Quad) Empty() bool { return q.north|q.south == 0 }

// Beside returns the quad that straddles two that lie side by side.
func Beside(west, east Quad) Quad {
	return Quad{west.north>>32 | east.north<<32, west.south>>32 | east.south<<32}
}

// Above returns the quad that straddles two that lie one above the other.
func Above(north, south Quad) Quad { return Quad{north.south, south.north} }

// Overlaps fills out with the nine half-size squares, in reading order, that
// lie at steps of a quarter of q's side. The quarters of q must not be leaves.
func (s *Store) Overlaps(q Quad, out *[9]Quad) {
	nw, ne, sw, se := s.Children(q.NW()), s.Children(q.NE()), s.Children(q.SW()), s.Children(q.SE())
	north, south := Beside(nw, ne), Beside(sw, se)
	out[0], out[1], out[2] = nw, north, ne
	out[3], out[4], out[5] = Above(nw, sw), Above(north, south), Above(ne, se)
	out[6], out[7], out[8] = sw, south, se
}

// Centre returns the middle of q, half as wide. The quarters of q must not be leaves.
func (s *Store) Centre(q Quad) Quad {
	return Join(s.Children(q.NW()).SE(), s.Children(q.NE()).SW(), s.Children(q.SW()).NE(), s.Children(q.SE()).NW())
}

// Odd constants with well-mixed bits.
const (
	northSalt = 0x1e3779b97f4a7c15
	southSalt = 0x51b54a32d192ed03
	hashMixer = 0x7f51afd7ed558ccd
)

// QuickHash is well mixed only in its highest bits.
func (q Quad) QuickHash() uint64 { return q.north*northSalt + q.south*southSalt }

func (q Quad) hash() uint32 {
	high, low := bits.Mul64(q.north^northSalt, q.south^southSalt)
	return uint32((high ^ low) * hashMixer >> 32)
}

// Fours groups each nine squares, which lie 3x3, into the four quads that they make.
func Fours(nines []ID, fours []Quad) {
	for i := range len(nines) / 9 {
		r := (*[9]ID)(nines[9*i:])
		*(*[4]Quad)(fours[4*i:]) = [4]Quad{
			Join(r[0], r[1], r[3], r[4]), Join(r[1], r[2], r[4], r[5]),
			Join(r[3], r[4], r[6], r[7]), Join(r[4], r[5], r[7], r[8]),
		}
	}
}
