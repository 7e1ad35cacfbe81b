package tree

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// An Assembler makes a tree from squares as [Tree.Squares] yields them.
type Assembler struct {
	workspace *Workspace
	highest   State // any above it counts as 1
	squares   *squareTable
	root      *store.Root // keeps the nodes in squares
}

// NewAssembler returns an assembler without squares.
func (f *Workspace) NewAssembler(highest State) *Assembler {
	words := max(PlanesFor(highest), 2)
	table := &squareTable{account: account{store: f.store, writer: f.editor.writer}, width: 1 + words, blank: make([]uint64, words)}
	b := &Assembler{f, highest, table, f.store.NewHoldingRoot(table)}
	runtime.AddCleanup(b.root, (*squareTable).close, table)
	return b
}

// Add gives a square the next number.
func (b *Assembler) Add(s *Square) error {
	defer runtime.KeepAlive(b)
	t := b.squares
	if s.Level < leafLevel && t.count%chunkRecords != 0 { // nineteen in twenty take no memory, and so need no editor
		t.mu.Lock()
		err := b.add(nil, s)
		t.mu.Unlock()
		return err
	}
	return b.workspace.edit(context.Background(), func(e *editor) {
		e.err = b.add(e, s)
		if t.shortage == nil && store.IsFull(e.err) {
			t.shortage = e.err
			t.forget()
			e.err = nil // or the editor would make nothing
			e.err = b.add(e, s)
		}
	})
}

func (b *Assembler) add(e *editor, s *Square) error {
	record, err := b.squares.next()
	if err == nil {
		err = b.check(s)
	}
	if err != nil {
		return err
	}
	record[0] = uint64(s.Level)
	if s.Level < leafLevel {
		b.fill(record[1:], s)
	} else {
		record[1] = uint64(b.node(e, s))
		if e.err != nil {
			return e.err
		}
	}
	b.squares.count++
	return nil
}

func (b *Assembler) check(s *Square) error {
	switch {
	case b.squares.count == math.MaxUint32:
		return errors.New("too many nodes")
	case s.Leaf && s.Level != statesLevel && s.Level != blockLevel:
		return fmt.Errorf("a leaf has level 1 or 3, not %d", s.Level)
	case s.Leaf:
		return nil
	case s.Level <= statesLevel:
		return fmt.Errorf("a node of level %d cannot have children", s.Level)
	}
	for _, child := range s.Children {
		if child > b.squares.count {
			return fmt.Errorf("node %d is not defined yet", child)
		}
		if level, content := b.squares.at(child); content == nil {
			return b.squares.shortage
		} else if child != 0 && level != s.Level-1 {
			return fmt.Errorf("child %d has the wrong level: %d, where a node of level %d needs %d", child, level, s.Level, s.Level-1)
		}
	}
	return nil
}

// fill sets the content of a record below a leaf.
func (b *Assembler) fill(content []uint64, s *Square) {
	switch {
	case s.Leaf && s.Level == blockLevel:
		content[0] = s.Cells
	case s.Leaf:
		for i, state := range s.States {
			if state > b.highest {
				state = 1
			}
			for plane := 0; plane < len(content) && state != 0; plane++ {
				content[plane] |= uint64(state.planeBits()>>plane&1) << (i>>1*blockSide + i&1)
			}
		}
	case s.Level <= blockLevel:
		for i, child := range s.Children {
			_, quarter := b.squares.at(child)
			for plane := range content {
				content[plane] |= quarter[plane] << ((i>>1*blockSide + i&1) << (s.Level - 1))
			}
		}
	default:
		for i, child := range s.Children {
			content[i>>1] |= uint64(child) << (i & 1 * 32)
		}
	}
}

// node interns a square that is at least a leaf.
func (b *Assembler) node(e *editor, s *Square) store.ID {
	if s.Level == leafLevel {
		cells := make(block, PlanesFor(b.highest))
		for i, child := range s.Children {
			b.paint(e, cells, child, i&1*leafSide/2, i>>1*leafSide/2)
		}
		return e.leaf(cells)
	}
	var quarters [4]store.ID
	for i, child := range s.Children {
		_, content := b.squares.at(child)
		quarters[i] = store.ID(content[0])
	}
	return e.node(quarters)
}

// paint draws a square smaller than a leaf at x, y.
func (b *Assembler) paint(e *editor, cells block, number uint32, x, y int) {
	level, content := b.squares.at(number)
	if content == nil {
		e.err = b.squares.shortage
		return
	}
	if level > blockLevel {
		for i := range 4 {
			b.paint(e, cells, uint32(content[i>>1]>>(i&1*32)), x+i&1*blockSide, y+i>>1*blockSide)
		}
		return
	}
	for plane := range cells {
		for row, rest := y, content[plane]; rest != 0; row, rest = row+1, rest>>blockSide {
			cells[plane][row] |= uint32(uint8(rest)) << x
		}
	}
}

// Tree returns the last square added, with the top-left cell of its south-east
// quarter at centre. It leaves the assembler without squares.
func (b *Assembler) Tree(centre geom.Point) (Tree, error) {
	defer runtime.KeepAlive(b)
	return b.workspace.Empty().derive(context.Background(), func(e *editor) frame {
		last := b.squares.count
		defer b.squares.reset()
		level, content := b.squares.at(last)
		if slices.Equal(content, b.squares.blank) {
			return emptyFrame() // its level may be too large to compute with
		}
		t := frame{id: store.ID(content[0]), level: level, corner: centre.Sub((level - 1).Diagonal()), planes: PlanesFor(b.highest)}
		if level < leafLevel {
			t.id, t.level = b.node(e, &Square{Level: leafLevel, Children: [4]uint32{last}}), leafLevel
		}
		if t.level < smallestTree {
			t.id, t.level = e.node([4]store.ID{t.id}), smallestTree
		}
		e.made = append(e.made, t.id)
		return t
	})
}
