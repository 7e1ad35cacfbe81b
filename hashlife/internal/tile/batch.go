package tile

import (
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/kernel"
)

// A Batch steps Smalls of one rule together. Their tiles share vectors, which
// those of one small pattern would leave half empty. It is for one goroutine.
type Batch struct {
	Program *kernel.Program
	tiles   []floating
	sorted  []floating
	jobs    []kernel.StripJob
	scratch kernel.Scratch
}

// floating is a tile of a Small.
type floating struct {
	field       *Small
	top, height int32
}

// Step advances each field by a Stride.
func (b *Batch) Step(fields ...*Small) { b.step(fields, b.Program, Stride) }

// StepOnce advances a field by one generation. After that it takes no more strides.
func (b *Batch) StepOnce(s *Small) {
	// What sleeps through a stride may still change in a generation.
	for strip, u := range s.used {
		for i := u.from; i < u.to; i += side {
			var rows kernel.TileRows
			for y := range min(side, u.to-i) {
				rows.Add(int(y), s.rows[0][i+y]|s.rows[1][i+y])
			}
			s.wake(int32(strip*stripRows)+i%stripRows, &rows)
		}
	}
	program := b.Program
	if s.age%2 != 0 {
		program = program.Shifted()
	}
	b.step([]*Small{s}, program, 1)
}

func (b *Batch) step(fields []*Small, program *kernel.Program, generations int) {
	b.tiles = b.tiles[:0]
	tallest := int32(program.StripHeight())
	for _, s := range fields {
		before := len(b.tiles)
		b.tiles = s.appendTiles(b.tiles, tallest)
		s.work += len(b.tiles) - before
	}
	var order byHeight
	for _, t := range b.tiles {
		order.count(int(t.height))
	}
	order.sum()
	sorted, jobs := slices.Grow(b.sorted[:0], len(b.tiles))[:len(b.tiles)], slices.Grow(b.jobs[:0], len(b.tiles))[:len(b.tiles)]
	b.sorted, b.jobs = sorted, jobs
	for _, t := range b.tiles {
		place := order.next(int(t.height))
		sorted[place] = t
		j, parity := &jobs[place], t.field.parity&1
		j.Rows, j.Out, j.Height = &t.field.rows[parity][t.top], &t.field.rows[parity^1][t.top], int(t.height)
	}
	program.StepStrips(&b.scratch, jobs, generations)
	for i, t := range sorted {
		if rows := &jobs[i].Changed; rows[1] != 0 {
			t.field.changes = append(t.field.changes, change{t.top, rows[1]})
			t.field.wake(t.top, rows)
		}
	}
	for _, s := range fields {
		s.parity, s.age = s.parity^1, s.age+int64(generations)
	}
}

// wake lists what is within reach of changes in the tile with a given top row.
func (s *Small) wake(top int32, changed *kernel.TileRows) {
	n := len(s.awake)
	awake := slices.Grow(s.awake, len(changed))[:n+len(changed)]
	for column, rows := range changed {
		from := top + int32(column-1)*stripRows
		awake[n] = stretch{from + int32(bits.TrailingZeros64(rows)) - Stride, from + int32(bits.Len64(rows)) + Stride}
		n += int(min(rows, 1)) // a branch here could not be predicted
	}
	s.awake = awake[:n]
}

// appendTiles covers what is awake with tiles, and forgets the last step.
func (s *Small) appendTiles(tiles []floating, tallest int32) []floating {
	const grain = kernel.TileGrain
	awake := s.awake
	if len(awake) > 32 {
		slices.SortFunc(awake, func(a, b stretch) int { return int(a.from - b.from) })
	}
	for i := 1; i < len(awake); i++ { // most often they are so few that the calls of a general sort would be its cost
		for j := i; j > 0 && awake[j].from < awake[j-1].from; j-- {
			awake[j], awake[j-1] = awake[j-1], awake[j]
		}
	}
	for i := 0; i < len(awake); {
		rows := awake[i]
		for i++; i < len(awake) && awake[i].from <= rows.to+Stride; i++ {
			rows.to = max(rows.to, awake[i].to)
		}
		strip, y := uint32(rows.from)/stripRows, int32(uint32(rows.from)%stripRows)
		if strip < 1 || strip >= strips-2 || y < side || y+rows.to-rows.from > stripRows-2*side {
			s.full = true
			break
		}
		s.use(rows)
		for top := rows.from; top < rows.to; top += tallest {
			tiles = append(tiles, floating{s, top, min((rows.to-top+grain-1)&^(grain-1), tallest)})
		}
	}
	s.awake, s.changes = s.awake[:0], s.changes[:0]
	return tiles
}
