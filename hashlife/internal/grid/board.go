package grid

import (
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/budget"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

const (
	// boardStride has many divisors, so that a spaceship is likely to end two
	// strides in the same phase and be seen to repeat.
	boardStride = 5040
	// unpackPause is how long a board runs, for each of its words, before it is
	// unpacked again: over ten times what that costs.
	unpackPause = time.Microsecond
	// windowStride is the stride, and so the margin, of strideInWindow.
	windowStride = 128
	// treeStrideWords is what the cheapest stride on the tree costs, in words of
	// a board stepped once.
	treeStrideWords = 1 << 16
	// sparseWords is the number of words to a live cell from which a board is
	// mostly stepping nothing.
	sparseWords = 32
	// The tree costs what the occupied leaves do. It wins if they are under this part
	// of the grid, or under a smaller one while an edge keeps its strides short.
	sparsePart, sparsePartAtEdge = 4, 16
	wordsPerLeaf                 = store.LeafSide * store.LeafSide / 64
)

// suitsBoard reports whether t is better packed on a board for r than advanced on
// the tree, in strides of treeStride generations.
func (s *Stepper) suitsBoard(t tree.Tree, r rule.Rule, treeStride int64) bool {
	g := r.Grid()
	if g.Width == 0 || g.Height == 0 || r.HasTransition() || r.IsLongRange() || board.Bytes(r) > budget.Board.Of(s.plane.Store().Budget()) {
		return false
	}
	words, part := board.Words(g), int64(sparsePart)
	if treeStride <= nearEdge {
		part = sparsePartAtEdge
	}
	if words <= treeStrideWords/treeStride {
		return true
	}
	return !num.Less(t.Population(), big.NewInt(words/sparseWords)) && t.HasMoreLeaves(int(words/wordsPerLeaf/part))
}

func (s *Stepper) prefersBoard(w world.World, left *big.Int) bool {
	treeStride := Clearance(w.Cells, s.grid) + 1
	if g := s.grid; g.Topology == rule.Torus {
		treeStride = torusStride(g)
	} else if s.mirrors {
		treeStride = max(treeStride, crossing)
	}
	return s.suitsBoard(w.Cells, w.Rule, num.AtMost(left, treeStride))
}

// pack copies w to a board for r whose top-left cell is at corner, if there is room for one.
func (s *Stepper) pack(w world.World, r rule.Rule, corner geom.Point) bool {
	if s.plane.Store().Working.Reserve(board.Bytes(r), nil) != nil {
		return false
	}
	s.board, s.boardBytes, s.boardStrides = board.New(r, s.plane.Program(w.Law())), board.Bytes(r), 0
	from := w.Cells.Corner().Sub(corner).Cell()
	w.Cells.Leaves(func(at geom.Cell, plane int, cells *store.Leaf) bool {
		for y, row := range cells {
			if row != 0 {
				s.board.Add(board.Word{X: from.X + at.X, Y: from.Y + at.Y + int64(y), Plane: plane, Cells: uint64(row)})
			}
		}
		return true
	})
	return true
}

// Close drops the board.
func (s *Stepper) Close() {
	s.plane.Store().Working.Release(s.boardBytes)
	s.board, s.boardBytes = nil, 0
}

// strideOnBoard advances the board, which holds w from corner on, by up to limit
// generations. Once the board repeats, the stride covers all that is left.
func (s *Stepper) strideOnBoard(w world.World, corner geom.Point, left *big.Int, limit int64) world.World {
	done, err := s.board.Advance(s.ctx, left, limit, time.Now().Add(max(time.Second, time.Duration(s.board.Size())*unpackPause)))
	s.err = err
	if err != nil {
		return w
	}
	builder := w.Cells.Workspace().NewBuilder(s.ctx, world.Planes(w.Rule))
	for at, planes := range s.board.Words {
		if builder.AddWords(at.X, at.Y, planes) != nil {
			break
		}
	}
	return w.Later(s.keep(builder.Tree()).Shift(corner), done)
}

// strideInWindow advances a pattern at the edge of a vast Plane on a board that
// holds only its surroundings, unless the tree would do better.
func (s *Stepper) strideInWindow(w world.World, left *big.Int) (world.World, bool) {
	n, bounds := num.AtMost(left, windowStride), w.Cells.Bounds()
	window := within(geom.Between(bounds.Corner().Sub(geom.Pt(n, n)), bounds.End().Add(geom.Pt(n, n))), s.grid, 0)
	if num.Less(big.NewInt(rule.MaxGridSize), num.Max(window.Width, window.Height)) {
		return w, false
	}
	r := w.Rule.WithGrid(rule.Grid{Width: window.Width.Int64(), Height: window.Height.Int64()})
	if !s.suitsBoard(w.Cells, r, 1) || !s.pack(w, r, window.Corner()) {
		return w, false
	}
	defer s.Close()
	return s.strideOnBoard(w, window.Corner(), big.NewInt(n), n), true
}
