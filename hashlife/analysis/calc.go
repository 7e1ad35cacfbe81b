package analysis

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

type pattern = *hashlife.Pattern

// A calc does algebra on patterns and keeps the first error, so that formulas
// read as formulas. After an error every operation returns an empty pattern at
// once: loops must watch ok, and no result means anything until err is checked.
type calc struct {
	ctx context.Context
	err error
}

func (c *calc) ok() bool {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	return c.err == nil
}

func (c *calc) do(p pattern, operation func() (pattern, error)) pattern {
	if c.ok() {
		var result pattern
		if result, c.err = operation(); c.err == nil {
			return result
		}
	}
	return blank(p)
}

func (c *calc) jump(p pattern, n *big.Int) pattern {
	return c.do(p, func() (pattern, error) { return p.Advance(c.ctx, n) })
}

func (c *calc) advance(p pattern, n int64) pattern { return c.jump(p, big.NewInt(n)) }

func (c *calc) crop(p pattern, r hashlife.Rect) pattern {
	return c.do(p, func() (pattern, error) { return p.Crop(r) })
}

func (c *calc) erase(p pattern, r hashlife.Rect) pattern {
	return c.do(p, func() (pattern, error) { return p.Erase(r) })
}

func (c *calc) orient(p pattern, o hashlife.Orientation) pattern {
	return c.do(p, func() (pattern, error) { return p.Orient(o) })
}

func (c *calc) union(p, q pattern) pattern {
	return c.do(p, func() (pattern, error) { return p.Union(q) })
}

func (c *calc) intersect(p, q pattern) pattern {
	return c.do(p, func() (pattern, error) { return p.Intersect(q) })
}

func (c *calc) xor(p, q pattern) pattern {
	return c.do(p, func() (pattern, error) { return p.Xor(q) })
}

// envelope returns every cell that is alive in the next n generations, p's included.
func (c *calc) envelope(p pattern, n int64) pattern {
	all := p
	for i := int64(1); i < n && c.ok(); i++ {
		p = c.advance(p, 1)
		all = c.union(all, p)
	}
	return all
}

// firstCell returns the leftmost cell in the top row of p.
func (c *calc) firstCell(p pattern) hashlife.Point {
	top := bounds(p)
	top.Height = big.NewInt(1)
	return bounds(c.crop(p, top)).Corner()
}

// firstWhere bisects for the first generation from p's on that satisfies holds,
// given that generation known does.
func (c *calc) firstWhere(p pattern, known *big.Int, holds func(pattern) bool) pattern {
	gap := sub(known, p.Generation())
	if gap.Sign() == 0 || holds(p) {
		return p
	}
	for gap.BitLen() > 1 && c.ok() {
		step := powerOfTwo(sub(gap, big.NewInt(1)).BitLen() - 1)
		if later := c.jump(p, step); holds(later) {
			gap = step
		} else {
			p, gap = later, sub(gap, step)
		}
	}
	return c.advance(p, 1)
}

// alike reports whether q is p moved, turned or reflected.
func (c *calc) alike(p, q pattern) bool {
	if !equal(p.Population(), q.Population()) {
		return false
	}
	for o := hashlife.Identity; o <= hashlife.AntiTranspose; o++ {
		if _, same := apgcode.Displacement(c.orient(p, o), q); same {
			return true
		}
	}
	return false
}

func blank(p pattern) pattern {
	return p.Universe().Empty(p.Rule()).WithGeneration(p.Generation())
}

// bounds returns the box of p, which for an empty pattern is empty and at 0,0.
func bounds(p pattern) hashlife.Rect {
	if box, ok := p.Bounds(); ok {
		return box
	}
	return hashlife.Box(0, 0, 0, 0)
}

// nearOrigin moves the corner of p's box to 0 along each unbounded axis.
func nearOrigin(p pattern) pattern { return p.Shift(toOrigin(p)) }

func toOrigin(p pattern) hashlife.Point {
	box, grid, by := bounds(p), p.Rule().Grid(), hashlife.Pt(0, 0)
	if grid.Width == 0 {
		by.X.Neg(box.X)
	}
	if grid.Height == 0 {
		by.Y.Neg(box.Y)
	}
	return by
}

// extent returns a distance from the origin that no cell of p exceeds.
func extent(p pattern) *big.Int {
	box := bounds(p)
	corner := greater(new(big.Int).Abs(box.X), new(big.Int).Abs(box.Y))
	return add(corner, greater(box.Width, box.Height))
}

// oneSpecies merges the species of p. Live cells under Immigration follow Life.
func oneSpecies(p pattern) pattern {
	if p.Rule().Species() == 1 {
		return p
	}
	return p.WithRule(rule.Rule{}.WithGrid(p.Rule().Grid()))
}

// unbounded puts p on the unbounded plane.
func unbounded(p pattern) pattern { return p.WithRule(p.Rule().WithGrid(rule.Grid{})) }

// oddStep reports whether p is about to step by the second table of a B0 rule.
func oddStep(p pattern) bool { return p.Rule().Alternates() && p.Generation().Bit(0) == 1 }
