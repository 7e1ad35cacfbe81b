package hashlife

import (
	"context"
	"errors"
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

// sliceOnPlane tries the whole jump, and if that takes long goes on in slices.
// Little is lost by the switch, since finished results stay in the memo.
func (p *Pattern) sliceOnPlane(ctx context.Context, n *big.Int, reached func(*Pattern)) (*Pattern, error) {
	start, end := time.Now(), sum(p.generation, n)
	p, size, err := p.firstSlice(ctx, n)
	pace := pacer{size: size}
	for err == nil && p.generation.Cmp(end) < 0 {
		reached(p)
		before := time.Now()
		p, err = p.advanceOnPlane(ctx, smaller(pace.size.side(), difference(end, p.generation)))
		pace.record(time.Since(before), time.Since(start))
	}
	return p, err
}

// firstSlice advances by n, or by the first of ever shorter slices to finish in time.
func (p *Pattern) firstSlice(ctx context.Context, n *big.Int) (*Pattern, Level, error) {
	for size := levelFor(n); ; {
		attempt, cancel := ctx, func() {}
		if size > shortestSlice {
			attempt, cancel = context.WithTimeout(ctx, firstTry)
		}
		q, longest, err := p.pass(attempt, smaller(size.side(), n))
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return q, size, err
		}
		size = max(min(size-2, Level(longest)), shortestSlice)
	}
}

// pacer chooses the size of the next slice, as a power of two.
type pacer struct {
	size     Level
	lastSize Level
	lastTook time.Duration
	// scales is whether twice the generations took well under twice the time, when
	// last compared. Then short slices would throw away Hashlife's whole advantage.
	scales  bool
	repeats int
}

func (p *pacer) record(took, elapsed time.Duration) {
	const repeatsBeforeProbe = 4
	switch p.size {
	case p.lastSize + 1:
		p.scales, p.repeats = took < p.lastTook*8/5, 0
	case p.lastSize - 1:
		p.scales, p.repeats = p.lastTook < took*8/5, 0
	default:
		p.repeats++
	}
	p.lastSize, p.lastTook = p.size, took
	switch {
	case took < max(cheapSlice, min(elapsed/4, patientSlice)) || p.scales || p.repeats >= repeatsBeforeProbe:
		p.size++
	case took > slowSlice && p.size > shortestSlice:
		p.size--
	}
}
