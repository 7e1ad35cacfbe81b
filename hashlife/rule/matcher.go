package rule

import "math/bits"

// The limits of a table, once its bound variables and symmetries are expanded. They hold it to 36 MiB.
const (
	mostTransitions      = 1 << 20
	mostTransitionStates = 1 << 25 // transitions times states
)

// A matcher finds the first transition of a table that fits a block, trying 64 at a time.
type matcher struct {
	states  int
	columns []int // places in a block, the cell first
	// Each group has a word for each column and state, with a bit for each of its transitions that accepts that state there.
	groups  [][]uint64
	outputs []uint8
}

// add returns how many more bytes the matcher then takes.
func (m *matcher) add(inputs []members, output uint8) (bytes int) {
	count := len(m.outputs)
	if count%64 == 0 {
		m.groups = append(m.groups, make([]uint64, len(m.columns)*m.states))
		bytes = 8*len(m.columns)*m.states + 4*64
	}
	for column, accepted := range inputs {
		words := m.groups[count/64][column*m.states:]
		for _, state := range []byte(accepted) {
			words[state] |= 1 << (count % 64)
		}
	}
	m.outputs = append(m.outputs, output)
	return bytes
}

func (m *matcher) next(block *[9]uint8) uint8 {
	for i, words := range m.groups {
		fitting := ^uint64(0)
		for column, place := range m.columns {
			fitting &= words[column*m.states+int(block[place])]
			if fitting == 0 {
				break
			}
		}
		if fitting != 0 {
			return m.outputs[64*i+bits.TrailingZeros64(fitting)]
		}
	}
	return block[atC]
}
