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
	block        [9]uint8
}

type knownBlock struct {
	north, south uint64
	next         uint32
}

// NewBlockStepper returns a stepper for r, which has a Transition, that takes at most about so many bytes.
func NewBlockStepper(r rule.Rule, bytes int64) *BlockStepper {
	const bytesEach, fewest, most = 24, 1 << 8, 1 << 15
	entries := 1 << (bits.Len64(uint64(min(max(bytes/bytesEach, fewest), most))) - 1)
	s := &BlockStepper{next: r.Transition(), north: ^uint64(0), south: ^uint64(0), known: make([]knownBlock, entries)}
	if r.Neighbourhood() == rule.VonNeumann {
		s.north, s.south = 0xffff00ff_ffffff00, 0x00ffffff_ff00ffff
	}
	return s
}

// Step sets out to the centre of four small leaves after 0 to 4 generations.
func (s *BlockStepper) Step(in Square, out *Leaf, generations int) {
	var blocks [8][8]uint32
	for i, leaf := range in {
		for y := range 4 {
			*(*[4]uint32)(blocks[i&2*2+y][i&1*4:]) = [4]uint32(leaf[4*y:])
		}
	}
	// Each round leaves one block fewer each way, in the top-left corner.
	for round := range smallGenerations {
		for y := range 7 - round {
			if round < smallGenerations-generations {
				centreRow(&blocks[y], &blocks[y+1])
			} else {
				s.stepRow(&blocks[y], &blocks[y+1], 7-round)
			}
		}
	}
	*out = Leaf{}
	for y := range 4 {
		*(*[4]uint32)(out[4*y:]) = [4]uint32(blocks[y][:])
	}
}

func centreRow(upper, lower *[8]uint32) {
	for x := range 7 {
		upper[x] = upper[x]>>24 | upper[x+1]>>8&0xff00 | lower[x]<<8&0xff0000 | lower[x+1]<<24
	}
}

func (s *BlockStepper) stepRow(upper, lower *[8]uint32, width int) {
	known := s.known
	for x := 0; x < width && x < 7; x++ {
		north, south := (uint64(upper[x])|uint64(upper[x+1])<<32)&s.north, (uint64(lower[x])|uint64(lower[x+1])<<32)&s.south
		high, low := bits.Mul64(north^0x1e3779b97f4a7c15, south^0x51b54a32d192ed03)
		k := &known[(high^low)*0x7f51afd7ed558ccd>>32&uint64(len(known)-1)]
		if k.north != north || k.south != south {
			*k = knownBlock{north, south, s.work(north, south)}
		}
		upper[x] = k.next
	}
}

// work steps the middle of two pairs of blocks, cell by cell.
func (s *BlockStepper) work(north, south uint64) (middle uint32) {
	var rows [4]uint32
	for i, pair := range [2]uint64{north, south} {
		rows[2*i], rows[2*i+1] = uint32(pair&0xffff|pair>>16&0xffff0000), uint32(pair>>16&0xffff|pair>>32&0xffff0000)
	}
	for cell := range 4 {
		for y := range 3 {
			row := rows[cell>>1+y] >> (cell & 1 * 8)
			s.block[3*y], s.block[3*y+1], s.block[3*y+2] = uint8(row), uint8(row>>8), uint8(row>>16)
		}
		middle |= uint32(s.next(&s.block)) << (8 * cell)
	}
	return middle
}
