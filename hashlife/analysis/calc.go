package analysis

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// A calc does algebra on patterns, so that formulas read as formulas. An
// operation that fails does not return: it unwinds to the exported function,
// which defers finish. So nothing ever goes on from a missing result.
type calc struct {
	ctx     context.Context
	program *kernel.Program // for patches, once compiled: a calc meets only one rule

	keepsWalls bool // whether a pattern under History is an [calc.essence], which leaves no trail

	lists, splitting, intervals claim
}

// A failure is an error on its way to finish.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](result T, err error) T {
	check(err)
	return result
}

func (c *calc) finish(err *error) {
	c.lists.release()
	c.splitting.release()
	c.intervals.release()
	switch stop := recover().(type) {
	case nil:
	case failure:
		*err = stop.error
	default:
		panic(stop)
	}
}

// editing returns p for edits that stop with the context.
func (c *calc) editing(p pattern) pattern { return must(p.WithContext(c.ctx), c.ctx.Err()) }

func (c *calc) jump(p pattern, n *big.Int) pattern {
	later := must(p.Advance(c.ctx, n))
	if c.keepsWalls && marked(p) {
		return c.withoutTrail(p, later)
	}
	return later
}

func (c *calc) advance(p pattern, n int64) pattern { return c.jump(p, big.NewInt(n)) }
func (c *calc) union(p, q pattern) pattern         { return must(c.editing(p).Paint(q)) }
func (c *calc) intersect(p, q pattern) pattern     { return must(c.editing(p).Intersect(q)) }
func (c *calc) xor(p, q pattern) pattern           { return must(c.editing(p).Xor(q)) }
func (c *calc) changes(p, q pattern) pattern       { return must(c.editing(p).Changes(q)) }

func (c *calc) crop(p pattern, r geom.Rect) pattern {
	return must(c.editing(p).Crop(hashlife.Rect(r)))
}

func (c *calc) erase(p pattern, r geom.Rect) pattern {
	return must(c.editing(p).Erase(hashlife.Rect(r)))
}

// firstCell returns the leftmost cell in the top row of p.
func (c *calc) firstCell(p pattern) geom.Point {
	top := bounds(p)
	top.Height = big.NewInt(1)
	return bounds(c.crop(p, top)).Corner()
}

// alike reports whether q repeats p, but for being moved, turned or reflected.
func (c *calc) alike(p, q pattern) bool {
	for o := hashlife.Identity; o <= hashlife.AntiTranspose && num.Equal(p.Population(), q.Population()); o++ {
		if _, same := unbounded(q).Repeats(unbounded(must(c.editing(p).Orient(o)))); same {
			return true
		}
	}
	return false
}

// apart reports whether two patterns share no cell, and do alone what they do
// together, after each of so many single steps and then after any leap.
func (c *calc) apart(p, q pattern, steps, leap int64) bool {
	both := c.union(p, q)
	stay := func(n int64) bool {
		p, q, both = c.advance(p, n), c.advance(q, n), c.advance(both, n)
		return c.intersect(p, q).Empty() && c.union(p, q).Equal(both)
	}
	for range steps {
		if !stay(1) {
			return false
		}
	}
	return leap == 0 || stay(leap)
}

// inPlace reports whether q repeats p without having moved.
func inPlace(p, q pattern) bool {
	by, same := q.Repeats(p)
	return same && by.Equal(hashlife.Point{})
}

func moved(p pattern, by geom.Point) pattern { return p.Shift(hashlife.Point(by)) }

func isOdd(p pattern) bool { return p.Generation().Bit(0) == 1 }

func blank(p pattern) pattern {
	return p.Universe().Empty(p.Rule()).WithGeneration(p.Generation())
}

// bounds returns the box of p, which for an empty pattern is empty and at 0,0.
func bounds(p pattern) geom.Rect {
	if box, ok := p.Bounds(); ok {
		return geom.Rect(box)
	}
	return geom.Box{}.Rect()
}

// toOrigin returns the move that takes the corner of p's box to 0 along each unbounded axis.
func toOrigin(p pattern) geom.Point {
	box, by := bounds(p), geom.Pt(0, 0)
	for _, along := range openAxes(p) {
		from, _ := along.Span(box)
		by = by.Sub(along.Point(from, nil))
	}
	return by
}

// extent returns a distance from the origin that no cell of p exceeds.
func extent(p pattern) *big.Int {
	box := bounds(p)
	corner := num.Max(new(big.Int).Abs(box.X), new(big.Int).Abs(box.Y))
	return num.Add(corner, num.Max(box.Width, box.Height))
}

// oneSpecies merges the species of p. Live cells under Immigration follow Life.
func oneSpecies(p pattern) pattern {
	if !p.Rule().HasSpecies() {
		return p
	}
	return p.WithRule(rule.Rule{}.WithGrid(p.Rule().Grid()))
}

// unbounded puts p on the unbounded plane.
func unbounded(p pattern) pattern { return p.WithRule(p.Rule().WithGrid(rule.Grid{})) }
