package hashlife

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

// SoupOptions describe a random pattern.
type SoupOptions struct {
	// Width and Height are at most rule.MaxGridSize. A 0 stands for the size of the
	// rule's grid, or for 16 in a direction in which that is unbounded.
	Width, Height int64
	// Density is the chance that a cell is alive, from 0 to 1.
	Density float64
	// Seed is any text.
	Seed     string
	Symmetry Symmetry
}

// soupSide is the side of the soups that apgsearch runs.
const soupSide = 16

// Soup returns a random pattern. Its top-left corner is at 0,0, except on a bounded
// grid, where it is centred. Under Immigration the same cells are alive as under
// any other rule, and each is of either species with equal chance. The same goes
// for the states of a rule file. Under the other families they are all of state 1.
//
// The same options give the same cells on every machine and in every version. At
// 16x16, density 0.5 and no symmetry they are those of apgsearch and Catagolue.
//
// A soup that would not fit in the memory budget is refused with a [*MemoryError].
func (u *Universe) Soup(ctx context.Context, r rule.Rule, o SoupOptions) (*Pattern, error) {
	g := r.Grid()
	o.Width, o.Height = cmp.Or(o.Width, g.Width, soupSide), cmp.Or(o.Height, g.Height, soupSide)
	if err := o.check(g); err != nil {
		return nil, err
	}
	if needed := o.leafBytes() * int64(tree.PlanesFor(soupStates(r))); needed > u.store.Budget() {
		return nil, &MemoryError{Budget: u.store.Budget(), Needed: needed}
	}
	cells, err := u.scatter(ctx, soupStates(r), o)
	for _, turn := range o.Symmetry.copies() {
		var turned tree.Tree
		if err == nil {
			turned, err = cells.Move(ctx, turn.Within(geom.Box{Width: o.Width, Height: o.Height}))
		}
		if err == nil {
			cells, err = cells.Combine(ctx, tree.Union, turned)
		}
	}
	if g.Bounded() {
		cells = cells.Shift(geom.Pt(-(o.Width / 2), -(o.Height / 2)))
	}
	return u.Empty(r).holding(cells, err)
}

func (o SoupOptions) check(g rule.Grid) error {
	switch {
	case min(o.Width, o.Height) < 0 || max(o.Width, o.Height) > rule.MaxGridSize:
		return fmt.Errorf("a soup's width and height must be from 1 to %d, not %dx%d", rule.MaxGridSize, o.Width, o.Height)
	case g.Width != 0 && o.Width > g.Width || g.Height != 0 && o.Height > g.Height:
		return fmt.Errorf("a %dx%d soup does not fit on the grid %v", o.Width, o.Height, g)
	case !(o.Density >= 0 && o.Density <= 1):
		return fmt.Errorf("a soup's density must be from 0 to 1, not %v", o.Density)
	case o.Symmetry > D8:
		return fmt.Errorf("unknown symmetry %v", o.Symmetry)
	case o.Symmetry.needsSquare() && o.Width != o.Height:
		return fmt.Errorf("a soup with symmetry %v must be square, not %dx%d", o.Symmetry, o.Width, o.Height)
	}
	return nil
}

// leafBytes estimates the memory of the leaves that one plane of the soup touches.
func (o SoupOptions) leafBytes() int64 {
	const leafCells = 32 * 32
	leaves := float64(o.Width) * float64(o.Height) / leafCells
	touched := -math.Expm1(leafCells * math.Log1p(-o.Density))
	return int64(leaves * touched * leafCells / 8)
}

// soupStates returns the highest state of a soup.
func soupStates(r rule.Rule) tree.State {
	if r.HasSpecies() || r.HasFile() {
		return tree.State(r.States() - 1)
	}
	return 1
}

// scatter draws the part of a soup that its symmetry copies to make the rest.
func (u *Universe) scatter(ctx context.Context, highest tree.State, o SoupOptions) (tree.Tree, error) {
	planes := tree.PlanesFor(highest)
	builder, species, words := u.workspace.NewBuilder(ctx, planes), soupStream(o.Seed, speciesStream), make([]uint64, planes)
	for at, live := range o.words() {
		words[0] = live & o.Symmetry.freeCells(at.X, at.Y, o.Width, o.Height)
		// The other planes hold the state less one. Cells in which that comes out too high are drawn again.
		for undrawn, first := words[0], true; undrawn != 0 || first; first = false {
			above := uint64(0)
			for plane := 1; plane < planes; plane++ {
				words[plane] = words[plane]&words[0]&^undrawn | undrawn&species.Uint64()
				if (highest-1)>>(plane-1)&1 == 0 {
					above |= words[plane]
				} else {
					above &= words[plane]
				}
			}
			undrawn = above
		}
		if err := cmp.Or(ctx.Err(), builder.AddWords(at.X, at.Y, words)); err != nil {
			return u.workspace.Empty(), err
		}
	}
	return builder.Tree()
}
