package rule

import (
	"fmt"
	"strconv"
)

// MaxGridSize is the greatest width or height of a bounded grid.
const MaxGridSize = 2_000_000_000

// A Topology says what lies beyond the edges of a grid.
type Topology uint8

const (
	Plane        Topology = iota // P: dead cells
	Torus                        // T: the opposite edge
	KleinBottle                  // K: the opposite edge, reversed for one pair of edges
	CrossSurface                 // C: the opposite edge, reversed for both pairs
	Sphere                       // S: top is joined to left, and bottom to right
)

// topologyLetters holds the letter of each Topology in a grid suffix.
const topologyLetters = "PTKCS"

// A Grid is the world that a rule runs on. The zero Grid is the unbounded plane.
type Grid struct {
	// Width and Height are at most MaxGridSize. On a Plane or a Torus, 0 means
	// unbounded that way. A Sphere is square.
	Width, Height int64

	// ShiftX moves a cell to the right as it crosses the bottom edge of a Torus,
	// and ShiftY moves it down as it crosses the right edge; only one is set. A
	// KleinBottle may have a shift of 1 along its reversed edges, if their length
	// is even.
	ShiftX, ShiftY int64

	Topology Topology

	// TwistX is set if a KleinBottle reverses x between its top and bottom
	// edges. Otherwise it reverses y between its left and right edges.
	TwistX bool
}

// Bounded reports whether the grid has edges in at least one direction.
func (g Grid) Bounded() bool { return g.Width != 0 || g.Height != 0 }

// Corner returns the position of the top-left cell: grids are centred on 0,0.
// In an unbounded direction it gives 0.
func (g Grid) Corner() (x, y int64) { return -(g.Width / 2), -(g.Height / 2) }

// String returns the grid as the suffix of a rule, such as ":T30,20". It is
// empty for the unbounded plane.
func (g Grid) String() string {
	g = g.canonical()
	if !g.Bounded() {
		return ""
	}
	klein := g.Topology == KleinBottle
	text := ":" + topologyLetters[g.Topology:][:1] + spellEdge(g.Width, klein && g.TwistX, g.ShiftX)
	if g.Topology == Sphere {
		return text
	}
	return text + "," + spellEdge(g.Height, klein && !g.TwistX, g.ShiftY)
}

func spellEdge(size int64, twisted bool, shift int64) string {
	text := strconv.FormatInt(size, 10)
	if twisted {
		text += "*"
	}
	if shift != 0 {
		text += fmt.Sprintf("%+d", shift)
	}
	return text
}

// canonical returns the one value that stands for every way to write g.
func (g Grid) canonical() Grid {
	least := int64(0)
	if g.Topology > Torus {
		least = 1
	}
	c := Grid{
		Topology: g.Topology,
		Width:    min(max(g.Width, least), MaxGridSize),
		Height:   min(max(g.Height, least), MaxGridSize),
	}
	switch {
	case !c.Bounded() || g.Topology > Sphere:
		return Grid{}
	case g.Topology == Sphere:
		c.Height = c.Width
	case g.Topology == Torus && c.Width > 0 && c.Height > 0:
		c.ShiftX = g.ShiftX % c.Width
		if c.ShiftX == 0 {
			c.ShiftY = g.ShiftY % c.Height
		}
	case g.Topology == KleinBottle && g.TwistX:
		c.TwistX, c.ShiftX = true, kleinShift(g.ShiftX, c.Width)
	case g.Topology == KleinBottle:
		c.ShiftY = kleinShift(g.ShiftY, c.Height)
	}
	return c
}

func kleinShift(shift, size int64) int64 {
	if shift%size == 0 || size%2 != 0 {
		return 0
	}
	return 1
}
