package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
)

// A fuse is a context that is cancelled at one of its checks, by either method.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	checks atomic.Int64
	at     int64
}

func newFuse(t *testing.T, at int64) *fuse {
	f := &fuse{at: at}
	f.Context, f.cancel = context.WithCancel(t.Context())
	return f
}

func (f *fuse) count() {
	if f.checks.Add(1) == f.at {
		f.cancel()
	}
}

func (f *fuse) Err() error            { f.count(); return f.Context.Err() }
func (f *fuse) Done() <-chan struct{} { f.count(); return f.Context.Done() }

// A job describes its result as text.
type job func(context.Context) (string, error)

func identifying(p *hashlife.Pattern, limit *big.Int) job {
	return func(ctx context.Context) (string, error) {
		id, err := analysis.Identify(ctx, p, analysis.Options{Limit: limit})
		return fmt.Sprint(describe(id), id.Reason, id.Mod, id.Activity, id.Ash), err
	}
}

func counting(p *hashlife.Pattern, limit *big.Int) job {
	return func(ctx context.Context) (string, error) {
		ash, err := analysis.Census(ctx, p, analysis.Options{Limit: limit})
		return fmt.Sprint(ash), err
	}
}

func printed(p *hashlife.Pattern, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return fmt.Sprint(worldOf(p)), nil
}

func TestACancelledCallGivesTheContextsErrorOrTheRightAnswer(t *testing.T) {
	b, torus, tube := newBench(t, "B3/S23"), newBench(t, "B3/S23:T12,12"), newBench(t, "B3/S23:T0,20")
	gun, slow := b.draw(gosperGun), b.with(b.draw(""), p138Code, 0, 0)
	collection, gunIdentity := b.with(b.with(slow, tumblerCode, 40, 0), "xp15_4r4z4r4", 80, 0), b.identify(gun, nil)
	for name, run := range map[string]job{
		"Identify a gun":         identifying(gun, nil),
		"Identify an oscillator": identifying(slow, nil),
		"Identify a large one":   identifying(b.large(b.draw("OOOOOOOOOO")), nil),
		"Identify what settles":  identifying(b.build(world(glider, 9, 9), world(block, 0, 0)), nil),
		"Identify on a torus":    identifying(torus.draw(glider), nil),
		"Identify with a wall":   identifying(newBench(t, "LifeHistory").ofStates(withWall(world(glider, 0, 0), 0, 20)), nil),
		"Identify a collection":  identifying(collection, big.NewInt(100)),
		"Census with a ship":     counting(b.build(world(glider, 600, 600), world(".O. OOO .O.", 0, 0)), nil),
		"Census of a collection": counting(collection, big.NewInt(100)),
		"Census of a lattice":    counting(tiled(b.draw(blinker), 9, 6), nil),
		"Census, the quick way":  counting(b.draw(".OO OO. .O."), nil),
		"Census on a tube":       counting(tube.build(world(glider, 0, 0), world(block, 5000, 0)), nil),
		"Census of engines": func(ctx context.Context) (string, error) {
			ash, err := analysis.Census(ctx, b.with(gun, tumblerCode, -30, 0), analysis.Options{Engines: true})
			return fmt.Sprint(ash), err
		},
		"Rewind a synthesis": func(ctx context.Context) (string, error) {
			return printed(analysis.Rewind(ctx, b.build(world(glider, 0, 0), world(lwss, 30, 0)), big.NewInt(5)))
		},
		"SameEngine": func(ctx context.Context) (string, error) {
			same, err := gunIdentity.SameEngine(ctx, gun)
			return fmt.Sprint(same), err
		},
		"Repetition": func(ctx context.Context) (string, error) {
			period, since, err := analysis.Repetition(ctx, b.draw(diehard), b.advance(b.draw(diehard), 999), nil)
			return fmt.Sprint(period, since), err
		},
		"Series": func(ctx context.Context) (text string, _ error) {
			for sample, err := range analysis.Series(ctx, gun, analysis.Sampling{Span: big.NewInt(1000), Points: 30}) {
				text += fmt.Sprint(sample)
				if err != nil {
					return text, err
				}
			}
			return text, nil
		},
		"Find": func(ctx context.Context) (string, error) {
			found, err := analysis.Find(ctx, b.draw(glider), gun, analysis.FindOptions{Over: 40, Max: 9})
			return fmt.Sprint(found), err
		},
		"Replace": func(ctx context.Context) (string, error) {
			p, _, err := analysis.Replace(ctx, b.draw(glider), b.draw(lwss), b.advance(gun, 999), analysis.FindOptions{})
			return printed(p, err)
		},
		"Rewind": func(ctx context.Context) (string, error) { return printed(analysis.Rewind(ctx, slow, big.NewInt(5))) },
		"Objects": func(ctx context.Context) (string, error) {
			all, err := analysis.Objects(ctx, b.advance(gun, 99))
			return fmt.Sprint(all), err
		},
		"Collisions": func(ctx context.Context) (string, error) {
			all, err := analysis.Collisions(ctx, b.draw(glider), b.draw(block))
			return fmt.Sprint(len(all)), err
		},
		"RuleRange": func(ctx context.Context) (string, error) {
			least, most, err := analysis.RuleRange(ctx, slow, 138)
			return fmt.Sprint(least, most), err
		},
		"Encode": func(ctx context.Context) (string, error) { return apgcode.Encode(ctx, slow, 138) },
		"FindCycle": func(ctx context.Context) (string, error) {
			c, found, err := apgcode.FindCycle(ctx, slow, apgcode.Limits{Generations: 200})
			return fmt.Sprint(c.Start, c.Period, c.Displacement, found), err
		},
	} {
		t.Run(name, func(t *testing.T) {
			want, whole := must(run(t.Context())), newFuse(t, math.MaxInt64)
			must(run(whole))
			checks, tries, cancelled := whole.checks.Load(), int64(30), int64(0)
			if testing.Short() {
				tries = 1
			}
			for i := range tries {
				for _, at := range []int64{1 + i, 1 + checks*(i+1)/(tries+1)} {
					if got, err := run(newFuse(t, at)); errors.Is(err, context.Canceled) {
						cancelled++
					} else if err != nil || got != want {
						t.Fatalf("at check %d of %d: got %s, %v; want %s", at, checks, got, err, want)
					}
				}
			}
			if cancelled < 2*tries*9/10 {
				t.Errorf("only %d of %d calls were cancelled", cancelled, 2*tries)
			}
		})
	}
}
