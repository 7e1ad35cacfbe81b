// Package algebra does arithmetic on patterns for the analyses, so that formulas read as
// formulas: an operation returns only its result, and [Do] returns the first error.
package algebra

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// Ops does operations on patterns, and keeps the first error. From then on every
// operation returns at once, with no cells. So a loop that is long, or that waits for
// something, must ask [Ops.OK], and so must code that needs a result to have cells.
// It meets only one rule, and is for one goroutine.
type Ops struct {
	ctx        context.Context
	err        error
	claims     [uses]claim
	patch      *objects.Patch // nil until it is needed
	keepsWalls bool           // patterns under History have only live cells and walls
}

// Do calls work with new Ops. If they fail, it drops whatever work has concluded, and returns their error.
func Do[T any](ctx context.Context, work func(*Ops) (T, error)) (T, error) {
	ops := &Ops{ctx: ctx}
	defer func() {
		for i := range ops.claims {
			ops.claims[i].release()
		}
	}()
	result, err := work(ops)
	if !ops.Check(err) {
		return *new(T), ops.err
	}
	return result, nil
}

// Context returns the one that was given to [Do].
func (ops *Ops) Context() context.Context { return ops.ctx }

// Check records err, unless it is nil or not the first, and reports whether nothing has failed.
func (ops *Ops) Check(err error) bool {
	if ops.err == nil {
		ops.err = err
	}
	return ops.err == nil
}

// OK reports whether nothing has failed, and the context goes on.
func (ops *Ops) OK() bool { return ops.Check(ops.ctx.Err()) }

func apply[T any](ops *Ops, edit func(pattern, T) (pattern, error), p pattern, with T) pattern {
	if ops.OK() {
		if edited, err := edit(p.WithContext(ops.ctx), with); ops.Check(err) {
			return edited
		}
	}
	return Blank(p)
}

// These are the edits of [hashlife.Pattern]. In a Union, q covers p.

func (ops *Ops) Union(p, q pattern) pattern     { return apply(ops, pattern.Paint, p, q) }
func (ops *Ops) Intersect(p, q pattern) pattern { return apply(ops, pattern.Intersect, p, q) }
func (ops *Ops) Xor(p, q pattern) pattern       { return apply(ops, pattern.Xor, p, q) }
func (ops *Ops) Minus(p, q pattern) pattern     { return apply(ops, pattern.Minus, p, q) }
func (ops *Ops) Changes(p, q pattern) pattern   { return apply(ops, pattern.Changes, p, q) }
func (ops *Ops) Match(p, shape pattern) pattern { return apply(ops, pattern.Match, p, shape) }

func (ops *Ops) Grow(p pattern, by int64) pattern { return apply(ops, pattern.Grow, p, by) }

func (ops *Ops) Crop(p pattern, r geom.Rect) pattern {
	return apply(ops, pattern.Crop, p, hashlife.Rect(r))
}

func (ops *Ops) Erase(p pattern, r geom.Rect) pattern {
	return apply(ops, pattern.Erase, p, hashlife.Rect(r))
}

func (ops *Ops) Orient(p pattern, o hashlife.Orientation) pattern {
	return apply(ops, pattern.Orient, p, o)
}

// Turned returns p turned about the cell 0,0.
func (ops *Ops) Turned(p pattern, o hashlife.Orientation) pattern {
	box, m := Bounds(p), geom.Square[o]
	turned := func(at geom.Point) geom.Point {
		return cell{X: m.A, Y: m.C}.Times(at.X).Add(cell{X: m.B, Y: m.D}.Times(at.Y))
	}
	a, b := turned(box.Corner()), turned(box.End().Sub(geom.Pt(1, 1)))
	return Moved(ops.Orient(p, o), geom.Point{X: num.Min(a.X, b.X), Y: num.Min(a.Y, b.Y)}.Sub(box.Corner()))
}

// FirstCell returns the leftmost cell in the top row of p.
func (ops *Ops) FirstCell(p pattern) geom.Point {
	top := Bounds(p)
	top.Height = big.NewInt(1)
	return Bounds(ops.Crop(p, top)).Corner()
}

// DistinctSquares counts those of p, laid from the corner of its box, but stops at most. They are what a step of p costs.
func (ops *Ops) DistinctSquares(p pattern, most int64) (n int64) {
	ops.Check(p.EachSquare(hashlife.Point(Bounds(p).Corner()), func(hashlife.Square) bool { n++; return n < most }))
	return n
}

// InPlace reports whether q repeats p without having moved.
func InPlace(p, q pattern) bool {
	by, same := q.Repeats(p)
	return same && by.Equal(hashlife.Point{})
}

func Moved(p pattern, by geom.Point) pattern { return p.Shift(hashlife.Point(by)) }

func IsOdd(p pattern) bool { return p.Generation().Bit(0) == 1 }

func Blank(p pattern) pattern {
	return p.Universe().Empty(p.Rule()).WithGeneration(p.Generation())
}

// Bounds returns the box of p, which for an empty pattern is empty and at 0,0.
func Bounds(p pattern) geom.Rect {
	box, _ := p.Bounds()
	return geom.Rect(box)
}

// Extent returns a distance from the origin that no cell of p exceeds.
func Extent(p pattern) *big.Int {
	box := Bounds(p)
	corner := num.Max(new(big.Int).Abs(box.X), new(big.Int).Abs(box.Y))
	return num.Add(corner, num.Max(box.Width, box.Height))
}
