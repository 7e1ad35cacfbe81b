package kernel

import (
	"math/bits"

	"github.com/life/life/hashlife/rule"
)

// A rule that only a function of nine states describes is stepped on small leaves. Such a leaf
// is 8x8 cells, as 4x4 blocks in its first 16 words. A block is 2x2 cells of a byte each, in
// reading order from the low byte. Four blocks decide the block in their middle a generation later.

// SmallLeafLevels is how many times a leaf is halved to make a small one.
const SmallLeafLevels = 2

const smallGenerations = maxGenerations >> SmallLeafLevels

// A BlockStepper steps small leaves for one goroutine, and remembers the blocks that it met lately.
type BlockStepper struct {
	next func(*[9]uint8) uint8
	// north and south keep of two pairs of blocks the cells that are somebody's neighbours.
	north, south uint64
	known        []knownBlock // by hash; the zero value is true of every rule
	outerRow     uint32       // the same for the row above or below a cell
	cells        []knownCell  // for the blocks that are not known
	block        [9]uint8
}

type knownBlock struct {
	north, south uint64
	next         uint32
}

type knownCell struct {
	around [3]uint32
	next   uint8
}

// NewBlockStepper returns a stepper for r, which has a Transition, that takes at most about so many bytes.
func NewBlockStepper(r rule.Rule, bytes int64) *BlockStepper {
	const bytesEach, fewest, most = 28, 1 << 8, 1 << 15
	placeBits := bits.Len64(uint64(min(max(bytes/bytesEach, fewest), most))) - 1
	s := &BlockStepper{next: r.Transition(), north: ^uint64(0), south: ^uint64(0), known: make([]knownBlock, 1<<placeBits), outerRow: 0xffffff, cells: make([]knownCell, 1<<placeBits/4)}
	if r.Neighbourhood() == rule.VonNeumann {
		s.north, s.south, s.outerRow = 0xffff00ff_ffffff00, 0x00ffffff_ff00ffff, 0x00ff00
	}
	return s
}

// A blockGrid is four small leaves, in rows of 8 blocks.
type blockGrid [64]uint32

// Step sets out to the centre of four small leaves after 0 to 4 generations.
func (s *BlockStepper) Step(in Square, out *Leaf, generations int) {
	var g blockGrid
	for i, leaf := range in {
		quarter := g[i&2*16+i&1*4:][:28]
		*(*[4]uint32)(quarter[0:]), *(*[4]uint32)(quarter[8:]) = [4]uint32(leaf[0:]), [4]uint32(leaf[4:])
		*(*[4]uint32)(quarter[16:]), *(*[4]uint32)(quarter[24:]) = [4]uint32(leaf[8:]), [4]uint32(leaf[12:])
	}
	// Each round leaves one block fewer each way, in the top-left corner.
	for round := range smallGenerations {
		if round < smallGenerations-generations {
			g.shift()
			continue
		}
		for x := range 7 - round {
			s.stepColumn(&g, uint(x), uint(x+8*(7-round)))
		}
	}
	*out = Leaf{}
	for y := range 4 {
		*(*[4]uint32)(out[4*y:]) = [4]uint32(g[8*y:])
	}
}

// shift is a round in which no cell changes.
func (g *blockGrid) shift() {
	for i := range len(g) - 9 {
		g[i] = g[i]>>24 | g[i+1]>>8&0xff00 | g[i+8]<<8&0xff0000 | g[i+9]<<24
	}
}

func (g *blockGrid) pair(i uint) uint64 { return uint64(g[i%64]) | uint64(g[(i+1)%64])<<32 }

// stepColumn replaces each block from at down to end by the middle of the four that start there.
func (s *BlockStepper) stepColumn(g *blockGrid, at, end uint) {
	for at = s.recall(g, at, end); at < end; at = s.recall(g, at, end) {
		north, south := g.pair(at)&s.north, g.pair(at+8)&s.south
		s.known[s.place(north, south)] = knownBlock{north, south, s.work(north, south)}
	}
}

// recall goes on until it meets four blocks that are not known. Without a call, all stays in registers.
func (s *BlockStepper) recall(g *blockGrid, at, end uint) uint {
	known, upper := s.known, g.pair(at)
	for ; at < end; at += 8 {
		lower := g.pair(at + 8)
		north, south := upper&s.north, lower&s.south
		k := &known[s.place(north, south)]
		if (k.north^north)|(k.south^south) != 0 {
			break
		}
		g[at%64], upper = k.next, lower
	}
	return at
}

func (s *BlockStepper) place(north, south uint64) uint64 {
	// Most states fit half a byte, so the two pairs seldom disturb each other.
	return mix(north^bits.RotateLeft64(south, 4)) & uint64(len(s.known)-1)
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return (high ^ low) >> 24
}

// work steps the middle of two pairs of blocks, cell by cell.
func (s *BlockStepper) work(north, south uint64) (middle uint32) {
	var rows [4]uint32
	for i, pair := range [2]uint64{north, south} {
		rows[2*i], rows[2*i+1] = uint32(pair&0xffff|pair>>16&0xffff0000), uint32(pair>>16&0xffff|pair>>32&0xffff0000)
	}
	for cell := range 4 {
		y, x := cell>>1, cell&1*8
		around := [3]uint32{rows[y] >> x & s.outerRow, rows[y+1] >> x & 0xffffff, rows[y+2] >> x & s.outerRow}
		k := &s.cells[mix(uint64(around[0])^uint64(around[1])<<20^uint64(around[2])<<40)&uint64(len(s.cells)-1)]
		if k.around != around {
			for y, row := range around {
				s.block[3*y], s.block[3*y+1], s.block[3*y+2] = uint8(row), uint8(row>>8), uint8(row>>16)
			}
			*k = knownCell{around, s.next(&s.block)}
		}
		middle |= uint32(k.next) << (8 * cell)
	}
	return middle
}
