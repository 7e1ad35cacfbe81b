package ash

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

// mostCellSteps bounds the cells of all the phases that are looked at for one shape.
const mostCellSteps = 1 << 16

// An Object is a still life, oscillator or spaceship in one of its phases.
type Object struct {
	Apgcode     string
	Shift       geom.Cell // in a period
	populations []int     // from this phase on
}

// Period returns the least period.
func (o *Object) Period() int64 { return int64(len(o.populations)) }

// A shape is what some cells do when left alone. Places are relative to the first cell.
type shape struct {
	cells   []geom.Cell // in reading order
	watched int         // generations
	period  int64       // 0 if they did not repeat meanwhile
	shift   geom.Cell
	// room is every cell that is ever alive, and box holds them. Those of a ship are seen
	// moving with it: after t generations, from shift*t/period rounded down.
	room    []geom.Cell
	box     geom.Box
	objects []Object // nil if they cannot be told apart in the same way in every phase
}

func (s *shape) moves() bool { return s.shift != geom.Cell{} }

func (s *shape) bytes() (n int) {
	for _, o := range s.objects {
		n += 64 + len(o.Apgcode) + 8*len(o.populations)
	}
	return n + 256 + 16*(cap(s.cells)+cap(s.room))
}

// A shapeCache works out shapes under one rule, and remembers them until they are too many.
type shapeCache struct {
	flashes          bool
	splitter         *objects.Splitter
	speller          *objects.Speller
	shapes           map[uint64]*shape // by hash
	bytes, mostBytes int

	patch  *objects.Patch
	cells  []geom.Cell
	phases [][]geom.Cell // in cells
}

func newShapeCache(r rule.Rule, program *kernel.Program, mostBytes int) *shapeCache {
	return &shapeCache{flashes: r.Alternates(), splitter: objects.NewSplitter(r), speller: objects.NewSpeller(r),
		shapes: map[uint64]*shape{}, mostBytes: mostBytes, patch: objects.NewPatch(r, program)}
}

func hashOf(cells []geom.Cell) (hash uint64) {
	for _, c := range cells {
		c = c.Sub(cells[0])
		hash = (hash + uint64(c.X<<20+c.Y) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (cache *shapeCache) remembered(cells []geom.Cell) *shape {
	if s := cache.shapes[hashOf(cells)]; s != nil && translates(s.cells, cells) {
		return s
	}
	return nil
}

// shapeOf returns the shape of cells in reading order, watched for at least so many generations.
func (cache *shapeCache) shapeOf(cells []geom.Cell, generations int) *shape {
	s := cache.remembered(cells)
	if s != nil && (s.period != 0 || s.watched >= generations) {
		return s
	}
	s = cache.examine(cells, generations)
	cache.shapes[hashOf(cells)], cache.bytes = s, cache.bytes+s.bytes()
	if cache.bytes > cache.mostBytes { // the common ones are soon worked out again
		clear(cache.shapes)
		cache.bytes = 0
	}
	return s
}

// translates reports whether b is a moved, both being in reading order.
func translates(a, b []geom.Cell) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if b[i].Sub(a[i]) != b[0].Sub(a[0]) {
			return false
		}
	}
	return true
}

func (cache *shapeCache) examine(cells []geom.Cell, generations int) *shape {
	s := &shape{cells: geom.AppendMoved(nil, cells, geom.Cell{}.Sub(cells[0])), watched: generations}
	phases, shift := cache.cycle(s.cells, generations)
	s.period, s.shift, s.box = int64(len(phases)), shift, geom.Around(s.cells)
	if s.period == 0 {
		return s
	}
	for t, phase := range phases {
		s.room = geom.AppendMoved(s.room, phase, geom.Cell{}.Sub(s.travel(int64(t))))
	}
	slices.SortFunc(s.room, geom.ReadingOrder)
	s.room = slices.Clone(slices.Compact(s.room))
	s.box = geom.Around(s.room)
	parts := cache.splitter.Split(s.cells, s.period, false)
	if cache.splitter.Chose && s.period > 1 {
		return s
	}
	if len(parts) == 1 {
		s.objects = []Object{cache.object(phases, shift)}
		return s
	}
	for _, part := range parts {
		known := cache.remembered(part)
		if known != nil && len(known.objects) == 1 {
			s.objects = append(s.objects, known.objects[0])
		} else if phases, shift := cache.cycle(part, longestPeriod); phases != nil {
			s.objects = append(s.objects, cache.object(phases, shift))
		} else {
			s.objects = nil
			break
		}
	}
	return s
}

// travel returns how far a shape's room has moved after t generations, which may be negative.
func (s *shape) travel(t int64) geom.Cell {
	return geom.Cell{X: floorDiv(s.shift.X*t, s.period), Y: floorDiv(s.shift.Y*t, s.period)}
}

func floorDiv(a, b int64) int64 { return (a - mod(a, b)) / b }
func mod(a, b int64) int64      { return (a%b + b) % b }

// cycle returns the phases of cells in reading order, and their shift in a period, or nil if
// they do not repeat within so many generations. The phases are valid until the next call.
func (cache *shapeCache) cycle(cells []geom.Cell, generations int) ([][]geom.Cell, geom.Cell) {
	cache.cells, cache.phases = cache.cells[:0], append(cache.phases[:0], cells)
	if !cache.patch.Load(geom.Around(cells), int64(len(cells)), slices.Values(cells)) {
		return nil, geom.Cell{}
	}
	var now []geom.Cell
	back := false
	_, ran := cache.patch.Run(int64(generations), false, func(holes bool) bool {
		before, t := len(cache.cells), len(cache.phases)
		cache.cells = slices.AppendSeq(cache.cells, cache.patch.Cells())
		now = cache.cells[before:]
		back = !holes && translates(cells, now)
		if back || t > 2 && slices.Equal(now, cache.phases[t-2]) { // the latter has settled as something else
			return false
		}
		cache.phases = append(cache.phases, now)
		return len(cache.cells) <= mostCellSteps
	})
	if !ran || !back {
		return nil, geom.Cell{}
	}
	return cache.phases, now[0].Sub(cells[0])
}

func (cache *shapeCache) object(phases [][]geom.Cell, shift geom.Cell) Object {
	o := Object{Shift: shift, populations: make([]int, len(phases))}
	for t, phase := range phases {
		o.populations[t] = len(phase)
		if !cache.flashes || t%2 == 0 {
			cache.speller.Consider(phase)
		}
	}
	o.Apgcode = objects.Apgcode(cache.speller.Text(), len(phases), len(phases[0]), shift != geom.Cell{})
	return o
}
