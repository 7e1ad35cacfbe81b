package kernel

import (
	"math/bits"

	"github.com/life/life/hashlife/rule"
)

// Under Generations and History a generation is two passes. The usual one steps the
// live cells by the rule's table, and a cellPass then does what states do, cell by cell.

// A cellPass takes the cells that a table would have live, and so many words of each plane, gap
// apart. It brings the planes up to date, and leaves in live the cells that are. words is whole vectors.
type cellPass func(live, planes []uint64, gap, words int, r *recipe)

// mostAgeBits is the planes after the first that 256 states take.
const mostAgeBits = MaxPlanes - 1

// History has a plane after its own four, for the cells beside a wall.
const walledPlane = 4

// states is what a Program of Generations or History has beyond its table.
type states struct {
	pass   cellPass
	recipe recipe
	// deadPlanes is how many planes after the first have no live cell.
	deadPlanes int
	// reach, under History, finds the cells that have a neighbour.
	reach *stage
}

func (b *backend) statesOf(r rule.Rule) *states {
	switch r.Family() {
	case rule.Generations:
		oldest := r.States() - 2
		ageBits := bits.Len(uint(oldest))
		return &states{pass: b.age[ageBits-1], recipe: ageRecipe(oldest), deadPlanes: ageBits}
	case rule.History:
		cells := [...]int{rule.Moore: mooreCells, rule.VonNeumann: vonNeumannCells, rule.Hexagonal: hexagonalCells}[r.Neighbourhood()]
		const anyTotal = ^totalRule(1)
		return &states{pass: b.mark, deadPlanes: 1, reach: new(b.stage(new(anyTotal.table(cells))))}
	}
	return nil
}

func ageRecipe(oldest int) (r recipe) {
	for bit := range r.unlike {
		for lane := range r.unlike[bit] {
			r.unlike[bit][lane] = uint64(oldest>>bit&1) - 1
		}
	}
	return r
}

// agePass is for Generations. The planes after the first hold a cell's age, the state less one.
func agePass(ageBits int) cellPass {
	return func(live, planes []uint64, gap, words int, r *recipe) {
		for i, now := range live[:words] {
			gone := planes[i]
			for bit := range ageBits {
				age := planes[(1+bit)*gap+i]
				now, gone = now&^age, gone&(age|r.unlike[bit][0])
			}
			carry, gone := planes[i]&^now, gone&^now
			for bit := range ageBits {
				age := &planes[(1+bit)*gap+i]
				*age, carry = (*age^carry)&^gone, *age&carry
			}
			live[i], planes[i] = now, (planes[i]|now)&^gone
		}
	}
}

// markPass is for History. In the state less one, the dead have the ones; 3 and 4 the twos; 5 and the wall the fours.
func markPass(live, planes []uint64, gap, words int, _ *recipe) {
	occupied, ones, twos, fours, walled := planes[:words], planes[gap:][:words], planes[2*gap:][:words], planes[3*gap:][:words], planes[walledPlane*gap:][:words]
	for i, now := range live[:words] {
		now &^= ones[i]&fours[i] | occupied[i]&^ones[i]&walled[i]
		fallen := fours[i] &^ (ones[i] | now)
		live[i], occupied[i], ones[i], twos[i], fours[i] = now, occupied[i]|now, occupied[i]&^now, twos[i]|fallen, fours[i]^fallen
	}
}

// TrailPlanes is what History needs for states 1 and 2, which lead to no others. [Program.Step] may be given just those.
const TrailPlanes = 2

// trailPass is markPass for those.
func trailPass(live, planes []uint64, gap, words int, _ *recipe) {
	occupied, ones := planes[:words], planes[gap:][:words]
	for i, now := range live[:words] {
		occupied[i], ones[i] = occupied[i]|now, occupied[i]&^now
	}
}

// findLive sets live to the cells that count as neighbours.
func (t *states) findLive(live []uint64, plane func(int) []uint64) {
	copy(live, plane(0))
	for i := range t.deadPlanes {
		for j, dead := range plane(1 + i)[:len(live)] {
			live[j] &^= dead
		}
	}
}

// findWalls sets walls to the cells of state 6, and reports whether there are any.
func findWalls(walls []uint64, plane func(int) []uint64) bool {
	ones, fours, all := plane(1)[:len(walls)], plane(3)[:len(walls)], uint64(0)
	for i := range walls {
		walls[i] = ones[i] & fours[i]
		all |= walls[i]
	}
	return all != 0
}

// sheetWords is the gap between the planes of a Scratch.
const sheetWords = len(sheet{})

// allPlanes returns the planes for a cellPass, from the start of a cache line. A spare word lies before them.
func (s *Scratch) allPlanes() (withSpare []uint64) {
	if s.planes == nil {
		s.planes = new([(MaxPlanes + 1) * sheetWords]uint64)
	}
	return aligned(s.planes[:])
}

// stepStates is [Program.Step] for a group of squares under Generations or History.
func (p *Program) stepStates(s *Scratch, in [][]Square, out [][]Leaf, first, generations int) {
	b, t, lanes, all := p.backend, p.states, p.backend.lanes, s.allPlanes()
	for plane, squares := range in {
		b.gather(all[1+plane*sheetWords:], squares[first:], lanes)
	}
	top, rows := firstRow(generations), len(Leaf{})+2*generations
	plane := func(i int) []uint64 { return all[1+i*sheetWords+top*lanes:] }
	live, onlyTrail := s.sheets[0][0].words(), t.reach != nil && len(in) == TrailPlanes
	if t.reach != nil && !onlyTrail {
		walled := all[walledPlane*sheetWords+(top+1)*lanes:]
		if findWalls(live[1:][:rows*lanes], plane) {
			t.reach.squares(walled, live, rows-2, 1, &t.reach.recipe)
		} else {
			clear(walled[1:][:(rows-2)*lanes])
		}
	}
	t.findLive(live[1:][:rows*lanes], plane)
	for left := generations - 1; left >= 0; left-- {
		top, rows = top+1, rows-2
		p.stages[0].squares(live, live, rows, 1, &p.stages[0].recipe)
		if onlyTrail { // which has no effect on the live cells, so only the rows of the result matter
			b.trail(live[1+left*lanes:], plane(0)[left*lanes:], sheetWords, len(Leaf{})*lanes, nil)
		} else {
			t.pass(live[1:], plane(0), sheetWords, rows*lanes, &t.recipe)
		}
	}
	for i, squares := range in {
		b.scatter(out[i][first:len(squares)], plane(i), lanes)
	}
}

// stepStateRows is [Program.StepRows] under Generations or History.
func (p *Program) stepStateRows(s *Scratch, dst, src [][]uint64, stride int) {
	t, words := p.states, len(src[0])
	plane := func(i int) []uint64 { return src[i] }
	if len(s.cells) != words {
		s.cells = make([]uint64, words)
	}
	// Until the cellPass, dst holds what the table makes of the live cells, and the cells beside a wall.
	t.findLive(s.cells, plane)
	p.stepPlane(dst[0], s.cells, stride, &p.stages[0])
	walls := t.reach != nil && findWalls(s.cells, plane)
	if walls {
		p.stepPlane(dst[1], s.cells, stride, t.reach)
	}
	live, all := s.sheets[0][0].words()[1:], s.allPlanes()[1:]
	const part = 64 * maxLanes
	for at, end := stride+1, words-stride-1; at < end; at += part {
		n := min(part, end-at)
		copy(live, dst[0][at:at+n])
		if walled := all[walledPlane*sheetWords:][:n]; walls {
			copy(walled, dst[1][at:])
		} else {
			clear(walled)
		}
		for i := range src {
			copy(all[i*sheetWords:], src[i][at:at+n])
		}
		t.pass(live, all, sheetWords, (n+maxLanes-1)&^(maxLanes-1), &t.recipe)
		for i := range dst {
			copy(dst[i][at:at+n], all[i*sheetWords:])
		}
	}
}

func (p *Program) stepPlane(dst, src []uint64, stride int, by *stage) {
	for at, rows := range strips(len(src), stride, p.backend.lanes) {
		by.board(dst[at+stride+1:], src[at:], stride, rows, &by.recipe)
	}
}
