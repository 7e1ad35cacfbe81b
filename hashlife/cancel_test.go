package hashlife_test

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/steptest"
)

// fuse is a context that ends at a given look at it.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (f *fuse) burn() {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
}

func (f *fuse) Err() error            { f.burn(); return f.Context.Err() }
func (f *fuse) Done() <-chan struct{} { f.burn(); return f.Context.Done() }

func TestStoppingAtAnyCheckGivesTheContextsErrorOrTheAnswer(t *testing.T) {
	type call func(context.Context, *hashlife.Pattern) (*hashlife.Pattern, error)
	advance := func(n int64) call {
		return func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
			return p.AdvanceInSlices(ctx, big.NewInt(n), func(*hashlife.Pattern) {})
		}
	}
	edit := func(apply func(p, other *hashlife.Pattern) (*hashlife.Pattern, error)) call {
		return func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
			return apply(p.WithContext(ctx), p.Shift(hashlife.Pt(7, 3)))
		}
	}
	box := hashlife.Box(-20, -30, 400, 300)
	for _, c := range []struct {
		name, rule string
		side       int64
		call       call
	}{
		{"plane", "B3/S23", 40, advance(300)},
		{"streams", "B3/S23", 40, advance(300)},
		{"sweep", "B3/S23", 40, advance(300)},
		{"tiles", "B3/S23", 1, func(ctx context.Context, _ *hashlife.Pattern) (*hashlife.Pattern, error) {
			return advance(301)(ctx, seededSoup(t, newUniverse(hashlife.Options{Stepper: hashlife.StepperTiles}), life, 300, "stop"))
		}},
		{"board", "Immigration:K30*,20", 20, advance(1e12)},
		{"tube", "B3/S23:T0,12", 12, advance(1e9)},
		{"strip", "B3/S23:P0,12", 12, advance(40)},
		{"vast torus", "B3/S23:T1000000,1000000", 10, advance(1e7)},
		{"union", "Immigration", 500, edit((*hashlife.Pattern).Union)},
		{"intersect", "B3/S23", 500, edit((*hashlife.Pattern).Intersect)},
		{"xor", "B3/S23", 500, edit((*hashlife.Pattern).Xor)},
		{"minus", "B3/S23", 500, edit((*hashlife.Pattern).Minus)},
		{"table", "WireWorld", 300, advance(5)},
		{"changes", "WireWorld", 500, edit((*hashlife.Pattern).Changes)},
		{"convert", "LifeHistory", 700, edit(func(p, _ *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Convert(life) })},
		{"crop", "B3/S23", 500, edit(func(p, _ *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Crop(box) })},
		{"erase", "B3/S23", 500, edit(func(p, _ *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Erase(box) })},
		{"orient", "B3/S23", 500, edit(func(p, _ *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Orient(hashlife.Rotate90) })},
		{"clip", "B3/S23:T500,500", 500, func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
			inside, _, err := p.Shift(hashlife.Pt(9, 9)).WithContext(ctx).Clip()
			return inside, err
		}},
		{"soup", "B3/S23", 1, func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
			return p.Universe().Soup(ctx, life, hashlife.SoupOptions{Width: 40, Height: 40, Density: 0.5, Symmetry: hashlife.D8})
		}},
	} {
		options := hashlife.Options{Memory: 64 << 20}
		options.Stepper, _ = hashlife.ParseStepper(c.name) // any other name leaves the choice open
		start := func() *hashlife.Pattern { return seededSoup(t, newUniverse(options), ruleOf(c.rule), c.side, "stop") }
		want, p := must(c.call(t.Context(), start())), start()
		for n := int64(0); ; n += 1 + n/steptest.Size[int64](16, 1) {
			f := new(fuse)
			f.Context, f.cancel = context.WithCancel(t.Context())
			f.left.Store(n)
			got, err := c.call(f, p)
			if err == nil && (n == 0 || !got.Equal(want)) || err != nil && !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, stopped at check %d: %v, or other cells", c.name, n, err)
			}
			if f.left.Load() >= 0 {
				break
			}
		}
	}
}
