package ash

import (
	"math"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/objects"
)

const (
	// reach is the farthest apart that two cells have a neighbour in common.
	reach = 2
	// looseReach is how far from the rest of an object a part of it is looked for.
	looseReach = 8
	// mostGuesses is how many such parts one attempt may get wrong.
	mostGuesses = 32
)

// A piece is a shape in its place.
type piece struct {
	*shape
	at  geom.Cell // of its first cell
	box geom.Box
}

// A prover shows that cells are ash: pieces that each repeat when left alone, and
// never come within reach of each other. No cell then ever has neighbours in two
// of them, so together they do for ever what they do alone.
type prover struct {
	*shapeCache
	grouper objects.Grouper
	pieces  []piece
	joined  []geom.Cell
	resting []int
}

// prove adds cells in reading order to p.pieces, as pieces of periods up to the given one.
// If that proves nothing, it may know that it will not for so many generations either.
func (p *prover) prove(cells []geom.Cell, period int) (proved bool, wait int64) {
	for _, group := range p.grouper.Groups(cells) {
		p.pieces = append(p.pieces, p.place(group, period))
	}
	for guesses := 0; ; {
		// Some phases of an object, such as a pentadecathlon, are in parts.
		if i := slices.IndexFunc(p.pieces, func(a piece) bool { return a.period == 0 }); i >= 0 {
			j := p.nearest(i)
			guesses++
			if j < 0 || guesses > mostGuesses {
				return false, 0
			}
			p.join(i, j, period)
			continue
		}
		i, j, clear := p.firstContact()
		if i < 0 {
			return clear < 0 && !slices.ContainsFunc(p.pieces, func(a piece) bool { return a.objects == nil }), int64(max(clear, 0))
		}
		p.join(i, j, period)
	}
}

func (p *prover) place(cells []geom.Cell, period int) piece {
	s := p.shapeOf(cells, period)
	return piece{s, cells[0], s.box.Moved(cells[0])}
}

// nearest returns the piece most likely to belong with piece i, or -1.
func (p *prover) nearest(i int) int {
	best, least := -1, int64(math.MaxInt64)
	for j := range p.pieces {
		d := p.pieces[i].box.Distance(p.pieces[j].box)
		if j == i || d > looseReach {
			continue
		}
		if p.pieces[j].period != 0 {
			d += looseReach
		}
		if d < least {
			best, least = j, d
		}
	}
	return best
}

func (p *prover) join(i, j, period int) {
	a, b := &p.pieces[i], &p.pieces[j]
	p.joined = geom.AppendMoved(geom.AppendMoved(p.joined[:0], a.cells, a.at), b.cells, b.at)
	slices.SortFunc(p.joined, geom.ReadingOrder)
	*a = p.place(p.joined, period)
	p.pieces = slices.Delete(p.pieces, j, j+1)
}

// firstContact returns two pieces that stay within reach of each other. If there are none, it returns
// -1 for both, and the earliest end of any encounter to come, which is negative if there is none.
func (p *prover) firstContact() (i, j int, clear float64) {
	if i, j := p.restingContact(); i >= 0 {
		return i, j, 0
	}
	clear = -1
	for i := range p.pieces {
		a := &p.pieces[i]
		if !a.moves() {
			continue
		}
		for j := range p.pieces {
			if b := &p.pieces[j]; b.moves() && j >= i || !b.moves() && a.leaves(b.box) {
				continue
			} else if from, to := encounter(a, b); math.IsInf(to, 1) {
				return i, j, 0
			} else if from <= to && to >= 0 && (clear < 0 || to < clear) {
				clear = to
			}
		}
	}
	return -1, -1, clear
}

// restingContact returns two pieces that do not move and are within reach of each other, or -1.
func (p *prover) restingContact() (i, j int) {
	p.resting = p.resting[:0]
	for i := range p.pieces {
		if !p.pieces[i].moves() {
			p.resting = append(p.resting, i)
		}
	}
	slices.SortFunc(p.resting, func(i, j int) int { return int(p.pieces[i].box.Y - p.pieces[j].box.Y) })
	for n, i := range p.resting {
		a := &p.pieces[i]
		for _, j := range p.resting[n+1:] {
			if b := &p.pieces[j]; b.box.Y >= a.box.Y+a.box.Height+reach {
				break
			} else if a.box.Distance(b.box) <= reach && a.touches(b) {
				return i, j
			}
		}
	}
	return -1, -1
}

// leaves is a quick way to see that most ships will never again be within reach of a box.
func (a *piece) leaves(b geom.Box) bool {
	const far = reach + 2
	return a.shift.X >= 0 && a.box.X > b.X+b.Width+far || a.shift.X <= 0 && b.X > a.box.X+a.box.Width+far ||
		a.shift.Y >= 0 && a.box.Y > b.Y+b.Height+far || a.shift.Y <= 0 && b.Y > a.box.Y+a.box.Height+far
}

func (a *piece) touches(b *piece) bool {
	by := b.at.Sub(a.at)
	for _, c := range a.room {
		for _, d := range b.room {
			if d.Add(by).Sub(c).Length() <= reach {
				return true
			}
		}
	}
	return false
}

// encounter returns the times from now, past or to come, outside which two pieces are out of reach.
func encounter(a, b *piece) (from, to float64) {
	const near = reach + 1.5 // a room is up to a cell behind its mean place; the rest covers rounding
	from, to = math.Inf(-1), math.Inf(1)
	for _, axis := range [...]struct{ low, high, speed int64 }{
		{b.box.X - a.box.X - a.box.Width + 1, b.box.X + b.box.Width - 1 - a.box.X, a.shift.X*b.period - b.shift.X*a.period},
		{b.box.Y - a.box.Y - a.box.Height + 1, b.box.Y + b.box.Height - 1 - a.box.Y, a.shift.Y*b.period - b.shift.Y*a.period},
	} {
		// They are near while a has gained between low and high on b.
		low, high := float64(axis.low)-near, float64(axis.high)+near
		if axis.speed != 0 {
			slowness := float64(a.period*b.period) / float64(axis.speed)
			from, to = max(from, min(low*slowness, high*slowness)), min(to, max(low*slowness, high*slowness))
		} else if low > 0 || high < 0 {
			return math.Inf(1), math.Inf(-1)
		}
	}
	return from, to
}
