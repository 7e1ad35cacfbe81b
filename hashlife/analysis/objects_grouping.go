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

// independentParts divides a cluster into parts that do not touch, and whose next
// generation is the same alone as it is together.
func (s *sorter) independentParts(cluster []cell) (parts [][]cell) {
	defer must(s.model.Universe().Reserve(neighbourhoodBytes * int64(len(cluster))))()
	numbers, joined := make(map[cell]int, len(cluster)), singletons(len(cluster))
	for i, at := range cluster {
		numbers[at] = i
		for _, back := range []cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}} {
			if other, live := numbers[at.Sub(back)]; live {
				joined.Join(i, other)
			}
		}
	}
	islands := slices.Clone(joined)
	table, odd, _ := s.model.Rule().Tables()
	if isOdd(s.model) {
		table = odd
	}
	for at, entry := range neighbourhoods(slices.Values(cluster)) {
		var near [9]int
		for i := range int64(9) {
			if near[i] = -1; entry>>i&1 == 1 {
				near[i] = islands.Root(numbers[at.Sub(cell{X: i%3 - 1, Y: i/3 - 1})])
			}
		}
		matters := table.Next(entry)
		for _, island := range near {
			alone := 0
			for i, other := range near {
				if other == island && island >= 0 {
					alone |= 1 << i
				}
			}
			matters = matters || table.Next(alone)
		}
		for _, island := range near {
			if matters && island >= 0 {
				joined.Join(island, slices.Max(near[:]))
			}
		}
	}
	for _, members := range membersOf(joined) {
		part := make([]cell, len(members))
		for i, member := range members {
			part[i] = cluster[member]
		}
		parts = append(parts, part)
	}
	return parts
}

// A company says which pieces are tried together: those that lead, and others near them.
type company struct{ leads, follows func(piece) bool }

func (p piece) active() bool  { return p.nature == nil }
func (p piece) moving() bool  { return !p.active() && p.nature.moves() }
func (p piece) resting() bool { return !p.active() && !p.nature.moves() }

// hassling and towing pieces may act on a neighbour in another phase. They leave
// out period 2 and gliders, which ash is full of.
func (p piece) hassling() bool { return p.resting() && p.nature.period > 2 }
func (p piece) towing() bool   { return p.moving() && p.nature.flight == nil }

// farthestPart is the widest gap between an active piece and the rest of its object.
// It is a power of two.
const farthestPart = 32

// reunite finds the objects whose parts lie apart in this phase, such as a shuttle
// and its blocks. It tries each active piece with ever more distant neighbours, with
// and without those that could be passers-by. Then it tries oscillators and ships
// with theirs, and at last everything together.
func (s *sorter) reunite(pieces []piece) []piece {
	anyPiece := func(piece) bool { return true }
	for _, gap := range []int64{2, 3, 4, 6, 9, 13, 20, farthestPart} {
		for _, follows := range []func(piece) bool{piece.active, piece.resting, piece.moving, anyPiece} {
			pieces = s.tryTogether(pieces, s.neighbours(pieces, gap, company{piece.active, follows}))
		}
	}
	for _, gap := range []int64{3, 6, 9} {
		pieces = s.tryTogether(pieces, s.neighbours(pieces, gap, company{piece.hassling, piece.resting}))
		pieces = s.tryTogether(pieces, s.neighbours(pieces, gap, company{piece.towing, piece.moving}))
	}
	if !slices.ContainsFunc(pieces, piece.active) || slices.ContainsFunc(pieces, func(p piece) bool { return p.onSeam }) {
		return pieces
	}
	return s.tryTogether(pieces, make(sets, len(pieces))) // all with the first
}

// tryTogether puts objects in the place of each set of pieces that repeats.
func (s *sorter) tryTogether(pieces []piece, together sets) []piece {
	all := make([]piece, 0, len(pieces))
	for _, members := range membersOf(together) {
		var own []piece
		if len(members) > 1 {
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

// neighbours joins each leader of a company to its members whose boxes are no further than gap.
func (s *sorter) neighbours(pieces []piece, gap int64, k company) sets {
	joined := singletons(len(pieces))
	if !slices.ContainsFunc(pieces, k.leads) {
		return joined
	}
	boxes, districts := make([]geom.Box, len(pieces)), map[cell][]int{}
	for i, p := range pieces {
		if !p.onSeam && (k.leads(p) || k.follows(p)) {
			boxes[i] = geom.Around(p.cells)
			for _, at := range districtsOf(p.cells) {
				districts[at] = append(districts[at], i)
			}
		}
	}
	for at, residents := range districts {
		check(s.ctx.Err())
		for _, i := range residents {
			for n := int64(0); n < 9 && k.leads(pieces[i]); n++ {
				for _, other := range districts[at.Add(cell{X: n%3 - 1, Y: n/3 - 1})] {
					if boxes[i].Distance(boxes[other]) <= gap {
						joined.Join(i, other)
					}
				}
			}
		}
	}
	return joined
}

// districtsOf returns the squares, farthestPart wide, in which there are cells.
func districtsOf(cells []cell) (districts []cell) {
	for _, at := range cells {
		districts = append(districts, cell{X: at.X &^ (farthestPart - 1), Y: at.Y &^ (farthestPart - 1)}.Over(farthestPart))
	}
	return slices.Compact(inReadingOrder(slices.Compact(districts)))
}
