package workbench

import (
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// CellBox returns the box of one cell.
func CellBox(p hashlife.Point) hashlife.Rect {
	return hashlife.Rect{X: p.X, Y: p.Y, Width: one(), Height: one()}
}

// Place spells a cell's coordinates in so many digits each, without the commas that would confuse the pair.
func Place(p hashlife.Point, digits int) string {
	signed := func(n *big.Int) string {
		text := strings.ReplaceAll(units.Spell(new(big.Int).Abs(n), digits), ",", "")
		if n.Sign() < 0 {
			return "-" + text
		}
		return text
	}
	return signed(p.X) + "," + signed(p.Y)
}
