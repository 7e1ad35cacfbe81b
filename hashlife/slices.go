package hashlife

import (
	"context"
	"errors"
	"math"
	"math/big"
	"time"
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
	shortestSlice Level = 6
)

// sliceOnPlane tries each part of a jump whole, and if that takes long goes on
// in slices. Little is lost by the switch, since finished results stay in the memo.
func (p *Pattern) sliceOnPlane(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	began, first, last := time.Now(), p.generation, sum(p.generation, n)
	for p.generation.Cmp(last) < 0 {
		done := Level(difference(p.generation, first).BitLen())
		part := p.nextPart(difference(last, p.generation), done)
		end := sum(p.generation, part)
		pace := newPacer(levelFor(part), max(done-1, shortestSlice))
		for p.generation.Cmp(end) < 0 {
			before := time.Now()
			q, longest, err := p.passWithin(ctx, pace.patience, smaller(pace.size.side(), difference(end, p.generation)))
			if errors.Is(err, errOverran) {
				pace.overran(Level(longest))
				continue
			} else if err != nil {
				return nil, err
			}
			pace.finished(time.Since(before), time.Since(began))
			if p = q; p.generation.Cmp(last) < 0 {
				reached(p)
			}
		}
	}
	return p, nil
}

var errOverran = errors.New("the slice took too long")

// passWithin is [Pattern.pass] that gives up with errOverran, unless patience is 0.
func (p *Pattern) passWithin(ctx context.Context, patience time.Duration, n *big.Int) (*Pattern, int, error) {
	if patience == 0 {
		return p.pass(ctx, n)
	}
	attempt, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	q, longest, err := p.pass(attempt, n)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = errOverran
	}
	return q, longest, err
}

// pacer chooses the next slice.
type pacer struct {
	size     Level         // as a power of two
	patience time.Duration // for a slice whose time cannot be foreseen; else 0
	shortest Level

	lastSize Level // of the last slice to finish
	lastTook time.Duration
	// scales is whether twice the generations took well under twice the time, when
	// last compared. Then short slices would throw away Hashlife's whole advantage.
	scales  bool
	repeats int
}

func newPacer(whole, shortest Level) *pacer {
	p := &pacer{shortest: shortest}
	p.try(whole)
	return p
}

func (p *pacer) try(size Level) {
	p.size, p.patience = size, firstTry
	if size <= p.shortest {
		p.size, p.patience = p.shortest, 0
	}
}

// overran takes a step back. Some part of the pattern did get through 2^longest generations.
func (p *pacer) overran(longest Level) {
	if p.lastSize == 0 {
		p.try(min(p.size-2, longest))
	} else {
		p.size, p.patience = p.lastSize+1, 0
	}
}

func (p *pacer) finished(took, elapsed time.Duration) {
	const repeatsBeforeProbe = 4
	var grew Level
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
