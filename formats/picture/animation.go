package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/hashlife"
)

// Animation describes a moving picture. With the zero value an oscillator or a
// spaceship loops seamlessly, and anything else runs for 120 frames, or until
// shortly after it has died or settled into still lifes and blinkers.
type Animation struct {
	Image
	// Frames is the number of frames. If it is 0 and the pattern recurs within
	// 1000 frames, there is one cycle of it and a spaceship is followed.
	Frames int
	Step   *big.Int      // generations from one frame to the next; nil means 1
	Delay  time.Duration // how long a frame shows, from 10 ms to 10 minutes; 0 means 100 ms
	// Follow keeps the pattern in the middle and zooms out as it grows.
	// Otherwise all frames share one window that holds them all.
	Follow bool
	// Progress, if not nil, is told how much of the work is done, from 0 to 1.
	Progress func(done float64)
}

const (
	defaultDelay = 100 * time.Millisecond
	delayUnit    = 10 * time.Millisecond // of the GIF format
	maxDelay     = 10 * time.Minute
)

// Check reports whether a is valid and within the limits, as far as can be
// known without the pattern.
func (a Animation) Check() error {
	switch {
	case a.Step != nil && a.Step.Sign() <= 0:
		return errors.New("an animation needs a step of at least one generation")
	case a.Delay != 0 && (a.Delay < delayUnit || a.Delay > maxDelay):
		return fmt.Errorf("a delay of %v is outside the limits of a GIF, 10ms to 10m", a.Delay)
	}
	l, err := a.leastLayout()
	return cmp.Or(err, checkFrames(a.Frames, l.size))
}

// WriteGIF draws p and the generations after it as a GIF that repeats for ever.
func (a Animation) WriteGIF(ctx context.Context, w io.Writer, p *hashlife.Pattern) (Result, error) {
	if err := a.Check(); err != nil {
		return Result{}, err
	}
	a.Image = a.on(p)
	// A first frame that is too large need not wait for the others.
	if _, err := a.fixed(a.subject([]*hashlife.Pattern{p}, nil), max(a.Frames, 1)); err != nil {
		return Result{}, err
	}
	hold := budget.NewHold(p.Universe())
	defer hold.Release()
	f, err := a.record(ctx, p, hold)
	if err != nil {
		return Result{}, err
	}
	if a.Past != nil { // a copy, since its Patterns change from frame to frame
		a.Past = &Past{Patterns: f.stepsBefore(a.Past), Ages: a.Past.Ages, Trails: a.Past.Trails}
	}
	plans, err := a.planFrames(f)
	if err != nil {
		return Result{}, err
	}
	if err := a.encode(ctx, w, f, plans); err != nil {
		return Result{}, err
	}
	result := plans[len(plans)-1].result()
	result.Frames, result.Loops = len(plans), f.travel != nil
	return result, nil
}

// encode draws and writes one frame at a time.
func (a Animation) encode(ctx context.Context, w io.Writer, f sequence, plans []layout) error {
	hold := budget.NewHold(f.patterns[0].Universe())
	defer hold.Release()
	for _, plan := range plans {
		if err := hold.Cover(plan.paintedBytes() + a.pastBytes(plan) + garbageBytes(f.patterns[0])); err != nil {
			return err
		}
	}
	painter, out := newPainter(a.Palette), newGIFWriter(safefile.Writer(ctx, w), cmp.Or(a.Delay, defaultDelay))
	for i, plan := range plans {
		s, err := a.compose(ctx, f.patterns[i], plan)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if len(painter.table) > math.MaxUint8 { // a rule of many states may need other colours by now
			painter = newPainter(a.Palette)
		}
		if err := out.add(painter.paint(s)); err != nil {
			return err
		}
		if a.Past != nil {
			a.Past.Patterns = append(slices.Clip(a.Past.recent()), f.patterns[i])
		}
		a.report(0.5 + 0.5*float64(i+1)/float64(len(plans)))
	}
	return out.close()
}

func (a Animation) report(done float64) {
	if a.Progress != nil {
		a.Progress(done)
	}
}
