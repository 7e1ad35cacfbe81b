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

// Middle returns the cell in the middle of a box.
func Middle(box hashlife.Rect) hashlife.Point {
	return box.Corner().Add(hashlife.Point{X: new(big.Int).Rsh(box.Width, 1), Y: new(big.Int).Rsh(box.Height, 1)})
}

// Grown returns a box with a margin of so many cells all round.
func Grown(box hashlife.Rect, margin int) hashlife.Rect {
	by := hashlife.Pt(int64(margin), int64(margin))
	corner, size := box.Corner().Sub(by), by.Add(by).Add(hashlife.Point{X: box.Width, Y: box.Height})
	return hashlife.Rect{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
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
