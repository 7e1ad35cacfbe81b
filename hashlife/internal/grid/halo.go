package grid

import (
	"math/big"
	"math/bits"

	"github.com/life/life/hashlife/internal/board"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
	"github.com/life/life/hashlife/rule"
)

// Under most rules, nothing travels faster than one cell a generation. So a grid can run as the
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

// strideOnTree advances w by at least one generation and at most left.
func (s *Stepper) strideOnTree(w world.World, left *big.Int) world.World {
	g := s.grid
	if w.Rule.IsLongRange() {
		return s.strideAtLongRange(w, left)
	}
	if g.Topology == rule.Torus {
		if g.Width != 0 && g.Height != 0 { // a stride ends with each lap at the speed of light, so that ships are soon seen to be back
			lap := max(g.Width, g.Height)
			left = big.NewInt(num.AtMost(left, min(torusStride(g), lap-num.Mod(w.Generation, big.NewInt(lap)).Int64())))
		}
		return s.strideWithHalo(w, left)
	}
	clearance := Clearance(w.Cells, g)
	if clearance >= nearEdge {
		n := big.NewInt(num.AtMost(left, roundStride(clearance)))
		return w.Later(s.advance(s.plane, w, n), n)
	}
	s.flight = repeatSearch{}
	if next, done := s.strideApart(w, left); done {
		return next
	}
	// A mirrored halo may evolve unlike its original, and then serves for one generation.
	n := max(clearance, 1)
	if g.Topology == rule.Plane {
		if next, done := s.strideInWindow(w, left); done {
			return next
		}
		n = clearance + 1 // cells born off the grid in the last generation are cropped
	} else if s.mirrors {
		n = min(crossing, g.Width, g.Height)
	}
	return s.strideWithHalo(w, big.NewInt(num.AtMost(left, n)))
}

// torusStride keeps the halo of a finite torus within one copy each way, since a deeper one only repeats
// the work. Round a very thin torus that would take many strides, and copies cost little, so it goes a lap at a time.
func torusStride(g rule.Grid) int64 {
	const shortest = 256
	lap, across := max(g.Width, g.Height), min(g.Width, g.Height)
	if stride := max(across, shortest); lap <= stride*min(across, shortest) {
		return roundStride(min(lap, stride))
	}
	return lap
}

// roundStride rounds down to a power of two, which the memo serves best.
func roundStride(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }

func (s *Stepper) strideWithHalo(w world.World, n *big.Int) world.World {
	return w.Later(s.inset(s.advance(s.plane, w.With(s.withHalo(w.Cells, num.Scale(n, int64(w.Rule.Radius())))), n), 0), n)
}

// strideAtLongRange is strideOnTree for a plane or a torus on which light is faster.
func (s *Stepper) strideAtLongRange(w world.World, left *big.Int) world.World {
	g, radius := s.grid, int64(w.Rule.Radius())
	n := Clearance(w.Cells, g)/radius + 1
	// A halo is stepped like the rest, so it is kept thin. Across an odd side, triangles do not match their copies.
	if g.Topology == rule.Torus && !(w.Rule.Triangular() && (g.Width|g.Height)&1 != 0) {
		n = max(n, min(g.Width, g.Height)/8/radius)
	}
	return s.strideWithHalo(w, big.NewInt(num.AtMost(left, roundStride(n))))
}

// strideApart looks for a wide gap between the cells at the rim and the rest, and
// advances the two apart for as long as they cannot meet. Debris on an edge then
// does not hold back a distant glider. It reports false if there is no gap.
func (s *Stepper) strideApart(w world.World, left *big.Int) (world.World, bool) {
	s.splitIn--
	if s.splitIn > 0 || num.AtMost(left, crossing) < crossing {
		return w, false
	}
	for depth := int64(nearEdge); ; depth *= 4 {
		core := s.inset(w.Cells, depth)
		if core.Empty() {
			s.splitIn = splitEvery
			return w, s.err != nil
		}
		if safe := (Clearance(core, s.grid)-depth)/2 - 1; safe >= depth {
			n, rim := big.NewInt(num.AtMost(left, safe)), s.keep(w.Cells.Combine(s.ctx, tree.Minus, core))
			rim = s.advance(New(s.plane, w.Rule), w.With(rim), n)
			return w.Later(s.union(s.advance(s.plane, w.With(core), n), rim), n), true
		}
	}
}

// withHalo adds the cells seen up to depth beyond the edges. Only a torus can
// have a halo deeper than its own size.
func (s *Stepper) withHalo(t tree.Tree, depth *big.Int) tree.Tree {
	g := s.grid
	if g.Topology == rule.Plane || !num.Less(big.NewInt(Clearance(t, g)), depth) {
		return t
	}
	if g.Topology == rule.Torus {
		first, second, reach := axes(g)[0], axes(g)[1], depth
		if second.slide != 0 { // each row of copies needs that much more to slide on
			rows := num.Add(num.FloorDiv(depth, big.NewInt(second.size)), big.NewInt(1))
			reach = num.Add(depth, num.Scale(rows, max(second.slide, -second.slide)))
		}
		return s.tiled(s.tiled(t, first, reach), second, depth)
	}
	whole, all := board.Whole(g), t
	for image := range board.Images(g) {
		if shown := image.Box(whole).Intersect(whole.Grow(depth.Int64())); shown.Width != 0 {
			all = s.union(all, s.moved(t, image.Inverse().Box(shown), image))
		}
	}
	return all
}

// tiled repeats t along one axis of a torus, to depth cells beyond each edge. The
// tiles triple in each round, so the cost grows with the logarithm of depth.
func (s *Stepper) tiled(t tree.Tree, a axis, depth *big.Int) tree.Tree {
	start, span, slide := big.NewInt(a.start), big.NewInt(a.size), big.NewInt(a.slide)
	for missing := depth; a.size != 0 && missing.Sign() > 0 && s.err == nil; {
		added, lap := num.Min(missing, span), a.Point(span, slide)
		head := s.crop(t, a.WithSpan(t.Bounds(), start, added))
		tail := s.crop(t, a.WithSpan(t.Bounds(), num.Sub(num.Add(start, span), added), added))
		t = s.union(s.union(t, head.Shift(lap)), tail.Shift(geom.Point{}.Sub(lap)))
		missing, start, span, slide = num.Sub(missing, added), num.Sub(start, span), num.Scale(span, 3), num.Scale(slide, 3)
	}
	return t
}
