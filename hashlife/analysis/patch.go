package analysis

import (
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/objects"
)

// envelope returns every cell that is alive in p or after any of so many strides.
// It may also have those of the generations in between.
func (c *calc) envelope(p pattern, strides, stride int64) pattern {
	const fewSteps = 32
	if strides >= fewSteps {
		if patch, _ := c.runOnPatch(p, strides*stride, nil); patch != nil {
			return c.build(p, patch.Envelope())
		}
	}
	all := p
	for range strides {
		p = c.advance(p, stride)
		all = c.union(all, p)
	}
	return all
}

// runOnPatch takes n single steps of p, or fewer if it is back in place after a
// period. Each generation is shown to visit, if there is one, unless it is the holes
// in a flashing background. The patch is nil if p does not suit one, or left it.
func (c *calc) runOnPatch(p pattern, n int64, visit func(*objects.Patch)) (patch *objects.Patch, period int64) {
	r, patch := p.Rule(), new(objects.Patch)
	if bounded(p) || r.States() > 2 || !listable(p) || !patch.Reset(boxOf(p), p.Population().Int64()) {
		return nil, 0
	}
	for at := range cellsOf(p) {
		patch.Add(at)
	}
	if c.program == nil {
		c.program = kernel.CompileRule(kernel.Kind(p.Universe().Stats().Kernel), r, false)
	}
	flashes := r.Alternates()
	for age, odd := int64(1), flashes && isOdd(p); age <= n && period == 0; age, odd = age+1, flashes && !odd {
		if check(c.ctx.Err()); visit != nil && !odd {
			visit(patch)
		}
		if patch.Step(c.program, odd) && (!flashes || age%2 == 0) {
			period = age
		}
		if (period != 0 || age == n || age%64 == 0) && patch.Escaped() {
			return nil, 0
		}
	}
	return patch, period
}
