// Package growth proves that a gun or puffer grows for ever, and describes its engines.
package growth

import (
	"math"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// A Growth is a pattern proved to consist, for ever, of vertices and trails. A
// vertex is a finite part that repeats: an engine, the first ships it sent, the
// start of its debris. A trail is a straight row of identical pieces between two
// vertices, and gains one piece each period.
//
// The proof takes the pattern so far on that each vertex and each piece is within
// radius of its place in the skeleton, while those places are far apart compared
// with radius and with the distance light goes in a period. It takes that
// pattern apart into vertices and trails, and checks that one period later it is
// exactly the same vertices, moved, and the same trails, one piece longer. Every
// neighbourhood that can decide a cell in any later period has then been seen in
// this one, either at a vertex or in the middle of a trail, since the places only
// move further apart. So the same happens in every period.
type Growth struct {
	far      pattern  // the generation that the proof looked at
	periods  *big.Int // k: far is k periods after the skeleton was a point
	period   int64
	radius   *big.Int
	reach    *big.Int // radius, and as far again as a period can carry news
	vertices skeleton
	trails   []trail
	regular  pattern // a generation, as early as is known, from which the description holds
}

// A trail runs between two vertices, given by index.
type trail struct{ from, to int }

// roominess is how many times reach the features of a skeleton are kept apart.
// The middle half of a trail is then at least 4 times reach from anything else.
const roominess = 16

// Prove tries to show that p grows for ever with a period, and returns nil if it cannot.
// Follow takes p on by some generations, or returns nil if it changes course on the way.
func Prove(ops *algebra.Ops, p pattern, period int64, follow func(*big.Int) pattern) *Growth {
	g := &Growth{period: period, regular: algebra.OneSpecies(p)}
	if !g.affordable(p, big.NewInt(roominess*roominess)) || follow(big.NewInt(period*(maxVertices+1))) == nil {
		return nil
	}
	g.vertices = findSkeleton(ops, g.regular, period)
	if len(g.vertices) < 2 {
		return nil
	}
	g.radius = num.Add(num.Scale(algebra.Extent(p), 2), big.NewInt(4*period))
	g.reach = num.Add(g.radius, big.NewInt(2*period))
	g.periods = geom.Level(max(2, num.Scale(g.reach, roominess).BitLen()-math.Ilogb(g.vertices.clearance()))).Side()
	if !g.affordable(p, g.periods) {
		return nil
	}
	far := follow(num.Scale(g.periods, period))
	if far == nil {
		return nil
	}
	g.far = algebra.OneSpecies(far)
	if !g.findTrails(ops) {
		return nil
	}
	early, proved := g.checkPeriod(ops)
	if !proved {
		return nil
	}
	if !early.Equal(g.regular) {
		g.regular = g.far
	}
	return g
}

// affordable reports whether p may be taken so many periods on. Along a
// wall, unlike anywhere else, every generation costs.
func (g *Growth) affordable(p pattern, periods *big.Int) bool {
	const farthestByWall = 1 << 20
	return !algebra.Walled(p) || num.Less(num.Scale(periods, g.period), big.NewInt(farthestByWall))
}

// pitch returns the distance from one piece of s to the next.
func (g *Growth) pitch(s trail) cell { return g.vertices[s.to].Sub(g.vertices[s.from]) }

func (g *Growth) vertexPlace(vertex int) geom.Point { return g.vertices[vertex].Times(g.periods) }

// trailsAt returns those that begin or end at a vertex.
func (g *Growth) trailsAt(vertex int) []trail {
	return slices.DeleteFunc(slices.Clone(g.trails), func(s trail) bool { return s.from != vertex && s.to != vertex })
}

// trailPlace returns the point the given number of quarters along s.
func (g *Growth) trailPlace(s trail, quarters int64) geom.Point {
	return g.vertexPlace(s.from).Add(g.pitch(s).Times(num.Scale(num.Half(num.Half(g.periods)), quarters)))
}

// slab returns a cut across s, of the given thickness, that begins at a point on it.
func (g *Growth) slab(s trail, at geom.Point, thickness int64) geom.Rect {
	along, box := g.pitch(s).MajorAxis(), at.Around(g.radius)
	from, _ := along.Span(box)
	return along.WithSpan(box, num.Add(from, g.radius), big.NewInt(thickness))
}

// pieceAt returns the place of one piece of s.
func (g *Growth) pieceAt(s trail, quarters int64) geom.Rect {
	return g.slab(s, g.trailPlace(s, quarters), g.pitch(s).Length())
}

// findTrails fills in the spans that hold cells. It fails if two of them cross.
func (g *Growth) findTrails(ops *algebra.Ops) bool {
	for from, to := range g.vertices.spans() {
		s, filled := trail{from, to}, true
		for quarters := int64(1); quarters <= 3; quarters++ {
			filled = filled && !ops.Crop(g.far, g.pieceAt(s, quarters)).Empty()
		}
		if !filled {
			continue
		}
		for _, other := range g.trails {
			if geom.Crosses(g.vertices[from], g.vertices[to], g.vertices[other.from], g.vertices[other.to]) {
				return false
			}
		}
		g.trails = append(g.trails, s)
	}
	return len(g.trails) > 0
}

// checkPeriod takes the trails and then the vertices out of g.far and out of the
// generation a period later, and reports whether nothing is left. It also
// returns what the vertices add up to at the time when the trails had no length.
func (g *Growth) checkPeriod(ops *algebra.Ops) (early pattern, proved bool) {
	now, next := g.far, ops.Advance(g.far, g.period)
	for _, s := range g.trails {
		pitch, shift := g.pitch(s), g.vertices[s.from].Point()
		piece := ops.Crop(g.far, g.pieceAt(s, 2))
		row := algebra.Moved(piece, pitch.Times(num.Neg(num.Half(g.periods))))
		for n := big.NewInt(1); num.Less(n, g.periods); n = num.Scale(n, 2) {
			row = ops.Union(row, algebra.Moved(row, pitch.Times(n)))
		}
		longer := ops.Union(row, algebra.Moved(piece, pitch.Times(num.Half(g.periods))))
		now, next = ops.Xor(now, row), ops.Xor(next, algebra.Moved(longer, shift))
	}
	early = algebra.Blank(now)
	for i, shift := range g.vertices {
		place := g.vertexPlace(i).Around(g.radius)
		vertex := ops.Crop(now, place)
		now, next = ops.Erase(now, place), ops.Xor(next, algebra.Moved(vertex, shift.Point()))
		early = ops.Xor(early, algebra.Moved(vertex, shift.Times(num.Neg(g.periods))))
	}
	return early, now.Empty() && next.Empty()
}
