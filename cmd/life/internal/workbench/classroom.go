package workbench

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Classroom is a random board with dead edges, which stops when it is stable and
// asks every hundred generations whether to go on. Its board and rule go when it does.
type Classroom struct {
	Choice
	Rule rule.Rule // without the board
}

const classroomPause = 100 // generations

var classroomBoard = rule.Grid{Topology: rule.Plane, Width: 100, Height: 50}

// Classrooms returns those that a start menu offers.
func Classrooms() []Classroom {
	vonNeumann, _ := rule.Rule{}.WithNeighbourhood(rule.VonNeumann)
	return []Classroom{
		{Choice{"k", "1", "Classroom board", "Moore: 8 neighbours", "", "A random 100x50 board. It asks every 100 generations, and stops when stable."}, rule.Rule{}},
		{Choice{"v", "2", "Classroom board", "von Neumann: 4", "", "The same board, but only the four cells that share a side are neighbours."}, vonNeumann},
		{Choice{"c", "3", "Two species", "in conflict", "", "The same board in two colours. A newborn takes that of most of its parents."}, immigration()},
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
