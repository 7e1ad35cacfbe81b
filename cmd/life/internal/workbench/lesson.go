package workbench

import (
	"cmp"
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
	r := p.Rule()
	now, live, err := t.copy(p, w.Corner.Box(hashlife.Pt(int64(w.Width), int64(w.Height))))
	if err != nil {
		return nil, err
	}
	next, err := now.WithGeneration(p.Generation()).Step(1) // the work is bounded by the window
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
	for bit, text := range countingRules {
		counting, _ := rule.Parse(text)
		counting, _ = counting.WithNeighbourhood(r.Neighbourhood())
		counted, err := live.WithRule(counting.WithGrid(r.Grid())).Step(1)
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
	board := BoardAlong(g, box)
	rim, err := p.Crop(board)
	if err == nil {
		rim, err = rim.Erase(board.Grow(-reach))
	}
	if err != nil {
		return nil, err
	}
	return near.Union(rim)
}

// copy brings the cells that decide a box into the lessonMaker's Universe: as they are and,
// if neighbours are to be counted, just the live ones.
func (t *lessonMaker) copy(p *hashlife.Pattern, box hashlife.Rect) (now, live *hashlife.Pattern, err error) {
	near, err := deciding(p, box)
	if err == nil && t.universe == nil {
		t.universe, err = hashlife.New(hashlife.Options{Memory: lessonMemory, Threads: 1})
	}
	if err != nil || near.Population().Cmp(big.NewInt(mostCellsTaught)) > 0 {
		return nil, nil, cmp.Or(err, errors.New("too many cells for a lesson"))
	}
	r := p.Rule()
	all, counted := t.universe.NewBuilder(r), t.universe.NewBuilder(rule.Rule{})
	for run := range near.Runs() {
		err = all.Add(run)
		if err == nil && HasCounts(r) && counts(r, run.State) {
			run.State = hashlife.Alive
			err = counted.Add(run)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	now, err = all.Pattern()
	live, liveErr := counted.Pattern()
	return now, live, cmp.Or(err, liveErr)
}

// HasCounts reports whether lessons under a rule give numbers of neighbours. If the background flashes
// they do not, since the cells shown are not always the live ones. Nor do they at long range, where counts run to hundreds.
func HasCounts(r rule.Rule) bool { return !r.Alternates() && !r.IsLongRange() }
