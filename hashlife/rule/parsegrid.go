package rule

import "strings"

// An edge is one of the two sizes in a grid suffix, with what follows it.
type edge struct {
	size, shift int64
	twisted     bool

	sizeAt, twistAt, shiftAt int // offsets, for errors
}

// gridFor reads what follows the colon after r.
func (s *scanner) gridFor(r Rule) Grid {
	switch letter := s.peek(); {
	case !r.IsLongRange():
		return s.grid().canonical()
	case letter != 't' && letter != 'p' || strings.ContainsAny(s.rest(), "+-"):
		s.failAt(s.pos, "a rule of long range takes only a plane (P) or a torus (T), without a shift")
	case len(s.rest()) > 1: // a letter alone leaves the plane unbounded
		return r.fitGrid(s.grid())
	}
	return Grid{}
}

// grid returns the sizes and shifts as they are written.
func (s *scanner) grid() Grid {
	letter := strings.IndexRune(strings.ToLower(topologyLetters), s.peek())
	if letter < 0 {
		s.failAt(s.pos, "expected a grid: P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)")
		return Grid{}
	}
	s.pos++
	topology := Topology(letter)
	across := s.edge(topology, "width")
	down := edge{size: across.size}
	if s.accept(',') {
		down = s.edge(topology, "height")
	}
	switch {
	case s.peek() != endOfText:
		s.failAt(s.pos, "expected a grid such as :T100,50, and nothing after it")
	case topology == Sphere && across.size != down.size:
		s.failAt(down.sizeAt, "a sphere is square, so it takes one size")
	case across.twisted && down.twisted:
		s.failAt(down.twistAt, "a Klein bottle has one twist; a cross-surface (C) has two")
	case across.shift != 0 && down.shift != 0:
		s.failAt(down.shiftAt, "only one pair of edges can be shifted")
	case (across.shift != 0 || down.shift != 0) && (across.size == 0 || down.size == 0):
		s.failAt(max(across.shiftAt, down.shiftAt), "a grid with a size of 0 cannot be shifted")
	case topology == KleinBottle && across.shift != 0 && !across.twisted,
		topology == KleinBottle && down.shift != 0 && across.twisted:
		s.failAt(max(across.shiftAt, down.shiftAt), "a Klein bottle can be shifted only on its twisted edges, as in :K30*+1,20")
	}
	return Grid{
		Topology: topology, Width: across.size, Height: down.size,
		ShiftX: across.shift, ShiftY: down.shift, TwistX: across.twisted,
	}
}

func (s *scanner) edge(topology Topology, name string) (e edge) {
	e.sizeAt = s.here()
	e.size = int64(s.integer("the grid's "+name, 0, MaxGridSize))
	if e.size == 0 && topology > Torus {
		s.failAt(e.sizeAt, "only a plane (P) or a torus (T) can have a %s of 0", name)
	}
	e.twistAt = s.here()
	e.twisted = s.accept('*')
	if e.twisted && topology != KleinBottle {
		s.failAt(e.twistAt, "only a Klein bottle (K) takes a twist")
	}
	sign := s.peek()
	if !s.accept('+') && !s.accept('-') {
		return e
	}
	e.shiftAt = s.pos - 1
	if topology != Torus && topology != KleinBottle {
		s.failAt(e.shiftAt, "only a torus (T) or a Klein bottle (K) takes a shift")
	}
	e.shift = int64(s.integer("the grid's shift", 0, MaxGridSize))
	if sign == '-' {
		e.shift = -e.shift
	}
	return e
}
