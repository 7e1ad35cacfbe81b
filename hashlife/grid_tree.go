package hashlife

import (
	"math/big"
	"math/bits"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/rule"
)

// Nothing travels faster than one cell a generation. So a grid can run as the
// plane for n generations if no cell is within n of an edge, or if it is first
// given a halo, n cells deep, of what its topology puts beyond the edges.

const (
	// nearEdge is the clearance below which plain strides are too short to pay.
	nearEdge = 16
	// crossing is the stride that takes cells over a twisted edge.
	crossing = 64
	// splitEvery is the number of strides between failed tries at strideApart.
	splitEvery = 16
)

// strideOnTree advances p by at least one generation and at most left.
func (run *gridRun) strideOnTree(p *Pattern, left *big.Int) (*Pattern, error) {
	g := run.grid
	if g.Topology == rule.Torus {
		if g.Width != 0 && g.Height != 0 { // a deeper halo only repeats the work
			left = big.NewInt(atMost(left, max(g.Width, g.Height)))
		}
		return run.strideWithHalo(p, left)
	}
	clearance := p.clearance()
	if clearance >= nearEdge {
		// The memo serves powers of two best.
		return p.advanceOnPlane(run.ctx, smaller(left, Level(bits.Len64(uint64(clearance))-1).side()))
	}
	run.flight = repeatSearch{}
	if next, err := run.strideApart(p, left); next != nil || err != nil {
		return next, err
	}
	// A mirrored halo may evolve unlike its original, and then serves for one generation.
	n := max(clearance, 1)
	if g.Topology == rule.Plane {
		if next, err := run.strideInWindow(p, left); next != nil || err != nil {
			return next, err
		}
		n = clearance + 1 // cells born off the grid in the last generation are cropped
	} else if run.mirrors {
		n = min(crossing, g.Width, g.Height)
	}
	return run.strideWithHalo(p, big.NewInt(atMost(left, n)))
}

func (run *gridRun) strideWithHalo(p *Pattern, n *big.Int) (*Pattern, error) {
	p, err := p.withHalo(n)
	if err != nil {
		return nil, err
	}
	if p, err = p.advanceOnPlane(run.ctx, n); err != nil {
		return nil, err
	}
	return p.cropToGrid(0)
}

// strideApart looks for a wide gap between the cells at the rim and the rest, and
// advances the two apart for as long as they cannot meet. Debris on an edge then
// does not hold back a distant glider. It returns nil if there is no gap.
func (run *gridRun) strideApart(p *Pattern, left *big.Int) (*Pattern, error) {
	if run.splitIn--; run.splitIn > 0 || atMost(left, crossing) < crossing {
		return nil, nil
	}
	for depth := int64(nearEdge); ; depth *= 4 {
		core, err := p.cropToGrid(depth)
		if err != nil || core.Empty() {
			run.splitIn = splitEvery
			return nil, err
		}
		if safe := (core.clearance()-depth)/2 - 1; safe >= depth {
			return run.advanceApart(p, core, big.NewInt(atMost(left, safe)))
		}
	}
}

func (run *gridRun) advanceApart(p, core *Pattern, n *big.Int) (*Pattern, error) {
	rim, err := p.Minus(core)
	if err != nil {
		return nil, err
	}
	if rim, err = rim.advanceOnGrid(run.ctx, n, nil); err != nil {
		return nil, err
	}
	if core, err = core.advanceOnPlane(run.ctx, n); err != nil {
		return nil, err
	}
	return core.Union(rim)
}

// withHalo adds the cells seen up to depth beyond the edges. Only a torus can
// have a halo deeper than its own size.
func (p *Pattern) withHalo(depth *big.Int) (*Pattern, error) {
	g := p.rule.Grid()
	if g.Topology == rule.Plane || big.NewInt(p.clearance()).Cmp(depth) >= 0 {
		return p, nil
	}
	if g.Topology == rule.Torus {
		return p.withTorusHalo(depth)
	}
	whole, result := board.Whole(g), p
	for image := range board.Images(g) {
		shown := image.Box(whole).Intersect(whole.Grow(depth.Int64()))
		if shown.Width == 0 {
			continue
		}
		var err error
		if result, err = result.withMovedPart(p, image.Inverse().Box(shown), image, Pt(g.Corner())); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (p *Pattern) withTorusHalo(depth *big.Int) (*Pattern, error) {
	axes := gridAxes(p.rule.Grid())
	reach := depth
	if slide := axes[1].slide; slide != 0 { // each row of copies needs that much more to slide on
		reach = new(big.Int).Div(depth, big.NewInt(axes[1].size))
		reach.Add(reach, big.NewInt(1)).Mul(reach, big.NewInt(max(slide, -slide))).Add(reach, depth)
	}
	p, err := p.tiled(axes[0], reach)
	if err != nil {
		return nil, err
	}
	return p.tiled(axes[1], depth)
}

// tiled repeats p along one axis of a torus, to depth cells beyond each edge. The
// tiles triple in each round, so the cost grows with the logarithm of depth.
func (p *Pattern) tiled(a gridAxis, depth *big.Int) (*Pattern, error) {
	if a.size == 0 {
		return p, nil
	}
	start, span, slide := big.NewInt(a.start), big.NewInt(a.size), big.NewInt(a.slide)
	for missing := new(big.Int).Set(depth); missing.Sign() > 0; {
		bounds, _ := p.Bounds()
		added := new(big.Int).Set(smaller(missing, span))
		tailStart := sum(start, span)
		head, err := p.Crop(a.band(bounds, start, added))
		if err != nil {
			return nil, err
		}
		tail, err := p.Crop(a.band(bounds, tailStart.Sub(tailStart, added), added))
		if err != nil {
			return nil, err
		}
		if p, err = p.Union(head.Shift(a.point(span, slide))); err != nil {
			return nil, err
		}
		if p, err = p.Union(tail.Shift(a.point(new(big.Int).Neg(span), new(big.Int).Neg(slide)))); err != nil {
			return nil, err
		}
		three := big.NewInt(3)
		missing.Sub(missing, added)
		start, span, slide = difference(start, span), new(big.Int).Mul(span, three), new(big.Int).Mul(slide, three)
	}
	return p, nil
}
