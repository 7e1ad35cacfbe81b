package analysis

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
)

func (p piece) active() bool  { return p.behaviour == nil }
func (p piece) moving() bool  { return !p.active() && p.behaviour.Moves() }
func (p piece) resting() bool { return !p.active() && !p.behaviour.Moves() }

// hassling and towing pieces may act on a neighbour in another phase. They leave
// out period 2 and gliders, which ash is full of.
func (p piece) hassling() bool { return p.resting() && p.behaviour.Period > 2 }
func (p piece) towing() bool   { return p.moving() && p.behaviour.glider == nil }

// farthestPart is the widest gap between an active piece and the rest of its object.
// It is a power of two.
const farthestPart = 32

// reunite finds the objects whose parts lie apart in this phase, such as a shuttle
// and its blocks. It tries each active piece with ever more distant neighbours, with
// and without those that could be passers-by. Then it tries oscillators and ships
// with theirs, and at last everything together.
func (s *separator) reunite(pieces []piece) []piece {
	anyPiece := func(piece) bool { return true }
	for _, gap := range []int64{2, 3, 4, 6, 9, 13, 20, farthestPart} {
		for _, follows := range []func(piece) bool{piece.active, piece.resting, piece.moving, anyPiece} {
			pieces = s.tryNeighbours(pieces, gap, piece.active, follows)
		}
	}
	const farthestSpark = 9
	pieces = s.tryNeighbours(pieces, farthestSpark, piece.hassling, piece.resting)
	pieces = s.tryNeighbours(pieces, farthestSpark, piece.towing, piece.moving)
	if !slices.ContainsFunc(pieces, piece.active) || slices.ContainsFunc(pieces, func(p piece) bool { return p.onSeam }) {
		return pieces
	}
	return s.tryTogether(pieces, make(objects.Sets[int], len(pieces))) // all with the first
}

// tryTogether puts objects in the place of each set of pieces that repeats.
func (s *separator) tryTogether(pieces []piece, together objects.Sets[int]) []piece {
	groups := make([][]piece, len(pieces))
	for i, p := range pieces {
		groups[together.Root(i)] = append(groups[together.Root(i)], p)
	}
	for i, group := range groups {
		if len(group) < 2 || !s.ops.OK() {
			continue
		}
		var cells []cell
		for _, p := range group {
			cells = append(cells, p.cells...)
		}
		if own := s.objectsIn(inReadingOrder(cells)); own != nil {
			groups[i] = own
		}
	}
	return slices.Concat(groups...)
}

// tryNeighbours tries each piece that leads together with those that lead or follow, and whose boxes are no further than gap.
func (s *separator) tryNeighbours(pieces []piece, gap int64, leads, follows func(piece) bool) []piece {
	if !slices.ContainsFunc(pieces, leads) {
		return pieces
	}
	together, boxes, squares := make(objects.Sets[int], len(pieces)), make([]geom.Box, len(pieces)), map[cell][]int{}
	for i, p := range pieces {
		together[i] = i
		if !p.onSeam && (leads(p) || follows(p)) {
			boxes[i] = geom.Around(p.cells)
			for _, at := range squaresOf(p.cells) {
				squares[at] = append(squares[at], i)
			}
		}
	}
	for at, inSquare := range squares {
		for _, i := range inSquare {
			for n := int64(0); n < 9 && leads(pieces[i]) && s.ops.OK(); n++ {
				for _, other := range squares[at.Add(cell{X: n%3 - 1, Y: n/3 - 1})] {
					if boxes[i].Distance(boxes[other]) <= gap {
						together.Join(i, other)
					}
				}
			}
		}
	}
	return s.tryTogether(pieces, together)
}

// squaresOf returns the squares, farthestPart wide, in which there are cells.
func squaresOf(cells []cell) (squares []cell) {
	for _, at := range cells {
		squares = append(squares, cell{X: at.X &^ (farthestPart - 1), Y: at.Y &^ (farthestPart - 1)}.Over(farthestPart))
	}
	return slices.Compact(inReadingOrder(slices.Compact(squares)))
}
