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

const mostPlaceBits = 15

// A BlockStepper steps small leaves for one goroutine, and remembers the blocks that it met lately.
type BlockStepper struct {
	next func(*[9]uint8) uint8
	// north and south keep of two pairs of blocks the cells that are somebody's neighbours.
	north, south uint64
	known        []knownBlock // by hash; the zero value is true of every rule
	outerRow     uint32       // keeps the neighbours in the row above or below a cell
	cells        []knownCell  // for the blocks that are not known
	block        [9]uint8
	rounds       [smallGenerations][]uint8
	grid         blockGrid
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
	const bytesEach, fewest, most = 28, 1 << 8, 1 << mostPlaceBits
	placeBits := bits.Len64(uint64(min(max(bytes/bytesEach, fewest), most))) - 1
	s := &BlockStepper{next: r.Transition(), rounds: rounds(), north: ^uint64(0), south: ^uint64(0), known: make([]knownBlock, 1<<placeBits), outerRow: 0xffffff, cells: make([]knownCell, 1<<placeBits/4)}
	if r.Neighbourhood() == rule.VonNeumann {
		s.north, s.south, s.outerRow = 0xffff00ff_ffffff00, 0x00ffffff_ff00ffff, 0x00ff00
	}
	return s
}

// A blockGrid is four small leaves, in 8 rows of 8 blocks. The rest saves checking a place, which is a byte.
type blockGrid [256 + 10]uint32

// rounds lists for each generation the places where its groups of four blocks
// start. Each leaves one block fewer each way, in the top-left corner.
func rounds() (rounds [smallGenerations][]uint8) {
	for round := range rounds {
		for at := range 64 {
			if max(at%8, at/8) < 7-round {
				rounds[round] = append(rounds[round], uint8(at))
			}
		}
	}
	return rounds
}

// Step sets out to the centre of four small leaves after 0 to 4 generations.
func (s *BlockStepper) Step(in Square, out *Leaf, generations int) {
	g := &s.grid
	for i, leaf := range in {
		quarter := g[i&2*16+i&1*4:][:28]
		*(*[4]uint32)(quarter[0:]), *(*[4]uint32)(quarter[8:]) = [4]uint32(leaf[0:]), [4]uint32(leaf[4:])
		*(*[4]uint32)(quarter[16:]), *(*[4]uint32)(quarter[24:]) = [4]uint32(leaf[8:]), [4]uint32(leaf[12:])
	}
	for round, places := range &s.rounds {
		if round < smallGenerations-generations {
			g.shift(places)
		} else {
			s.advance(places)
		}
	}
	*out = Leaf{}
	for y := range 4 {
		*(*[4]uint32)(out[4*y:]) = [4]uint32(g[8*y:])
	}
}

// advance replaces the block at each place by the middle of the four that start there.
func (s *BlockStepper) advance(places []uint8) {
	for places = s.recall(places); len(places) > 0; places = s.recall(places) {
		north, south := s.pairs(places[0])
		*s.entry(north, south) = knownBlock{north, south, s.work(north, south)}
	}
}

// shift is a round in which no cell changes.
func (g *blockGrid) shift(places []uint8) {
	for _, at := range places {
		i := int(at)
		g[i] = g[i]>>24 | g[i+1]>>8&0xff00 | g[i+8]<<8&0xff0000 | g[i+9]<<24
	}
}

func (s *BlockStepper) pairs(at uint8) (north, south uint64) {
	b := (*[10]uint32)(s.grid[at:])
	return (uint64(b[0]) | uint64(b[1])<<32) & s.north, (uint64(b[8]) | uint64(b[9])<<32) & s.south
}

// recall is advance up to the first four blocks that are not known, and returns
// the places that are left. Without a call, all stays in registers.
func (s *BlockStepper) recall(places []uint8) []uint8 {
	for i, at := range places {
		north, south := s.pairs(at)
		k := s.entry(north, south)
		if k.north != north || k.south != south {
			return places[i:]
		}
		s.grid[at] = k.next
	}
	return nil
}

func (s *BlockStepper) entry(north, south uint64) *knownBlock {
	// Most states fit half a byte, so the two pairs seldom disturb each other.
	return &s.known[(north^bits.RotateLeft64(south, 4))*hashMultiplier>>(64-mostPlaceBits)&uint64(len(s.known)-1)]
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, hashMultiplier)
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
