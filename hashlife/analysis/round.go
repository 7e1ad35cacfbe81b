package analysis

import "math/big"

// A round takes stride single steps and then count strides, and so sees any
// period up to their product in little more than its square root of steps.
type round struct{ stride, count int64 }

func firstRound() round { return round{12, 16} }

// overdueRound is the first that few methuselahs live to see.
func overdueRound() round { return round{240, 256} }

// pieceRound sees the period of nearly any single oscillator.
func pieceRound() round { return round{60, 64} }

func (r round) span() int64   { return r.stride * r.count }
func (r round) longest() bool { return r.span() >= 1<<27 }

// next returns a round about twice as long. Strides have many small factors, so
// that the populations sampled repeat soon whatever oscillators are about.
func (r round) next() round {
	switch {
	case r.longest():
	case r.count < 2*r.stride:
		r.count *= 2
	case r.stride == 24:
		r.stride = 60
	case r.stride == 240:
		r.stride = 840
	default:
		r.stride *= 2
	}
	return r
}

// A sighting is what a round saw: a cycle, or else where it ended and the
// population after each stride.
type sighting struct {
	cycle       *cycle
	last        pattern
	populations []*big.Int
}

// A mark is the same for any two generations of which one repeats the other.
type mark struct {
	fingerprint uint64
	position    vec
	odd         bool
}

func markOf(p pattern) mark {
	return mark{p.Fingerprint(), pinned(p, bounds(p)), oddStep(p)}
}

// watch runs a round from first. A pattern that has been swelling is not in a
// cycle, and then only its population is watched, which costs half as much.
func (s *search) watch(first pattern, r round, swelling bool) sighting {
	steps := map[mark][]int64{}
	seen := sighting{last: first}
	repeated := func() bool {
		m := markOf(seen.last)
		seen.cycle = s.findRepeat(first, steps[m], seen.last)
		if step := sub(seen.last.Generation(), first.Generation()).Int64(); step < r.stride {
			steps[m] = append(steps[m], step)
		}
		return seen.cycle != nil
	}
	for n := int64(0); !swelling && n < r.stride && s.ok(); n++ {
		if repeated() {
			return seen
		}
		seen.last = s.advance(seen.last, 1)
	}
	for n := int64(0); n < r.count && s.ok(); n++ {
		if !swelling && repeated() {
			return seen
		}
		s.reached(seen.last)
		seen.last = s.advance(seen.last, r.stride)
		seen.populations = append(seen.populations, seen.last.Population())
	}
	return seen
}

// findRepeat returns the cycle of p, if p repeats first after one of the given steps.
func (c *calc) findRepeat(first pattern, steps []int64, p pattern) *cycle {
	for _, step := range steps {
		earlier := c.advance(first, step)
		if m, same := recurrence(earlier, p); same {
			y := c.acrossSeams(c.shortest(earlier, m))
			return &y
		}
	}
	return nil
}
