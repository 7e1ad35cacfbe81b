package hashlife

import (
	"fmt"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/rule"
)

// Square is one node of a pattern written out as a tree, as in a macrocell
// file. Squares are numbered from 1 in the order they come.
type Square struct {
	Level Level
	// Leaf says that the square holds cells and not children: in Cells if its
	// level is 3, in States if it is 1.
	Leaf bool
	// Children are the numbers of earlier squares one level down, or 0 for an
	// empty quarter, in the order north-west, north-east, south-west, south-east.
	Children [4]uint32
	// Cells has bit 8y+x set for each live cell.
	Cells uint64
	// States are four cells, in the order of Children.
	States [4]State
}

// EachSquare calls yield with p as a tree, children before parents and the root last, until that
// returns false. An empty pattern has no squares. The root is at least of level 4, and the
// top-left cell of its south-east quarter is centre. Leaves hold Cells under a rule that is
// [rule.Rule.Plain], and States under any other, as Golly wants them.
//
// It fails with a [*MemoryError] if the budget cannot hold the squares' numbers. A
// [TreeBuilder] with the same budget has room to number the squares that it yields.
func (p *Pattern) EachSquare(centre Point, yield func(Square) bool) error {
	return p.universe.publicError(p.world.Cells.Squares(geom.Point(centre), !p.Rule().Plain(), func(s tree.Square) bool {
		return yield(Square{Level(s.Level), s.Leaf, s.Children, s.Cells, convertStates[State](s.States)})
	}))
}

func convertStates[To, From ~uint8](s [4]From) [4]To {
	return [4]To{To(s[0]), To(s[1]), To(s[2]), To(s[3])}
}

// TreeBuilder makes a pattern from the squares of a tree, as [Pattern.EachSquare]
// yields them. It takes 30 bytes of the budget per square until Go frees it or
// [TreeBuilder.Pattern] is called. When memory runs short it forgets the small
// squares that came long ago, and fails only if one of those is named again.
type TreeBuilder struct {
	empty   *Pattern
	squares *tree.Assembler
	highest State
}

// NewTreeBuilder returns a builder without squares.
func (u *Universe) NewTreeBuilder(r rule.Rule) *TreeBuilder {
	return &TreeBuilder{u.Empty(r), u.workspace.NewAssembler(tree.State(r.States() - 1)), max(State(r.States()-1), Second)}
}

// Add gives a square the next number. It fails if the square is malformed or
// names a child that does not exist or is of the wrong level.
func (b *TreeBuilder) Add(s Square) error {
	if s.Leaf && slices.Max(s.States[:]) > b.highest {
		return fmt.Errorf("a cell's state is from 0 to %d", b.highest)
	}
	square := tree.Square{Level: geom.Level(s.Level), Leaf: s.Leaf, Children: s.Children, Cells: s.Cells, States: convertStates[tree.State](s.States)}
	return b.empty.universe.publicError(b.squares.Add(&square))
}

// Pattern returns the last square added, with the top-left cell of its
// south-east quarter at centre, as generation 0. It leaves the builder without squares.
func (b *TreeBuilder) Pattern(centre Point) (*Pattern, error) {
	return b.empty.holding(b.squares.Tree(geom.Point(centre)))
}
