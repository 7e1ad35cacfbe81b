package objects

import (
	"encoding/binary"

	"github.com/life/life/hashlife/internal/geom"
)

// ShapeOf returns a key that two lists share if one is the other moved.
func ShapeOf(cells []geom.Cell) string {
	key := make([]byte, 0, 2*len(cells))
	for _, at := range cells {
		from := at.Sub(cells[0])
		key = binary.AppendVarint(binary.AppendVarint(key, from.X), from.Y)
	}
	return string(key)
}
