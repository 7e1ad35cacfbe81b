package search

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A Recipe is one of Catagolue's ways of making a soup from a seed, which it calls symmetries. The zero value is C1.
type Recipe struct{ index uint8 }

// A layout lays the 256 bits of a seed's SHA-256 in rows, and unites copies of parts of that.
// A seed must give the same soup for ever, so none may change.
type layout struct {
	name   string
	width  int64
	offset geom.Cell // a flip takes x to -x-offset.X, and y likewise
	copies []layer
}

type layer struct {
	part  part
	turns []geom.Orientation
}

// A part is the cells on one side of the main diagonal and on that, or all of them.
type part int64

const lower, whole, upper part = -1, 0, 1

func (p part) has(c geom.Cell) bool { return int64(p)*(c.X-c.Y) >= 0 }

var layouts = func() []layout {
	const same, t, h, v = geom.Identity, geom.Transpose, geom.FlipX, geom.FlipY
	of := func(p part, turns ...geom.Orientation) []layer { return []layer{{p, turns}} }
	onCell, onEdge, onCorner := geom.Cell{}, geom.Cell{X: 1}, geom.Cell{X: 1, Y: 1}
	c2, c4 := of(whole, same, h|v), of(whole, same, h|v, t|h, t|v)
	d2, d4 := of(whole, same, v), of(whole, same, h, v, h|v)
	d4x := append(of(upper, same, t, h|v, t|h|v), of(lower, h, v, t|h, t|v)...)
	d8 := of(upper, same, t, h, v, h|v, t|h, t|v, t|h|v)
	return []layout{
		{"C1", 16, onCell, of(whole, same)},
		{"C2_1", 16, onCell, c2}, {"C2_2", 16, onEdge, of(whole, t, t|h|v)}, {"C2_4", 16, onCorner, c2},
		{"C4_1", 16, onCell, c4}, {"C4_4", 16, onCorner, c4},
		{"D2_+1", 16, onCell, d2}, {"D2_+2", 16, onCorner, d2}, {"D2_x", 16, onCell, of(upper, same, t)},
		{"D4_+1", 16, onCell, d4}, {"D4_+2", 16, onEdge, d4}, {"D4_+4", 16, onCorner, d4},
		{"D4_x1", 16, onCell, d4x}, {"D4_x4", 16, onCorner, d4x},
		{"D8_1", 16, onCell, d8}, {"D8_4", 16, onCorner, d8},
		{"8x32", 32, onCell, of(whole, same)}, {"4x64", 64, onCell, of(whole, same)},
		{"2x128", 128, onCell, of(whole, same)}, {"1x256", 256, onCell, of(whole, same)},
	}
}()

// Recipes returns them all, C1 first.
func Recipes() []Recipe {
	all := make([]Recipe, len(layouts))
	for i := range all {
		all[i].index = uint8(i)
	}
	return all
}

// String returns Catagolue's name, such as C1, D8_1 or 8x32.
func (s Recipe) String() string { return layouts[s.index].name }

// ParseRecipe reads a name that String gives, in either case. Catagolue's G and H,
// which it uses for searches on a graphics card, stand for C and D.
func ParseRecipe(name string) (Recipe, error) {
	plain := strings.NewReplacer("G", "C", "H", "D").Replace(strings.ToUpper(name))
	var names []string
	for _, s := range Recipes() {
		names = append(names, s.String())
		if strings.EqualFold(plain, s.String()) {
			return s, nil
		}
	}
	return Recipe{}, fmt.Errorf("unknown symmetry %q: choose from %s", name, strings.Join(names, ", "))
}

// Soup returns the soup of a seed. As for [hashlife.Universe.Soup], the square or the rows that
// it is drawn in have their corner at 0,0, except on a bounded grid, where they are centred.
// It fails if the soup might not fit on the grid.
func (s Recipe) Soup(u *hashlife.Universe, r rule.Rule, seed string) (*hashlife.Pattern, error) {
	if err := s.check(r); err != nil {
		return nil, err
	}
	box := s.frame()
	corner := box.Corner()
	if r.Grid().Bounded() {
		corner = corner.Add(geom.Cell{X: box.Width / 2, Y: box.Height / 2})
	}
	return algebra.Build(u.Empty(r), slices.Values(geom.AppendMoved(nil, s.appendCells(nil, seed), geom.Cell{}.Sub(corner))))
}

func (s Recipe) check(r rule.Rule) error {
	if box, g := s.frame(), r.Grid(); g.Width != 0 && box.Width > g.Width || g.Height != 0 && box.Height > g.Height {
		return fmt.Errorf("a %v soup is %dx%d, and does not fit on the grid %v", s, box.Width, box.Height, g)
	}
	return nil
}

// frame returns the box of the fullest soup.
func (s Recipe) frame() geom.Box {
	return geom.Around(layouts[s.index].appendCells(nil, [sha256.Size]byte(slices.Repeat([]byte{0xff}, sha256.Size))))
}

// appendCells appends the cells of a seed's soup, some perhaps more than once.
func (s Recipe) appendCells(cells []geom.Cell, seed string) []geom.Cell {
	r := layouts[s.index]
	if r.name == "C2_2" && strings.HasPrefix(seed, "l_") { // as Catagolue has it
		r.copies = layouts[s.index-1].copies
	}
	return r.appendCells(cells, sha256.Sum256([]byte(seed)))
}

func (r *layout) appendCells(cells []geom.Cell, digest [sha256.Size]byte) []geom.Cell {
	for _, l := range r.copies {
		for i := 0; i < len(digest); i += 8 {
			for word := bits.Reverse64(binary.BigEndian.Uint64(digest[i:])); word != 0; word &= word - 1 {
				n := int64(8*i + bits.TrailingZeros64(word))
				c := geom.Cell{X: n & (r.width - 1), Y: n >> bits.TrailingZeros64(uint64(r.width))}
				for t := 0; t < len(l.turns) && l.part.has(c); t++ {
					cells = append(cells, r.turned(c, l.turns[t]))
				}
			}
		}
	}
	return cells
}

func (r *layout) turned(c geom.Cell, turn geom.Orientation) geom.Cell {
	c = turn.Cell(c)
	if turn.Has(geom.FlipX) {
		c.X -= r.offset.X
	}
	if turn.Has(geom.FlipY) {
		c.Y -= r.offset.Y
	}
	return c
}
