package output

import (
	"cmp"
	"strconv"

	"github.com/life/life/hashlife"
)

// MacrocellCentre is the top-left cell of the root's south-east child.
func MacrocellCentre() hashlife.Point { return hashlife.Pt(0, 1) }

// Macrocell writes a line for each node.
func Macrocell(p *hashlife.Pattern, out *Buffer) {
	err := p.EachSquare(MacrocellCentre(), func(square hashlife.Square) bool {
		out.buf = append(appendSquare(out.buf, &square), '\n')
		return out.ok()
	})
	out.err = cmp.Or(out.err, err)
}

func appendSquare(line []byte, square *hashlife.Square) []byte {
	if square.Leaf && square.Level > 1 {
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
		cells >>= 8
		if cells == 0 {
			return line
		}
	}
}
