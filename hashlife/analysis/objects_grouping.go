package analysis

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
)

type sets = objects.Sets[int]

// singletons returns n sets of one member each.
func singletons(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// membersOf lists the members of each set, all in rising order.
func membersOf(s sets) [][]int {
	all := make([][]int, len(s))
	for i := range s {
		all[s.Root(i)] = append(all[s.Root(i)], i)
	}
	return slices.DeleteFunc(all, func(members []int) bool { return members == nil })
}

// A selection says which pieces are tried together: those that lead, and others near them.
type selection struct{ leads, follows func(piece) bool }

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
			pieces = s.tryTogether(pieces, s.neighbours(pieces, gap, selection{piece.active, follows}))
		}
	}
	const farthestSpark = 9
	pieces = s.tryTogether(pieces, s.neighbours(pieces, farthestSpark, selection{piece.hassling, piece.resting}))
	pieces = s.tryTogether(pieces, s.neighbours(pieces, farthestSpark, selection{piece.towing, piece.moving}))
	if !slices.ContainsFunc(pieces, piece.active) || slices.ContainsFunc(pieces, func(p piece) bool { return p.onSeam }) {
		return pieces
	}
	return s.tryTogether(pieces, make(sets, len(pieces))) // all with the first
}

// tryTogether puts objects in the place of each set of pieces that repeats.
func (s *separator) tryTogether(pieces []piece, together sets) []piece {
	all := make([]piece, 0, len(pieces))
	for _, members := range membersOf(together) {
		var own []piece
		if len(members) > 1 && s.ops.OK() {
			var cells []cell
			for _, i := range members {
				cells = append(cells, pieces[i].cells...)
			}
			own = s.objectsIn(inReadingOrder(cells))
		}
		for i := 0; own == nil && i < len(members); i++ {
			all = append(all, pieces[members[i]])
		}
		all = append(all, own...)
	}
	return all
}

// neighbours joins each leader of a selection to its members whose boxes are no further than gap.
func (s *separator) neighbours(pieces []piece, gap int64, k selection) sets {
	joined := singletons(len(pieces))
	if !slices.ContainsFunc(pieces, k.leads) {
		return joined
	}
	boxes, squares := make([]geom.Box, len(pieces)), map[cell][]int{}
	for i, p := range pieces {
		if !p.onSeam && (k.leads(p) || k.follows(p)) {
			boxes[i] = geom.Around(p.cells)
			for _, at := range squaresOf(p.cells) {
				squares[at] = append(squares[at], i)
			}
		}
	}
	for at, inSquare := range squares {
		if !s.ops.OK() {
			return singletons(len(pieces))
		}
		for _, i := range inSquare {
			for n := int64(0); n < 9 && k.leads(pieces[i]); n++ {
				for _, other := range squares[at.Add(cell{X: n%3 - 1, Y: n/3 - 1})] {
					if boxes[i].Distance(boxes[other]) <= gap {
						joined.Join(i, other)
					}
				}
			}
		}
	}
	return joined
}

// squaresOf returns the squares, farthestPart wide, in which there are cells.
func squaresOf(cells []cell) (squares []cell) {
	for _, at := range cells {
		squares = append(squares, cell{X: at.X &^ (farthestPart - 1), Y: at.Y &^ (farthestPart - 1)}.Over(farthestPart))
	}
	return slices.Compact(inReadingOrder(slices.Compact(squares)))
}
