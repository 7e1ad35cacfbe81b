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

// Size returns the size of the next soup.
func (ss *Soups) Size() units.Size { return ss.fit(ss.size) }

// fit returns the size set, or else the board's, or else the view's, and never more than the board holds.
func (ss *Soups) fit(set units.Size) units.Size {
	side := func(set, board, room int64) int64 {
		if board > 0 {
			return min(cmp.Or(set, widestDefaultSoup), board)
		}
		return cmp.Or(set, max(room, 8))
	}
	board, room := ss.bench.Rules.lastingRule().Grid(), ss.bench.view.Room()
	return units.Size{Width: side(set.Width, board.Width, room.Width), Height: side(set.Height, board.Height, room.Height)}
}

// roll draws both species, so that conflict mode has colours to restart with.
func (ss *Soups) roll(r rule.Rule, s units.Size, classroom bool, then func()) {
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
	}, then)
}

// Roll makes a random soup the world.
func (ss *Soups) Roll() { ss.SetSize(ss.size) }

// SetSize rolls a soup of a size, and keeps the size if that works.
func (ss *Soups) SetSize(s units.Size) {
	ss.roll(ss.bench.Rules.lastingRule(), ss.fit(s), false, func() {
		ss.size = s
		ss.bench.begin(0)
	})
}

// SetRate rolls again if the world is a soup, and leaves any other alone.
func (ss *Soups) SetRate(rate float64) {
	ss.Rate = rate
	if ss.bench.World.soup {
		ss.reroll()
	}
	ss.bench.say(SpawnRateSet, "Spawn rate "+units.Percent(rate)+" for soups.")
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
	ss.rollClassroom(c.Rule.WithGrid(classroomBoard), func() {
		ss.bench.Rules.forced = nil
		ss.bench.begin(0)
	})
}

// rollClassroom fills the board of r, or the usual one if the user has removed that.
func (ss *Soups) rollClassroom(r rule.Rule, then func()) {
	side := func(board, usual int64) int64 { return min(cmp.Or(board, usual), widestDefaultSoup) }
	size := units.Size{Width: side(r.Grid().Width, classroomBoard.Width), Height: side(r.Grid().Height, classroomBoard.Height)}
	ss.roll(r, size, true, then)
}

// reroll replaces the world, which is a soup, by another of its kind.
func (ss *Soups) reroll() {
	if b := ss.bench; b.World.classroom {
		ss.rollClassroom(b.World.Rule(), b.Clock.release)
	} else {
		ss.roll(b.World.Rule(), ss.Size(), false, b.Clock.release)
	}
}
