// Package pace cuts a long run into slices, for every stepper. Each slice ends in
// a real generation, which can be shown or saved.
package pace

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/world"
)

const (
	// firstTry is how long an attempt may run before any slice has finished.
	firstTry = 100 * time.Millisecond

	// Slices always double while they take less than cheapSlice, later while they
	// take less than a quarter of the time so far, up to patientSlice. They are
	// halved when they take more than slowSlice.
	cheapSlice   = time.Second
	patientSlice = 15 * time.Second
	slowSlice    = 40 * time.Second

	// shortestSlice is 2^6 generations: a shorter one costs almost as much.
	shortestSlice geom.Level = 6
	// leanestSlice is what a kernel takes at once: a shorter one needs as much memory.
	leanestSlice geom.Level = 4
	// repeatsBeforeProbe is how many slices of one size go by before a longer one is tried anyway.
	repeatsBeforeProbe = 4
	// firstStride is where a striding stepper starts.
	firstStride geom.Level = 10
)

// Run returns w after n generations, and closes s. If there is a reached, it is
// called with the worlds on the way, and a leap that takes long is dropped for
// slices. Little is lost by that, since finished results stay in the memo.
func Run(ctx context.Context, s world.Stepper, w world.World, n *big.Int, reached func(world.World)) (world.World, error) {
	defer s.Close()
	began, first, last := time.Now(), w.Generation, num.Add(w.Generation, n)
	var pace *pacer
	var shortages shortages
	for end, paced, lastReported, reported := first, first, first, began; ; {
		left := num.Sub(last, w.Generation)
		if left.Sign() == 0 || w.Cells.Empty() {
			return w.Later(w.Cells, left), nil
		}
		if reached != nil && w.Generation != lastReported && time.Since(reported) >= firstTry {
			reached(w)
			lastReported, reported = w.Generation, time.Now()
		}
		style, slice, patience := s.Style(), left, time.Duration(0)
		if style != world.Steady {
			if pace == nil || !num.Less(w.Generation, end) {
				part := nextPart(w, left, geom.Level(num.Sub(w.Generation, first).BitLen()))
				end, pace = num.Add(w.Generation, part), newPacer(geom.LevelFor(part), max(geom.Level(num.Sub(w.Generation, paced).BitLen())-1, shortestSlice))
				if style == world.Striding {
					pace.size, pace.patience = firstStride, 0
				} else if reached == nil {
					pace.patience = 0
				}
			}
			slice, patience = num.Min(pace.size.Side(), num.Sub(end, w.Generation)), pace.patience
		}
		before := time.Now()
		next, err := stepWithin(ctx, patience, s, w, slice, left)
		switch {
		case errors.Is(err, world.ErrOverran):
			pace.overran(next.Longest)
			continue
		case store.IsFull(err) && style != world.Steady && shortages.allowShorter(w.Generation, slice, left):
			pace.crowded(min(geom.LevelFor(slice)-1, next.Longest))
			continue
		case err != nil:
			if reached != nil && w.Generation != lastReported {
				reached(w)
			}
			return w, err
		case num.Equal(next.Generation, w.Generation): // only the style has changed
		case style == world.Steady: // what it has done says nothing of another's speed
			pace, paced = nil, next.Generation
		case num.Equal(num.Sub(next.Generation, w.Generation), slice):
			pace.finished(time.Since(before), time.Since(began))
		default: // a stride of another length says nothing of the slice's
			pace.patience = 0
		}
		w = next.World
	}
}

// nextPart returns the low binary digits of a count that should be taken next,
// after about 2^done generations of the same jump. A pass needs memory for all
// its digits at once. But it goes through every level of the pattern anyway, and
// takes little for the levels above one that stays small.
func nextPart(w world.World, n *big.Int, done geom.Level) *big.Int {
	const budgetPerDigit, fewestDigits = 256 << 10, 64
	digits := max(w.Cells.Workspace().Store().Budget()/budgetPerDigit, fewestDigits)
	end := max(int64(n.TrailingZeroBits()), int64(w.Cells.Level())) + digits
	if end >= int64(n.BitLen()) || w.Cells.Level() < done/2 {
		return n
	}
	return num.Mod(n, geom.Level(end).Side())
}

// shortages counts the generations at which memory ran out while the end was out of reach of such slices.
type shortages struct {
	count int
	last  *big.Int
}

// allowShorter reports whether to try again with a shorter slice. A hard stretch may pass,
// but a run that would have to crawl for ever is better told so. No such stretch is vast.
func (s *shortages) allowShorter(generation, slice, left *big.Int) bool {
	const outOfReach, vast, most = 16, 64, 16
	if generation != s.last && slice.BitLen() > vast {
		s.count += most
	} else if generation != s.last && left.BitLen()-slice.BitLen() > outOfReach {
		s.count++
	}
	s.last = generation
	return s.count <= most && geom.LevelFor(slice) > leanestSlice
}

// stepWithin is a step that gives up with world.ErrOverran, unless patience is 0.
func stepWithin(ctx context.Context, patience time.Duration, s world.Stepper, w world.World, slice, left *big.Int) (world.Outcome, error) {
	if err := ctx.Err(); err != nil {
		return world.Outcome{}, err
	}
	if patience == 0 {
		return s.Step(ctx, w, slice, left)
	}
	attempt, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	next, err := s.Step(attempt, w, slice, left)
	if errors.Is(err, context.DeadlineExceeded) {
		err = cmp.Or(ctx.Err(), world.ErrOverran)
	}
	return next, err
}

// pacer chooses the next slice.
type pacer struct {
	size     geom.Level    // as a power of two
	patience time.Duration // for a slice whose time cannot be foreseen; else 0
	shortest geom.Level

	lastSize geom.Level // of the last slice to finish
	lastTook time.Duration
	// scales is whether twice the generations took well under twice the time, when
	// last compared. Then short slices would throw away Hashlife's whole advantage.
	scales  bool
	repeats int
	held    int // slices to go before the size may change again
}

func newPacer(whole, shortest geom.Level) *pacer {
	p := &pacer{shortest: shortest}
	p.try(whole)
	return p
}

func (p *pacer) try(size geom.Level) {
	p.size, p.patience = size, firstTry
	if size <= p.shortest {
		p.size, p.patience = p.shortest, 0
	}
}

// overran takes a step back. Some part of the pattern did get through 2^longest generations.
func (p *pacer) overran(longest geom.Level) {
	if p.lastSize == 0 {
		p.try(min(p.size-2, longest))
	} else {
		p.size, p.patience = p.lastSize+1, 0
	}
}

// crowded keeps to a shorter size for a while, since memory ran out.
func (p *pacer) crowded(size geom.Level) {
	if p.held == repeatsBeforeProbe { // twice in a row
		size -= size / 4
	}
	*p = pacer{size: max(size, leanestSlice), shortest: p.shortest, held: repeatsBeforeProbe}
}

func (p *pacer) finished(took, elapsed time.Duration) {
	if p.held > 0 {
		p.held--
		return
	}
	var grew geom.Level
	if p.lastSize != 0 {
		grew = p.size - p.lastSize
	}
	switch {
	case grew > 0:
		p.scales, p.repeats = took < p.lastTook*8/5, 0
	case grew < 0:
		p.scales, p.repeats = p.lastTook < took*8/5, 0
	default:
		p.repeats++
	}
	flat := grew > 0 && float64(took) < float64(p.lastTook)*math.Pow(1.25, float64(grew))
	p.lastSize, p.lastTook, p.patience = p.size, took, 0
	switch {
	case flat: // the time goes to the pattern's depth, and doubling alone might take thousands of slices
		p.size, p.patience = p.size+2*grew, max(firstTry, 4*took)
	case took < max(cheapSlice, min(elapsed/4, patientSlice)) || p.scales || p.repeats >= repeatsBeforeProbe:
		p.size++
	case took > slowSlice && p.size > p.shortest:
		p.size--
	}
}
