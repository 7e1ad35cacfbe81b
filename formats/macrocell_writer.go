package formats

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/hashlife"
)

func (e *encoding) planMacrocell() error {
	if err := e.checkGeneration(); err != nil {
		return err
	}
	if e.rootLevel() > maxLevel {
		return e.file.overLimit("the pattern lies too far out for macrocell, which has a limit of 40,000 levels")
	}
	e.head, e.body = fmt.Appendf(e.head, "[M2] (life)\n#R %s\n", e.pattern.Rule()), e.writeMacrocell
	if generation := e.pattern.Generation(); generation.Sign() != 0 {
		e.head = fmt.Appendf(e.head, "#G %d\n", generation)
	}
	err := e.addNotes(hashNotes(), "")
	for line := range strings.Lines(e.embeddedRule()) {
		e.head = append(append(e.head, embeddedMark...), line...)
	}
	return err
}

// rootLevel returns the level of the least root that holds the pattern.
func (e *encoding) rootLevel() int {
	centre, bits := macrocellCentre(), 0
	for i, edge := range e.edges() {
		offset := new(big.Int).Sub(edge, [...]*big.Int{centre.X, centre.Y}[i%2])
		if offset.Sign() < 0 {
			offset.Not(offset)
		}
		bits = max(bits, offset.BitLen())
	}
	return bits + 1
}

func (e *encoding) writeMacrocell(out *output) {
	err := e.pattern.EachSquare(macrocellCentre(), func(square hashlife.Square) bool {
		out.buf = append(appendSquare(out.buf, &square), '\n')
		return out.ok()
	})
	out.err = cmp.Or(out.err, err)
}

func appendSquare(line []byte, square *hashlife.Square) []byte {
	if square.Leaf && square.Level == leafLevel {
		return appendLeaf(line, square.Cells)
	}
	line = strconv.AppendInt(line, int64(square.Level), 10)
	for i, number := range square.Children {
		if square.Leaf {
			number = uint32(square.States[i])
		}
		line = strconv.AppendUint(append(line, ' '), uint64(number), 10)
	}
	return line
}

func appendLeaf(line []byte, cells uint64) []byte {
	for {
		for row := uint8(cells); row != 0; row >>= 1 {
			line = append(line, ".*"[row&1])
		}
		line = append(line, '$')
		if cells >>= leafSide; cells == 0 {
			return line
		}
	}
}
