package streamlife

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/steptest"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
)

// host runs work as a pass of its own.
func (b bench) host(level geom.Level, work func(worker)) {
	b.Helper()
	p := &pass{Engine: b.Engine}
	if _, err := b.hashlife.Run(b.Context(), p, world.Law{}, level, big.NewInt(1), func(h step.Worker) {
		worker{p, h}.prepare(big.NewInt(1))
		work(worker{p, h})
	}); err != nil {
		b.Fatal(err)
	}
}

// square interns the cells of a square. The tests' budget is too large for the collector to run.
func (w worker) square(cells naive.World, corner naive.Cell, level geom.Level) store.ID {
	inside, id := naive.World{}, []store.ID{store.Empty}
	var leaf store.Leaf
	for c := range cells {
		if x, y := uint64(c.X-corner.X), uint64(c.Y-corner.Y); (x|y)>>level == 0 {
			inside[c] = 1
			leaf[y%store.LeafSide] |= 1 << (x % store.LeafSide)
		}
	}
	if level == store.LeafLevel {
		w.Fail(w.Writer().Leaves([]store.Leaf{leaf}, id))
	} else if len(inside) > 0 {
		var quarters [4]store.ID
		for i := range int64(4) {
			quarters[i] = w.square(inside, naive.Cell{X: corner.X + i%2<<(level-1), Y: corner.Y + i/2<<(level-1)}, level-1)
		}
		w.Fail(w.Writer().Nodes([]store.Quad{quadOf(quarters[:])}, id))
	}
	return id[0]
}

// separable says what the stepper makes of two halves, cut to a square at the origin.
func (b bench) separable(forth, back naive.World, level geom.Level) (separable bool) {
	b.host(level, func(w worker) {
		first := w.store.Children(w.square(forth, naive.Cell{}, level)).Quarters()
		second := w.store.Children(w.square(back, naive.Cell{}, level)).Quarters()
		var pairs [4]store.ID
		w.pairUp(first[:], second[:], pairs[:])
		apart := make([]store.Quad, 1)
		w.keepSeparable(level, []store.Quad{quadOf(pairs[:])}, apart)
		separable = !apart[0].Empty()
	})
	return separable
}

// meet reports whether two halves change each other, within so many generations, in
// any cell that a square at the origin decides.
func meet(forth, back naive.World, level geom.Level, generations int64) bool {
	both := union(forth, back)
	for rim := int64(1); rim <= generations; rim++ {
		for _, cells := range []*naive.World{&forth, &back, &both} {
			*cells = decided(cells.Advance(life, 0, 1), level, rim)
		}
		if !maps.Equal(union(forth, back), both) {
			return true
		}
	}
	return false
}

// decided returns the cells inside a rim of a square at the origin.
func decided(cells naive.World, level geom.Level, rim int64) naive.World {
	cells = maps.Clone(cells)
	maps.DeleteFunc(cells, func(c naive.Cell, _ uint8) bool { return min(c.X, c.Y) < rim || max(c.X, c.Y) >= 1<<level-rim })
	return cells
}

func union(a, b naive.World) naive.World {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

func at(cells naive.World, places ...naive.Cell) naive.World {
	for _, place := range places {
		moved := naive.World{}
		steptest.Put(moved, cells, place)
		cells = moved
	}
	return cells
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// collide reports whether two ships that are close change each other.
func (b bench) collide(forth, back naive.World) bool {
	later := func(cells naive.World) tree.Tree { return b.jump(b.hashlife, b.world(cells), 64).Cells }
	apart, err := later(forth).Combine(b.Context(), tree.Union, later(back))
	return err != nil || !apart.Equal(later(union(forth, back)))
}

func TestShipsAreSeparatedOnlyIfTheyPass(t *testing.T) {
	b, random := newBench(t, 1<<30, 1), rand.New(rand.NewPCG(1, 1))
	for _, h := range steptest.Headings {
		for lanes := int64(-15); lanes <= 15; lanes++ {
			for range steptest.Size(24, 2) {
				// Anywhere about the middle, where squares of all sizes have their corners.
				level := geom.Level(7 + random.IntN(3))
				middle := naive.Cell{X: 1<<level/2 - 20 + random.Int64N(40), Y: 1<<level/2 - 20 + random.Int64N(40)}
				forth := at(pick(random, h.Ships()), middle, h.Place(-3-random.Int64N(3), 0))
				back := at(pick(random, h.Reversed().Ships()), middle, h.Place(3, lanes))
				separable := b.separable(forth, back, level)
				if separable && b.collide(forth, back) || !separable && max(lanes, -lanes) > 13 {
					t.Fatalf("heading %v, %d lanes apart: separable is %v for %v and %v", h, lanes, separable, forth, back)
				}
			}
		}
	}
}

// Cells in the rim need not drift, and may die without ever showing inside it. They can still hit a ship.
func TestDebrisInTheRimCounts(t *testing.T) {
	b, random := newBench(t, 1<<30, 1), rand.New(rand.NewPCG(2, 2))
	separated := 0
	for range steptest.Size(6000, 600) {
		h, level := pick(random, steptest.Headings), geom.Level(6+random.IntN(2))
		var halves [2]naive.World
		along, far := 12+random.Int64N(1<<level-24), random.IntN(2) == 0
		across := random.IntN(2) == 0
		place := func(along, depth int64) naive.Cell {
			if far {
				depth = 1<<level - 1 - depth
			}
			if across {
				return naive.Cell{X: depth, Y: along}
			}
			return naive.Cell{X: along, Y: depth}
		}
		for i, way := range []steptest.Heading{h, h.Reversed()} {
			if halves[i] = (naive.World{}); random.IntN(2) == 0 {
				halves[i] = at(pick(random, way.Ships()), place(along-8+random.Int64N(17), random.Int64N(10)))
			} else {
				for offset, n := random.Int64N(13)-6, random.IntN(7); n >= 0; n-- {
					halves[i][place(along+offset+random.Int64N(3), random.Int64N(5))] = 1
				}
			}
			halves[i] = decided(halves[i], level, 0)
		}
		if len(halves[0]) == 0 || len(halves[1]) == 0 || !b.separable(halves[0], halves[1], level) {
			continue
		}
		if separated++; meet(halves[0], halves[1], level, 2*period) {
			t.Fatalf("at level %d, %v was separated from %v", level, halves[0], halves[1])
		}
	}
	if separated < steptest.Size(500, 40) {
		t.Errorf("only %d were separated", separated)
	}
}

// lanesByDefinition works out the lanes of what flies back in a square at the origin, without its parts.
func lanesByDefinition(cells naive.World, level geom.Level) (lanes store.Leaf) {
	phases := []naive.World{decided(cells, level, 0)}
	for t := range int64(period) {
		phases = append(phases, decided(phases[t].Advance(life, 0, 1), level, t+1))
	}
	for i, a := range axes {
		if moved := at(phases[0], naive.Cell{X: int64(-a.dx), Y: int64(-a.dy)}); !maps.Equal(decided(moved, level, period), phases[period]) {
			*setOf(&lanes, i) = *setOf(&allLanes, i)
		}
		for _, phase := range phases[:period] {
			for c := range phase {
				setOf(&lanes, i).add(a.ux*int(c.X) + a.uy*int(c.Y))
			}
		}
	}
	return lanes
}

func TestLanesAreAsDefinedAtEverySize(t *testing.T) {
	b, random := newBench(t, 1<<30, 1), rand.New(rand.NewPCG(3, 3))
	for range steptest.Size(1500, 150) {
		h, level, cells := pick(random, steptest.Headings).Reversed(), geom.Level(6+random.IntN(8)), naive.World{}
		anywhere := func() int64 { return random.Int64N(1 << level) }
		onEdge := func() int64 { return random.Int64N(5)<<(level-2) - 7 + random.Int64N(14) } // of the square or its parts
		for range 2 {
			steptest.Put(cells, pick(random, h.Ships()), naive.Cell{X: pick(random, []int64{anywhere(), onEdge()}), Y: pick(random, []int64{anywhere(), onEdge()})})
		}
		steptest.Put(cells, naive.Soup(random, life, naive.Cell{}, random.Int64N(3), 3), naive.Cell{X: onEdge(), Y: onEdge()})
		b.host(level, func(w worker) {
			id := []store.ID{store.Empty}
			w.Solve(level, backLanes, []store.Quad{w.store.Children(w.square(cells, naive.Cell{}, level))}, id)
			if got, want := *w.store.Leaf(id[0]), lanesByDefinition(cells, level); got != want {
				t.Errorf("level %d, %v: the lanes are %x, want %x", level, cells, got, want)
			}
		})
	}
}

func TestOnlyOpposingShipsLookCrossed(t *testing.T) {
	const level = 8
	b, random := newBench(t, 1<<30, 1), rand.New(rand.NewPCG(4, 4))
	block := naive.World{{X: 9, Y: 9}: 1, {X: 9, Y: 10}: 1, {X: 10, Y: 9}: 1, {X: 10, Y: 10}: 1}
	for i, h := range steptest.Headings {
		ship := at(pick(random, h.Ships()), naive.Cell{X: 30, Y: 30})
		with := func(way steptest.Heading) naive.World {
			return union(ship, at(pick(random, way.Ships()), naive.Cell{X: 160, Y: 90}))
		}
		b.host(level, func(w worker) {
			crossed := func(cells naive.World) bool {
				return looksCrossed(w.store, level, w.store.Children(w.square(cells, naive.Cell{}, level)))
			}
			if !crossed(with(h.Reversed())) || crossed(with(h)) || crossed(with(steptest.Headings[i^1])) || crossed(union(with(h.Reversed()), block)) {
				t.Errorf("heading %v is misjudged", h)
			}
		})
	}
}
