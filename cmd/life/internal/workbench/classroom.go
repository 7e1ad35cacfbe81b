package workbench

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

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

// EnterClassroom rolls the board of a classroom.
func (b *Bench) EnterClassroom(c Classroom) {
	u, rate := b.Universe, b.SpawnRate
	b.changeWorld("Rolling a soup", func(ctx context.Context, _ World) (World, error) {
		return classroomWorld(ctx, u, c.Rule.WithGrid(classroomBoard), rate)
	}, func() {
		b.forcedRule = nil
		b.begin(0)
	})
}

// classroomWorld fills the board of r, or the usual one if the user has removed that.
func classroomWorld(ctx context.Context, u *hashlife.Universe, r rule.Rule, rate float64) (World, error) {
	side := func(board, usual int64) int64 { return min(cmp.Or(board, usual), widestDefaultSoup) }
	size := units.Size{Width: side(r.Grid().Width, classroomBoard.Width), Height: side(r.Grid().Height, classroomBoard.Height)}
	w, err := soupWorld(ctx, u, r, size, rate)
	w.about.Name, w.classroom = "Classroom", true
	return w, err
}

// lastingRule returns the rule for the next world to begin with.
func (b *Bench) lastingRule() rule.Rule {
	if b.World.classroom {
		return rule.Rule{}
	}
	return b.World.Rule()
}

// pauseInterval returns the generations between regular pauses, or nil if there are none.
func (c *Clock) pauseInterval() *big.Int {
	if c.pauseEvery == nil && c.bench.World.classroom {
		return big.NewInt(classroomPause)
	}
	return c.pauseEvery
}
