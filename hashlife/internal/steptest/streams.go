package steptest

import (
	"maps"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// A Heading is how far a spaceship of B3/S23 flies in four generations.
type Heading struct{ X, Y int64 }

// Headings has one of each two opposite ways to fly.
var Headings = []Heading{{1, 1}, {-1, 1}, {0, 2}, {-2, 0}}

// Reversed returns the opposite heading.
func (h Heading) Reversed() Heading { return Heading{-h.X, -h.Y} }

// Place returns the cell so many steps along h from the origin, and so many lanes aside.
func (h Heading) Place(steps, lanes int64) naive.Cell {
	if h.Y == 0 {
		return naive.Cell{X: steps * h.X, Y: lanes}
	}
	return naive.Cell{X: steps*h.X + lanes, Y: steps * h.Y}
}

// Ships returns all spaceships that fly by h, in each phase and mirror image, within five cells of the origin.
func (h Heading) Ships() []naive.World { return fleet()[h] }

var fleet = sync.OnceValue(func() map[Heading][]naive.World {
	fleet := map[Heading][]naive.World{}
	for _, picture := range []string{
		".o. ..o ooo",
		"o..o. ....o o...o .oooo",
		"..o... o...o. .....o o....o .ooooo",
		"..oo... o....o. ......o o.....o .oooooo",
	} {
		for turn := range 8 {
			ship, h := naive.World{}, Heading{1, 1}
			rows := strings.Fields(picture)
			if len(rows) > 3 {
				h = Heading{2, 0}
			}
			for y, row := range rows {
				for x, c := range row {
					if c == 'o' {
						ship[turned(naive.Cell{X: int64(x - len(row)/2), Y: int64(y - len(rows)/2)}, turn)] = 1
					}
				}
			}
			h = Heading(turned(naive.Cell(h), turn))
			for phase := range 4 {
				fleet[h] = append(fleet[h], ship.Advance(rule.Rule{}, 0, phase))
			}
		}
	}
	return fleet
})

func turned(c naive.Cell, turn int) naive.Cell {
	c.X, c.Y = c.X*int64(1-turn&1*2), c.Y*int64(1-turn&2)
	if turn&4 != 0 {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

// Put adds cells to w, moved.
func Put(w, cells naive.World, by naive.Cell) {
	for c, state := range cells {
		w[naive.Cell{X: c.X + by.X, Y: c.Y + by.Y}] = state
	}
}

// Streams returns two rows of so many ships, at irregular distances, that fly
// opposite ways and are so many lanes apart. The second starts lead steps along the first.
func Streams(random *rand.Rand, h Heading, ships int, lanes, lead int64) naive.World {
	row := func(ways Heading, steps, lanes int64) naive.World {
		w := naive.World{}
		for range ships {
			Put(w, ways.Ships()[random.IntN(len(ways.Ships()))], h.Place(steps, lanes))
			steps += 12 + random.Int64N(40)
		}
		return w
	}
	w := row(h, 0, 0)
	maps.Copy(w, row(h.Reversed(), lead, lanes))
	return w
}
