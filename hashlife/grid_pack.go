package hashlife

import (
	"runtime"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/rule"
)

// pack copies p to a board for r whose top-left cell is at corner.
func (p *Pattern) pack(r rule.Rule, corner Point) *board.Board {
	defer runtime.KeepAlive(p)
	b, at := board.New(r, p.program()), p.tree.corner.Sub(corner)
	packSquare(b, p.universe.store, p.tree.planes, p.tree.level, at.X.Int64(), at.Y.Int64())
	return b
}

func packSquare(b *board.Board, s *store.Store, square planes, level Level, x, y int64) {
	if square[livePlane] == store.Empty {
		return
	}
	if level == leafLevel {
		second := s.Leaf(square[secondPlane])
		for row, live := range s.Leaf(square[livePlane]) {
			if live != 0 {
				b.Add(board.Word{X: x, Y: y + int64(row), Live: uint64(live), Second: uint64(second[row])})
			}
		}
		return
	}
	half, second := int64(1)<<(level-1), s.Children(square[secondPlane]).Quarters()
	for i, live := range s.Children(square[livePlane]).Quarters() {
		packSquare(b, s, planes{live, second[i]}, level-1, x+int64(i&1)*half, y+int64(i>>1)*half)
	}
}

// unpack returns the cells of a board, with its top-left cell at 0,0.
func (u *Universe) unpack(b *board.Board, r rule.Rule) (*Pattern, error) {
	builder := u.NewBuilder(r)
	for word := range b.Words() {
		builder.addWord(word)
	}
	return builder.Pattern()
}

// addWord is Add for a word whose X is a multiple of 64, in a Builder that has
// been given no Origin.
func (b *Builder) addWord(w board.Word) {
	for ; w.Live != 0; w.X, w.Live, w.Second = w.X+leafSide, w.Live>>leafSide, w.Second>>leafSide {
		if uint32(w.Live) == 0 {
			continue
		}
		tile := b.find(tileKey{w.X >> leafLevel, w.Y >> leafLevel})
		b.cells[livePlane][tile][w.Y%leafSide] |= uint32(w.Live)
		if b.species {
			b.cells[secondPlane][tile][w.Y%leafSide] |= uint32(w.Second)
		}
	}
}
