package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Soups rolls random worlds.
type Soups struct {
	Rate float64 // the share of cells that are alive

	bench *Bench
	size  units.Size // zero: fill the board or the view
}

const (
	defaultSpawnRate = 0.35
	// widestDefaultSoup bounds the side of a soup that fills a board unasked.
	widestDefaultSoup = 2000
)

// Size returns the size of the next soup of the world's own kind.
func (ss *Soups) Size() units.Size {
	return ss.fit(ss.size, ss.bench.World.Rule(), ss.bench.World.classroom)
}

// fit returns the size set, or else the board's, or else the classroom's or the view's, and never more than the board holds.
func (ss *Soups) fit(set units.Size, r rule.Rule, classroom bool) units.Size {
	side := func(set, board, room int64) int64 {
		if board > 0 {
			return min(cmp.Or(set, widestDefaultSoup), board)
		}
		return cmp.Or(set, max(room, 8))
	}
	board, room := r.Grid(), ss.bench.view.Room()
	if classroom {
		room = units.Size{Width: classroomBoard.Width, Height: classroomBoard.Height}
	}
	return units.Size{Width: side(set.Width, board.Width, room.Width), Height: side(set.Height, board.Height, room.Height)}
}

// roll draws both species, so that conflict mode has colours to restart with.
// It keeps the size that was set, if that works.
func (ss *Soups) roll(r rule.Rule, set units.Size, classroom bool, then func()) {
	s := ss.fit(set, r, classroom)
	u, options := ss.bench.Universe, hashlife.SoupOptions{Width: s.Width, Height: s.Height, Density: ss.Rate, Seed: rand.Text()}
	w := World{Credit: fmt.Sprintf("%v, %s", s, units.Percent(ss.Rate)), soup: true, randomSpecies: true, classroom: classroom}
	w.about.Name = "Random soup"
	if classroom {
		w.about.Name = "Classroom"
	}
	ss.bench.changeWorld("Rolling a soup", func(ctx context.Context, _ World) (World, error) {
		p, err := u.Soup(ctx, drawingRule(r), options)
		if err != nil {
			return World{}, err
		}
		return w.holding(ctx, p.Shift(hashlife.Pt(-s.Width/2, -s.Height/2)), r)
	}, func() {
		ss.size = set
		then()
	})
}

// Roll makes a random soup the world, which leaves any classroom.
func (ss *Soups) Roll() { ss.roll(ss.bench.Rules.lastingRule(), ss.size, false, ss.begin) }

// SetSize rolls a soup of a size, under the rule and on the board in use, in a classroom too.
func (ss *Soups) SetSize(s units.Size) {
	ss.roll(ss.bench.World.Rule(), s, ss.bench.World.classroom, ss.begin)
}

// reroll replaces the world, which is a soup, by another of its kind.
func (ss *Soups) reroll() {
	ss.roll(ss.bench.World.Rule(), ss.size, ss.bench.World.classroom, ss.bench.Clock.release)
}

func (ss *Soups) begin() { ss.bench.begin(0) }

// SetRate rolls again if the world is a soup, and leaves any other alone.
func (ss *Soups) SetRate(rate float64) {
	ss.Rate = rate
	if ss.bench.World.soup {
		ss.reroll()
	}
	ss.bench.say(spawnRateSet, "Spawn rate "+units.Percent(rate)+" for soups.")
}

// NudgeRate changes the spawn rate by so many twentieths.
func (ss *Soups) NudgeRate(notches int) {
	const perWhole = 20
	notch := math.Round(ss.Rate*perWhole) + float64(notches)
	ss.SetRate(max(1, min(notch, perWhole)) / perWhole)
}

// ParseRate reads a share of cells above 0 and up to 1, written 0.35 or 35%.
func ParseRate(text string) (float64, error) {
	rate, err := units.ParseShare(text)
	if err != nil || rate == 0 {
		return 0, fmt.Errorf("%q is not a share of the cells: give one above 0 and up to 1, such as 0.35 or 35%%", text)
	}
	return rate, nil
}

// EnterClassroom rolls the board of a classroom.
func (ss *Soups) EnterClassroom(c Classroom) {
	ss.roll(c.Rule.WithGrid(classroomBoard), units.Size{}, true, func() {
		ss.bench.Rules.forced = nil
		ss.begin()
	})
}
