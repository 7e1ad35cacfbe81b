package workbench

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A lessonMaker works out lessons by running the engine on a copy of the cells in sight, so they are
// right for any rule and topology. Its Universe is its own, and never waits for a long step.
type lessonMaker struct{ universe *hashlife.Universe }

const (
	lessonMemory    = 4 << 20
	mostCellsTaught = 1 << 20
)

// countingRules give birth and survival where one bit of the number of neighbours is set.
var countingRules = [...]string{"B1357/S1357", "B2367/S2367", "B4567/S4567", "B8/S8"}

func (t *lessonMaker) Lesson(p *hashlife.Pattern, w hashlife.Window) (*picture.Lesson, error) {
	r, ctx := p.Rule(), context.Background() // the work is bounded by the window
	near, err := deciding(p, w.Corner.Box(hashlife.Pt(int64(w.Width), int64(w.Height))))
	if err != nil {
		return nil, err
	}
	now, err := t.copy(near, r, func(s hashlife.State) hashlife.State { return s })
	if err != nil {
		return nil, err
	}
	next, err := now.WithGeneration(p.Generation()).Advance(ctx, one())
	if err != nil {
		return nil, err
	}
	l := &picture.Lesson{Width: w.Width, Marks: make([]picture.Mark, w.Width*w.Height), Counted: HasCounts(r)}
	before, after := liveCells(now, w), liveCells(next, w)
	for i := range l.Marks {
		if after[i] && !before[i] {
			l.Marks[i].Change = picture.Born
		} else if before[i] && !after[i] {
			l.Marks[i].Change = picture.Dies
		}
	}
	if !l.Counted {
		return l, nil
	}
	neighbours, err := t.copy(near, rule.Rule{}, func(s hashlife.State) hashlife.State {
		if counts(r, s) {
			return hashlife.Alive
		}
		return hashlife.Dead
	})
	if err != nil {
		return nil, err
	}
	for bit, text := range countingRules {
		counting, _ := rule.Parse(text)
		counting, _ = counting.WithNeighbourhood(r.Neighbourhood())
		counted, err := neighbours.WithRule(counting.WithGrid(r.Grid())).Advance(ctx, one())
		if err != nil {
			return nil, err
		}
		for i, set := range liveCells(counted, w) {
			if set {
				l.Marks[i].Neighbours |= 1 << bit
			}
		}
	}
	return l, nil
}

// counts reports whether a lesson takes a state other than 0 for live. Of a rule file's, that is the first.
func counts(r rule.Rule, s hashlife.State) bool {
	return s == hashlife.Alive || (r.Marked() || r.HasSpecies()) && r.Alive(uint8(s))
}

// liveCells tells, in row order, which cells of a window are live.
func liveCells(p *hashlife.Pattern, w hashlife.Window) []bool {
	raster := p.Density(w)
	live := make([]bool, len(raster.Live))
	for i, share := range raster.Live {
		live[i] = share > 0 && (raster.States == nil || counts(p.Rule(), raster.States[i]))
	}
	return live
}

// deciding returns the cells of p that decide the next generation of a box:
// those in and around it, and those on the rim of a board whose edges are joined.
func deciding(p *hashlife.Pattern, box hashlife.Rect) (*hashlife.Pattern, error) {
	reach := int64(p.Rule().Radius())
	box = box.Grow(reach)
	near, err := p.Crop(box)
	g := p.Rule().Grid()
	if err != nil || !g.Bounded() || g.Topology == rule.Plane {
		return near, err
	}
	x, y := g.Corner()
	board := hashlife.Box(x, y, g.Width, g.Height)
	if g.Width == 0 {
		board.X, board.Width = box.X, box.Width
	}
	if g.Height == 0 {
		board.Y, board.Height = box.Y, box.Height
	}
	rim, err := p.Crop(board)
	if err == nil {
		rim, err = rim.Erase(board.Grow(-reach))
	}
	if err != nil {
		return nil, err
	}
	return near.Union(rim)
}

// copy brings p into the lessonMaker's Universe, cell by cell, with each state changed.
func (t *lessonMaker) copy(p *hashlife.Pattern, r rule.Rule, state func(hashlife.State) hashlife.State) (_ *hashlife.Pattern, err error) {
	if t.universe == nil {
		t.universe, err = hashlife.New(hashlife.Options{Memory: lessonMemory, Threads: 1})
	}
	if p.Population().Cmp(big.NewInt(mostCellsTaught)) > 0 || err != nil {
		return nil, cmp.Or(err, errors.New("too many cells for a lesson"))
	}
	builder := t.universe.NewBuilder(r)
	for run := range p.Runs() {
		run.State = state(run.State)
		if err := builder.Add(run); err != nil {
			return nil, err
		}
	}
	return builder.Pattern()
}

// Teacher returns what a picture needs for the lessons of s, or nil if it is not taught.
func (s Subject) Teacher() picture.Teacher {
	if !s.Taught {
		return nil
	}
	return new(lessonMaker)
}

// HasCounts reports whether lessons under a rule give numbers of neighbours. If the background flashes
// they do not, since the cells shown are not always the live ones. Nor do they at long range, where counts run to hundreds.
func HasCounts(r rule.Rule) bool { return !r.Alternates() && !r.IsLongRange() }
