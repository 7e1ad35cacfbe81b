package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math"
	"math/big"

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
	ss.roll(c.Rule.WithGrid(classroomBoard), units.Size{}, true, func() {
		ss.bench.Rules.forced = nil
		ss.begin()
	})
}

// A Classroom is a random board with dead edges, which stops when it is stable and
// asks every hundred generations whether to go on. Its board and rule go when it does.
type Classroom struct {
	Key, Title, Detail, About string

	Rule rule.Rule // without the board
}

const classroomPause = 100 // generations

var classroomBoard = rule.Grid{Topology: rule.Plane, Width: 100, Height: 50}

// Classrooms returns those that a start menu offers.
func Classrooms() []Classroom {
	vonNeumann, _ := rule.Rule{}.WithNeighbourhood(rule.VonNeumann)
	return []Classroom{
		{"k", "Classroom board", "Moore: 8 neighbours", "A random 100x50 board. It asks every 100 generations, and stops when stable.", rule.Rule{}},
		{"v", "Classroom board", "von Neumann: 4", "The same board, but only the four cells that share a side are neighbours.", vonNeumann},
		{"c", "Two species", "in conflict", "The same board in two colours. A newborn takes that of most of its parents.", immigration()},
	}
}

// Sample returns a board of the kind a few generations on, in a small Universe of its own, which need wait for no step.
func (c Classroom) Sample(ctx context.Context) (*hashlife.Pattern, error) {
	u, err := hashlife.New(hashlife.Options{Memory: 2 << 20, Threads: 1})
	if err != nil {
		return nil, err
	}
	p, err := u.Soup(ctx, c.Rule.WithGrid(classroomBoard), hashlife.SoupOptions{Density: defaultSpawnRate, Seed: c.Key})
	if err != nil {
		return nil, err
	}
	return p.Advance(ctx, big.NewInt(4))
}

// pauseInterval returns the generations between regular pauses, or nil if there are none.
func (c *Clock) pauseInterval() *big.Int {
	if c.pauseEvery == nil && c.bench.World.classroom {
		return big.NewInt(classroomPause)
	}
	return c.pauseEvery
}
