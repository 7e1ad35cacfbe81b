package hashlife

import (
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// TreeBuilder makes a pattern from the squares of a tree, as [Pattern.Squares]
// yields them. It takes 24 bytes of the budget per square until Go frees it or
// [TreeBuilder.Pattern] is called.
type TreeBuilder struct {
	empty   *Pattern
	squares *squareTable
	root    *store.Root // keeps the nodes in squares
}

// squareTable has three words per square: its level and its content.
type squareTable struct{ words store.List }

// content is a square's cells, in a form that suits its level. Up to 8x8, a word
// per plane with bit 8y+x for a cell; at 16x16, the numbers of the quarters; from
// a leaf up, an ID per plane.
type content [2]uint64

const wordsPerSquare = 3

func (t *squareTable) len() int { return t.words.Len() / wordsPerSquare }

// at returns the square of a number; for 0, an empty one.
func (t *squareTable) at(number uint32) (Level, content) {
	if number == 0 {
		return 0, content{}
	}
	i := int(number-1) * wordsPerSquare
	return Level(t.words.At(i)), content{t.words.At(i + 1), t.words.At(i + 2)}
}

// Hold lists the nodes made so far.
func (t *squareTable) Hold(keep func(store.ID)) {
	for i := range t.len() {
		if level, c := t.at(uint32(i + 1)); level >= leafLevel {
			keep(store.ID(c[livePlane]))
			keep(store.ID(c[secondPlane]))
		}
	}
}

// NewTreeBuilder returns a builder without squares.
func (u *Universe) NewTreeBuilder(r rule.Rule) *TreeBuilder {
	b := &TreeBuilder{empty: u.Empty(r), squares: new(squareTable)}
	_ = u.edit(func(e *editor) { b.root = e.writer.NewHoldingRoot(b.squares) }) // makes no node, so cannot fail
	runtime.AddCleanup(b.root, func(t *squareTable) { t.words.Free(u.store) }, b.squares)
	return b
}

// Add gives a square the next number. It fails if the square is malformed or
// names a child that does not exist or is of the wrong level.
func (b *TreeBuilder) Add(s Square) error {
	if err := b.check(s); err != nil {
		return err
	}
	defer runtime.KeepAlive(b)
	return b.empty.universe.edit(func(e *editor) {
		c := b.contentOf(e, s)
		if e.err == nil {
			e.err = b.squares.words.Append(e.writer, uint64(s.Level), c[0], c[1])
		}
	})
}

func (b *TreeBuilder) check(s Square) error {
	switch {
	case int64(b.squares.len()) == math.MaxUint32:
		return errors.New("too many nodes")
	case s.Leaf && s.Level != statesLevel && s.Level != blockLevel:
		return fmt.Errorf("a leaf has level 1 or 3, not %d", s.Level)
	case s.Leaf && max(s.States[0], s.States[1], s.States[2], s.States[3]) > Second:
		return errors.New("a cell's state is 0, 1 or 2")
	case s.Leaf:
		return nil
	case s.Level <= statesLevel:
		return fmt.Errorf("a node of level %d cannot have children", s.Level)
	}
	for _, child := range s.Children {
		if int64(child) > int64(b.squares.len()) {
			return fmt.Errorf("node %d is not defined yet", child)
		}
		if level, _ := b.squares.at(child); child != 0 && level != s.Level-1 {
			return fmt.Errorf("child %d has the wrong level: %d, where a node of level %d needs %d", child, level, s.Level, s.Level-1)
		}
	}
	return nil
}

func (b *TreeBuilder) contentOf(e *editor, s Square) (c content) {
	switch {
	case s.Leaf && s.Level == blockLevel:
		c[livePlane] = s.Cells
	case s.Leaf:
		for i, state := range s.States {
			bit := uint64(1) << (i>>1*blockSide + i&1)
			if state != Dead {
				c[livePlane] |= bit
			}
			if state == Second && b.empty.rule.Species() == 2 {
				c[secondPlane] |= bit
			}
		}
	case s.Level <= blockLevel:
		for i, child := range s.Children {
			_, quarter := b.squares.at(child)
			for plane := range c {
				c[plane] |= quarter[plane] << ((i>>1*blockSide + i&1) << (s.Level - 1))
			}
		}
	case s.Level < leafLevel:
		for i, child := range s.Children {
			c[i>>1] |= uint64(child) << (i & 1 * 32)
		}
	default:
		for plane, id := range b.nodes(e, s) {
			c[plane] = uint64(id)
		}
	}
	return c
}

// nodes interns a square that is at least a leaf.
func (b *TreeBuilder) nodes(e *editor, s Square) planes {
	if s.Level == leafLevel {
		var cells [2]store.Leaf
		for i, child := range s.Children {
			b.paint(&cells, child, i&1*leafSide/2, i>>1*leafSide/2)
		}
		return planes{e.leaf(&cells[livePlane]), e.leaf(&cells[secondPlane])}
	}
	var live, second [4]store.ID
	for i, child := range s.Children {
		_, c := b.squares.at(child)
		live[i], second[i] = store.ID(c[livePlane]), store.ID(c[secondPlane])
	}
	return planes{e.node(live), e.node(second)}
}

// paint draws a square smaller than a leaf at x, y.
func (b *TreeBuilder) paint(cells *[2]store.Leaf, number uint32, x, y int) {
	level, c := b.squares.at(number)
	if level > blockLevel {
		for i := range 4 {
			b.paint(cells, uint32(c[i>>1]>>(i&1*32)), x+i&1*blockSide, y+i>>1*blockSide)
		}
		return
	}
	for plane, block := range c {
		for row := y; block != 0; row, block = row+1, block>>blockSide {
			cells[plane][row] |= uint32(uint8(block)) << x
		}
	}
}

// Pattern returns the last square added, with the top-left cell of its
// south-east quarter at centre, as generation 0. It leaves the builder without squares.
func (b *TreeBuilder) Pattern(centre Point) (*Pattern, error) {
	last := uint32(b.squares.len())
	if last == 0 {
		return b.empty, nil
	}
	defer runtime.KeepAlive(b)
	return b.empty.derive(func(e *editor) tree {
		defer b.squares.words.Free(e.store)
		level, c := b.squares.at(last)
		if c == (content{}) {
			return emptyTree() // its level may be too large to compute with
		}
		t := tree{planes{store.ID(c[livePlane]), store.ID(c[secondPlane])}, level, centre.Sub(diagonal(level - 1))}
		if level < leafLevel {
			t.planes, t.level = b.nodes(e, Square{Level: leafLevel, Children: [4]uint32{last}}), leafLevel
		}
		if t.level < smallestTree {
			t.planes, t.level = planes{e.node([4]store.ID{t.planes[livePlane]}), e.node([4]store.ID{t.planes[secondPlane]})}, smallestTree
		}
		e.made = append(e.made, t.planes[:]...)
		return t
	})
}
