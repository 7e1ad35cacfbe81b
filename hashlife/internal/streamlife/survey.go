package streamlife

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// looksCrossed reports whether a plain square seems to hold nothing but spaceships, which fly
// both ways along one axis. It is a guess, and takes a microsecond or two for most squares.
func looksCrossed(s *store.Store, level geom.Level, square store.Quad) bool {
	const mostLooks, deepest = 16, 64
	if level > deepest { // just getting to its leaves would cost more than working it out
		return false
	}
	v := survey{store: s, looks: mostLooks, possible: 1<<len(axes) - 1}
	v.visit(level, square)
	return v.possible&v.forth&v.back != 0
}

type survey struct {
	store *store.Store
	looks int // that are left, at four leaves each
	// These have a bit for each axis: whether all cells so far may fly along it,
	// and whether some can only be flying forth, or back.
	possible, forth, back uint8
}

func (v *survey) visit(level geom.Level, square store.Quad) {
	switch {
	case square.Empty() || v.possible == 0 || v.looks == 0:
	case level == kernelLevel:
		v.look(rowsOf(leavesOf(v.store, square)))
	default:
		for _, id := range square.Quarters() {
			v.visit(level-1, v.store.Children(id))
		}
	}
}

func (v *survey) look(cells rows) {
	v.looks--
	later := cells
	for rim := 1; rim <= period; rim++ {
		later = later.next(rim)
	}
	for y, row := range &later {
		if row == 0 {
			continue
		}
		for i, a := range axes {
			notForth, notBack := row&^cells.moved(y, a.dx, a.dy), row&^cells.moved(y, -a.dx, -a.dy)
			v.possible &^= uint8(min(notForth&notBack, 1)) << i
			v.forth |= uint8(min(notBack, 1)) << i
			v.back |= uint8(min(notForth, 1)) << i
		}
	}
}
