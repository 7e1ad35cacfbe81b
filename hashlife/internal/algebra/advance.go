package algebra

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
)

// Jump returns p after n generations.
func (ops *Ops) Jump(p pattern, n *big.Int) pattern {
	later := ops.jumpWithMarks(p, n)
	if ops.keepsWalls && Marked(p) {
		return ops.Union(ops.Unmarked(later).WithRule(p.Rule()), ops.wallsOf(p))
	}
	return later
}

func (ops *Ops) jumpWithMarks(p pattern, n *big.Int) pattern {
	if ops.err == nil {
		if later, err := p.Advance(ops.ctx, n); ops.Check(err) {
			return later
		}
	}
	return Blank(p).WithGeneration(num.Add(p.Generation(), n))
}

// Advance is Jump for a count that fits a word.
func (ops *Ops) Advance(p pattern, n int64) pattern { return ops.Jump(p, big.NewInt(n)) }

// JumpWithin is Jump, but returns nil if that fails or takes longer than patience.
func (ops *Ops) JumpWithin(p pattern, n *big.Int, patience time.Duration) pattern {
	ctx, cancel := context.WithTimeout(ops.ctx, patience)
	defer cancel()
	next, err := p.Advance(ctx, n)
	if !ops.OK() || errors.Is(err, context.DeadlineExceeded) || !ops.Check(err) {
		return nil
	}
	return next
}

// Generations yields so many generations, from p on and a stride apart, each with its
// distance from p. It stops at a failure.
func (ops *Ops) Generations(p pattern, count, stride int64) iter.Seq2[int64, pattern] {
	return func(yield func(int64, pattern) bool) {
		for n := range count {
			if n > 0 {
				p = ops.Advance(p, stride)
			}
			if ops.err != nil || !yield(n*stride, p) {
				return
			}
		}
	}
}

// FirstWhere bisects for the first generation from p's on that satisfies holds,
// given that generation known does.
func (ops *Ops) FirstWhere(p pattern, known *big.Int, holds func(pattern) bool) pattern {
	gap := num.Sub(known, p.Generation())
	if gap.Sign() == 0 || holds(p) {
		return p
	}
	for gap.BitLen() > 1 && ops.OK() {
		step := (geom.LevelFor(gap) - 1).Side()
		if later := ops.Jump(p, step); holds(later) {
			gap = step
		} else {
			p, gap = later, num.Sub(gap, step)
		}
	}
	return ops.Advance(p, 1)
}

// FirstSoonWhere is FirstWhere at the cost of the wait, however late known is. It doubles before it bisects.
func (ops *Ops) FirstSoonWhere(p pattern, known *big.Int, holds func(pattern) bool) pattern {
	const firstWait = 256 // which costs little more than asking holds
	later := p
	for wait := big.NewInt(firstWait); ops.OK() && num.Less(later.Generation(), known) && !holds(later); wait = num.Scale(wait, 2) {
		p, later = later, ops.Jump(later, num.Min(wait, num.Sub(known, later.Generation())))
	}
	return ops.FirstWhere(p, later.Generation(), holds)
}

// Apart reports whether two patterns share no cell, and do alone what they do
// together, after each of so many single steps and then after any leap.
func (ops *Ops) Apart(p, q pattern, steps, leap int64) bool {
	both := ops.Union(p, q)
	stay := func(n int64) bool {
		p, q, both = ops.Advance(p, n), ops.Advance(q, n), ops.Advance(both, n)
		return ops.OK() && ops.Intersect(p, q).Empty() && ops.Union(p, q).Equal(both)
	}
	for range steps {
		if !stay(1) {
			return false
		}
	}
	return leap == 0 || stay(leap)
}

// Envelope returns every cell that is alive in p or after any of so many strides.
// It may also have those of the generations in between.
func (ops *Ops) Envelope(p pattern, strides, stride int64) pattern {
	const fewSteps = 32
	if strides >= fewSteps {
		if _, ran := ops.RunOnPatch(p, strides*stride, nil); ran {
			return ops.Build(p, ops.patch.Envelope())
		}
	}
	all := Blank(p)
	for _, later := range ops.Generations(p, 1+strides, stride) {
		all = ops.Union(all, later)
	}
	return all
}

// RunOnPatch is [objects.Patch.Run] for a pattern, which may not suit a patch. Each generation
// is shown to visit, if there is one, unless it is the holes in a flashing background.
func (ops *Ops) RunOnPatch(p pattern, n int64, visit func(iter.Seq[cell])) (period int64, ran bool) {
	r := p.Rule()
	if !ops.OK() || Bounded(p) || r.States() > 2 || r.IsLongRange() || !Listable(p) {
		return 0, false
	}
	if ops.patch == nil {
		ops.patch = objects.NewPatch(r, kernel.Compile(kernel.Kind(p.Universe().Stats().Kernel), r, false))
	}
	if !ops.patch.Load(BoxOf(p), p.Population().Int64(), CellsOf(p)) {
		return 0, false
	}
	return ops.patch.Run(n, IsOdd(p), func(holes bool) bool {
		if visit != nil && !holes {
			visit(ops.patch.Cells())
		}
		return ops.OK()
	})
}
