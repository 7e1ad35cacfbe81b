package analysis

import "math/big"

// A round takes stride single steps and then count strides, and so sees any
// period up to their product in little more than its square root of steps.
type round struct{ stride, count int64 }

func firstRound() round { return round{12, 16} }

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

func (s *search) watch(first pattern, r round) sighting {
	steps := map[mark][]int64{}
	var seen sighting
	p := first
	for n := int64(0); n < r.stride+r.count && s.ok(); n++ {
		m := markOf(p)
		for _, step := range steps[m] {
			earlier := s.advance(first, step)
			if found, same := recurrence(earlier, p); same {
				y := s.acrossSeams(s.shortest(earlier, found))
				return sighting{cycle: &y}
			}
		}
		if n < r.stride {
			steps[m] = append(steps[m], n)
			p = s.advance(p, 1)
			continue
		}
		s.reached(p)
		p = s.advance(p, r.stride)
		seen.populations = append(seen.populations, p.Population())
	}
	seen.last = p
	return seen
}
