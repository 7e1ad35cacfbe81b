package tree

import "github.com/life/life/hashlife/internal/store"

// A block is the cells of one leaf's square, a Leaf for each plane.
type block []store.Leaf

func (b block) at(x, y uint) State {
	var planeBits uint
	for plane := range b {
		planeBits |= uint(b[plane][y]>>x&1) << plane
	}
	return State(planeBits>>1 + planeBits&1)
}

// plane returns a plane of b, or no cells if b has fewer.
func (b block) plane(i int) *store.Leaf {
	if i < len(b) {
		return &b[i]
	}
	return &noCells
}

var noCells store.Leaf

const eachByte = 0x0101010101010101

// bytesAt returns the states of eight cells of a row, the leftmost in the low byte.
func (b block) bytesAt(x, y int) uint64 {
	spread := func(plane int) uint64 {
		return (uint64(uint8(b[plane][y]>>x))*eachByte&0x8040201008040201 + 0x7f*eachByte) >> 7 & eachByte
	}
	states := spread(0)
	for plane := 1; plane < len(b); plane++ {
		states += spread(plane) << (plane - 1)
	}
	return states
}

// addBytes is the inverse of bytesAt, for cells that are dead so far.
func (b block) addBytes(x, y int, states uint64) {
	occupied := (states&(0x7f*eachByte) + 0x7f*eachByte | states) >> 7 & eachByte
	for plane, bits := 0, occupied; plane < len(b); plane, bits = plane+1, (states-occupied)>>plane {
		b[plane][y] |= uint32(bits&eachByte*0x0102040810204080>>56) << x
	}
}

// load fills b with the planes of a leaf.
func (b block) load(s *store.Store, id store.ID) block {
	for plane := range b {
		b[plane] = *s.Plane(id, plane)
	}
	return b
}

// each calls f for the cells of b that are not dead.
func (b block) each(f func(x, y uint, s State)) {
	for y, row := range b[0] {
		for x := 0; row>>x != 0; x += 8 {
			for states, column := b.bytesAt(x, y), uint(x); states != 0; states, column = states>>8, column+1 {
				if s := State(states); s != 0 {
					f(column, uint(y), s)
				}
			}
		}
	}
}
