package objects

import (
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

const (
	biBlock      = "OO.OO OO.OO"
	trafficLight = "..OOO.. ....... O.....O O.....O O.....O ....... ..OOO.."
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// draw reads a picture whose rows are separated by white space.
func draw(picture string) (cells []geom.Cell) {
	for y, row := range strings.Fields(picture) {
		for x, c := range row {
			if c == 'O' {
				cells = append(cells, geom.Cell{X: int64(x), Y: int64(y)})
			}
		}
	}
	return cells
}

func worldOf(cells []geom.Cell) naive.World {
	w := naive.World{}
	for _, c := range cells {
		w[naive.Cell{X: c.X, Y: c.Y}] = 1
	}
	return w
}

func cellsOf(w naive.World) (cells []geom.Cell) {
	for c := range w {
		cells = append(cells, geom.Cell{X: c.X, Y: c.Y})
	}
	slices.SortFunc(cells, geom.ReadingOrder)
	return cells
}

func sizes(groups [][]geom.Cell) (all []int) {
	for _, group := range groups {
		all = append(all, len(group))
	}
	return all
}

func TestClustersShareNoNeighbour(t *testing.T) {
	for _, test := range []struct {
		rule, picture string
		want          []int
	}{
		{"B3/S23", "O.O..OO", []int{2, 2}},
		{"B3/S23", "O.... ..... ..O.. ..... ..... ....O", []int{2, 1}},
		{"B3/S23:T0,4", "O O....O", []int{2, 1}},
		{"B3/S23", "", nil},
	} {
		c, cells := Clusterer{Surface: NewSurface(must(rule.Parse(test.rule)).Grid())}, draw(test.picture)
		if got := sizes(must(c.Clusters(cells, cells, geom.Cell{}))); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.picture, got, test.want)
		}
	}
}

func TestSplitKnownClusters(t *testing.T) {
	s := NewSplitter(rule.Rule{})
	for picture, want := range map[string][]int{
		biBlock:                    {4, 4},
		trafficLight:               {3, 3, 3, 3},
		"OO.. O... ...O ..OO":      {6},
		"..OO ..OO .... OOOO O..O": {10},
	} {
		if got := sizes(s.Split(draw(picture), 2, false)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", picture, got, want)
		}
	}
}

// On every grid and under every kind of rule, the objects of a cycle, each run
// alone, must add up to the whole in every phase.
func TestObjectsRunAloneAsTheyDoTogether(t *testing.T) {
	random, divided := rand.New(rand.NewPCG(7, 1)), 0
	for _, ruleText := range []string{"B3/S23", "B3/S12345", "B2/S34H", "B3/S013V", "B2-a/S12", "B013468/S02"} {
		for _, grid := range naive.Grids(random, 8, 12) {
			r := must(rule.Parse(ruleText)).WithGrid(grid)
			left, top := grid.Corner()
			const age, period = 61, 12
			w := naive.Soup(random, r, naive.Cell{X: left, Y: top}, grid.Width, grid.Height).Advance(r, 0, age)
			if !maps.Equal(w, w.Advance(r, age, period)) {
				continue
			}
			parts := NewSplitter(r).Split(cellsOf(w), period, true)
			for n := range 4 {
				sum := naive.World{}
				for _, part := range parts {
					maps.Copy(sum, worldOf(part).Advance(r, age, n))
				}
				if diff := sum.Diff(w.Advance(r, age, n)); diff != "" {
					t.Errorf("%v, %d generations on: %s", r, n, diff)
				}
			}
			divided += min(1, len(parts)/2)
		}
	}
	if divided < 10 {
		t.Errorf("only %d soups left several objects", divided)
	}
}

func TestIndependentParts(t *testing.T) {
	s := NewSplitter(rule.Rule{})
	for picture, want := range map[string][]int{
		biBlock:          {4, 4},
		"O. .O":          {2}, // which touch, though both die
		"O.O":            {1, 1},
		"O.O ... .O.":    {3}, // which give birth together
		"OO.. O..O ..OO": {6}, // each half of which would give birth alone
	} {
		if got := sizes(s.Independent(draw(picture), false)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", picture, got, want)
		}
	}
}

func TestPatchAgreesWithNaiveStepping(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2))
	for _, r := range naive.Rules(random) {
		if r.States() > 2 {
			continue
		}
		w := naive.Soup(random, r, naive.Cell{X: -3, Y: 5}, 20, 6)
		patch, all, age := NewPatch(r, kernel.Compile(kernel.Portable, r, false)), maps.Clone(w), 0
		patch.Load(geom.Box{X: -3, Y: 5, Width: 20, Height: 6}, 60, slices.Values(cellsOf(w)))
		_, ran := patch.Run(12, false, func(bool) bool {
			w, age = w.Advance(r, age, 1), age+1
			maps.Copy(all, w)
			return true
		})
		if !slices.Equal(slices.Collect(patch.Cells()), cellsOf(w)) || !slices.Equal(slices.Collect(patch.Envelope()), cellsOf(all)) || !ran || age == 0 {
			t.Errorf("%v: the patch has other cells", r)
		}
	}
}

func TestAShipEscapesAPatchOnEverySide(t *testing.T) {
	program := kernel.Compile(kernel.Portable, rule.Rule{}, false)
	for o := range geom.Orientations {
		patch, ship := NewPatch(rule.Rule{}, program), draw(".O..O O.... O...O OOOO.")
		for i, c := range ship {
			ship[i] = o.Cell(c)
		}
		patch.Load(geom.Box{X: -5, Y: -5, Width: 11, Height: 11}, 9, slices.Values(ship))
		if _, ran := patch.Run(100, false, func(bool) bool { return true }); ran {
			t.Errorf("orientation %d stayed inside", o)
		}
	}
}

func TestCheckEndsTheWork(t *testing.T) {
	full, cells := errors.New("full"), draw(biBlock)
	s := NewSplitter(rule.Rule{})
	s.Check = func(int64) error { return full }
	parts := s.Split(cells, 1, false)
	_, clusterErr := (&Clusterer{Check: s.Check}).Clusters(cells, cells, geom.Cell{})
	if parts != nil || clusterErr != full {
		t.Errorf("got %v and %v", parts, clusterErr)
	}
}

func TestSpellAndRead(t *testing.T) {
	s := NewSpeller(rule.Rule{})
	for want, picture := range map[string]string{"33": "OO OO", "178c": "OO.. O.O. ..O. ..OO", "33zcc": "OO.....OO OO.....OO"} {
		s.Consider(draw(picture))
		if got := string(s.Text()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	var got []geom.Cell
	for cell, err := range Read("1w2z0x3") {
		got = append(got, must(cell, err))
	}
	if want := draw("O ...O . . . ....O ....O"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// census returns a function that takes a traffic light apart and spells the pieces.
func census() func() {
	clusterer, splitter, speller := &Clusterer{}, NewSplitter(rule.Rule{}), NewSpeller(rule.Rule{})
	cells := draw(trafficLight)
	room := append(cellsOf(worldOf(cells).Advance(rule.Rule{}, 0, 1)), cells...)
	return func() {
		for _, cluster := range must(clusterer.Clusters(cells, room, geom.Cell{})) {
			for _, object := range splitter.Split(cluster, 2, false) {
				speller.Consider(object)
				speller.Text()
			}
		}
	}
}

func TestBuffersAreReused(t *testing.T) {
	if n := testing.AllocsPerRun(20, census()); n > 0 {
		t.Errorf("%v allocations for each census", n)
	}
}

func BenchmarkTrafficLight(b *testing.B) {
	b.ReportAllocs()
	for run := census(); b.Loop(); {
		run()
	}
}

func TestGroupsAreTheClustersOfCellsThatAreTheirOwnRoom(t *testing.T) {
	random, grouper := rand.New(rand.NewPCG(3, 9)), &Grouper{}
	for range 300 {
		var cells []geom.Cell
		for i, odds := int64(0), 4+random.IntN(20); i < 900; i++ {
			if random.IntN(odds) == 0 {
				cells = append(cells, geom.Cell{X: i%30 - 11, Y: i/30 - 7})
			}
		}
		if got, want := grouper.Groups(cells), must(new(Clusterer).Clusters(cells, cells, geom.Cell{})); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

// Gliders join the gun that sent them to the eater that takes them, however long the way is.
func TestSplitTakesFewPeriodsForALongStream(t *testing.T) {
	const gliders, period = 40, 30
	gun := draw(`........................O ......................O.O ............OO......OO............OO ...........O...O....OO............OO
		OO........O.....O...OO OO........O...O.OO....O.O ..........O.....O.......O ...........O...O ............OO`)
	eater := geom.AppendMoved(nil, draw("OO O.O ..O ..OO"), geom.Cell{X: 14 + 15*gliders/2, Y: 15 * gliders / 2})
	w := worldOf(append(gun, eater...)).Advance(rule.Rule{}, 0, (gliders+2)*period)
	if diff := w.Diff(w.Advance(rule.Rule{}, 0, period)); diff != "" {
		t.Fatal(diff)
	}
	s, checks := NewSplitter(rule.Rule{}), 0 // about one a generation
	s.Check = func(int64) error { checks++; return nil }
	if parts := s.Split(cellsOf(w), period, false); len(parts) != 1 || checks > gliders*period/4 {
		t.Errorf("got %v after %d checks", sizes(parts), checks)
	}
}
