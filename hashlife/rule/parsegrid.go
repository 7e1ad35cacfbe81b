package rule

import (
	"strconv"
	"strings"
)

// An edge is one of the two sizes in a grid suffix, with what follows it.
type edge struct {
	size, shift int64
	twisted     bool

	sizeAt, twistAt, shiftAt int // offsets, for errors
}

// grid reads what follows the colon.
func (s *scanner) grid() (Grid, error) {
	letter := strings.IndexRune(strings.ToLower(topologyLetters), s.peek())
	if letter < 0 {
		return Grid{}, s.failAt(s.pos, "expected a grid: P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)")
	}
	s.pos++
	topology := Topology(letter)
	across, err := s.edge(topology, "width")
	if err != nil {
		return Grid{}, err
	}
	down := edge{size: across.size}
	if s.accept(',') {
		if down, err = s.edge(topology, "height"); err != nil {
			return Grid{}, err
		}
	}
	if err := s.checkEdges(topology, across, down); err != nil {
		return Grid{}, err
	}
	return Grid{
		Topology: topology, Width: across.size, Height: down.size,
		ShiftX: across.shift, ShiftY: down.shift, TwistX: across.twisted,
	}.canonical(), nil
}

// checkEdges finds the faults that show only once both edges are read.
func (s *scanner) checkEdges(topology Topology, across, down edge) error {
	switch {
	case s.peek() != endOfText:
		return s.failAt(s.pos, "expected a grid such as :T100,50, and nothing after it")
	case topology == Sphere && across.size != down.size:
		return s.failAt(down.sizeAt, "a sphere is square, so it takes one size")
	case across.twisted && down.twisted:
		return s.failAt(down.twistAt, "a Klein bottle has one twist; a cross-surface (C) has two")
	case across.shift != 0 && down.shift != 0:
		return s.failAt(down.shiftAt, "only one pair of edges can be shifted")
	case (across.shift != 0 || down.shift != 0) && (across.size == 0 || down.size == 0):
		return s.failAt(max(across.shiftAt, down.shiftAt), "a grid with a size of 0 cannot be shifted")
	case topology == KleinBottle && across.shift != 0 && !across.twisted,
		topology == KleinBottle && down.shift != 0 && across.twisted:
		return s.failAt(max(across.shiftAt, down.shiftAt), "a Klein bottle can be shifted only on its twisted edges, as in :K30*+1,20")
	}
	return nil
}

func (s *scanner) edge(topology Topology, name string) (e edge, err error) {
	s.peek()
	e.sizeAt = s.pos
	if e.size, err = s.number(name); err != nil {
		return e, err
	}
	if e.size == 0 && topology > Torus {
		return e, s.failAt(e.sizeAt, "only a plane (P) or a torus (T) can have a %s of 0", name)
	}
	e.twisted = s.accept('*')
	if e.twisted {
		e.twistAt = s.pos - 1
		if topology != KleinBottle {
			return e, s.failAt(e.twistAt, "only a Klein bottle (K) takes a twist")
		}
	}
	sign := s.peek()
	if !s.accept('+') && !s.accept('-') {
		return e, nil
	}
	e.shiftAt = s.pos - 1
	if topology != Torus && topology != KleinBottle {
		return e, s.failAt(e.shiftAt, "only a torus (T) or a Klein bottle (K) takes a shift")
	}
	e.shift, err = s.number("shift")
	if sign == '-' {
		e.shift = -e.shift
	}
	return e, err
}

func (s *scanner) number(name string) (int64, error) {
	s.peek()
	start := s.pos
	for s.pos < s.end && isDigit(s.text[s.pos]) {
		s.pos++
	}
	n, err := strconv.ParseInt(s.text[start:s.pos], 10, 64)
	if err != nil || n > MaxGridSize {
		return 0, s.failAt(start, "the grid's %s must be a whole number from 0 to %d", name, MaxGridSize)
	}
	return n, nil
}
