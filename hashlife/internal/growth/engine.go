package growth

import (
	"math"
	"slices"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/rule"
)

// An Engine is the working part of a gun or puffer, with endless trails.
type Engine struct {
	growth   *Growth
	vertex   int
	period   int64
	spacings []cell // of its trails
}

func (g *Growth) engineAt(ops *algebra.Ops, vertex int, period int64) *Engine {
	e := &Engine{growth: g, vertex: vertex, period: period}
	for _, s := range g.trails {
		if s.from == vertex || s.to == vertex {
			e.spacings = append(e.spacings, g.spacing(ops, s))
		}
	}
	return e
}

// signature returns a finite pattern that stands for the engine in p, which is
// the far generation or a little later: each trail is cancelled against itself, moved by one piece.
func (e *Engine) signature(ops *algebra.Ops, p pattern) pattern {
	p = ops.Crop(p, e.growth.vertexPlace(e.vertex).Around(num.Scale(e.growth.reach, 7)))
	for _, spacing := range e.spacings {
		p = ops.Xor(p, algebra.Moved(p, spacing.Point()))
	}
	return ops.Crop(p, e.growth.vertexPlace(e.vertex).Around(num.Scale(e.growth.reach, 4)))
}

// Rule returns the one that e runs under, on the plane.
func (e *Engine) Rule() rule.Rule { return algebra.Unbounded(e.growth.far).Rule() }

// Matches reports whether two engines are the same in some phase and orientation.
// It tries every difference of phase, as steps of e against strides of other.
func (e *Engine) Matches(ops *algebra.Ops, other *Engine) bool {
	if e.period != other.period || len(e.spacings) != len(other.spacings) {
		return false
	}
	stride := int64(math.Sqrt(float64(e.period)))
	var phases []pattern
	for _, p := range ops.Generations(e.growth.far, stride, 1) {
		phases = append(phases, e.signature(ops, p))
	}
	for _, q := range ops.Generations(other.growth.far, (e.period-1)/stride+2, stride) {
		wanted := other.signature(ops, q)
		if slices.ContainsFunc(phases, func(p pattern) bool { return ops.Alike(p, wanted) }) {
			return true
		}
	}
	return false
}
