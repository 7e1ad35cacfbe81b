package kernel

import (
	"slices"

	"github.com/life/life/hashlife/rule"
)

// A wire names a value in a circuit: a constant, one of the nine cells (in the
// order of their bits in a table index), or the output of a gate.
type wire uint8

const (
	wireZero wire = iota
	wireOne
	firstCellWire
	firstGateWire = firstCellWire + 9
	// A reduced diagram of nine variables has at most 141 gates. Room for every
	// value of a wire spares the bounds checks.
	wireCount = 256
)

// A gate gives high where choose is set and low elsewhere.
type gate struct{ choose, low, high wire }

// A circuit is a reduced binary decision diagram, to be evaluated on whole
// words from the bottom up. Gate i drives wire firstGateWire+i.
type circuit struct {
	gates  []gate
	output wire
}

// prepareCircuit halves the table once for each cell, joining pairs of entries
// that differ in that cell with a gate.
func prepareCircuit(t *rule.Table) recipe {
	var entries [512]wire
	for i := range entries {
		entries[i] = wire(nextState(t, i))
	}
	var gates []gate
	for cell := range 9 {
		level := len(gates)
		for i := range 256 >> cell {
			g := gate{firstCellWire + wire(cell), entries[2*i], entries[2*i+1]}
			switch {
			case g.low == g.high:
				entries[i] = g.low
			case g.low == wireZero && g.high == wireOne:
				entries[i] = g.choose
			default:
				at := slices.Index(gates[level:], g)
				if at < 0 {
					at = len(gates) - level
					gates = append(gates, g)
				}
				entries[i] = firstGateWire + wire(level+at)
			}
		}
	}
	return recipe{gates: circuit{gates, entries[0]}}
}

// circuitRows is how many rows share the cost of decoding a gate.
const circuitRows = 8

func circuitPass(dst, src []uint64, stride, rows int, r *recipe) {
	var wires [wireCount][circuitRows]uint64
	for y := range circuitRows {
		wires[wireOne][y] = ^uint64(0)
	}
	for top := 0; top < rows; top += circuitRows {
		height := min(circuitRows, rows-top)
		for y := range height {
			for up := range 3 {
				cells := wires[int(firstCellWire)+3*up:][:3]
				cells[2][y], cells[1][y], cells[0][y] = across(src, (top+y+2-up)*stride)
			}
		}
		for i, g := range r.gates.gates {
			out, choose, low, high := &wires[firstGateWire+wire(i)], &wires[g.choose], &wires[g.low], &wires[g.high]
			out[0] = pick(choose[0], low[0], high[0])
			out[1] = pick(choose[1], low[1], high[1])
			out[2] = pick(choose[2], low[2], high[2])
			out[3] = pick(choose[3], low[3], high[3])
			out[4] = pick(choose[4], low[4], high[4])
			out[5] = pick(choose[5], low[5], high[5])
			out[6] = pick(choose[6], low[6], high[6])
			out[7] = pick(choose[7], low[7], high[7])
		}
		for y, next := range wires[r.gates.output][:height] {
			dst[(top+y)*stride] = next
		}
	}
}
