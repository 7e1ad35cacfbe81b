package explorer

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
)

type fateKind uint8

const (
	undecided fateKind = iota
	diedOut
	stoppedChanging
	oscillating
)

// A fate is how a world ends up.
type fate struct {
	kind   fateKind
	since  *big.Int // the first generation it holds for; for an oscillation, when it was noticed
	period *big.Int
}

// final reports whether nothing will ever happen again.
func (f fate) final() bool { return f.kind == diedOut || f.kind == stoppedChanging }

func (f fate) String() string {
	switch f.kind {
	case diedOut:
		return "Died out at generation " + number(f.since)
	case stoppedChanging:
		return "Stopped changing at generation " + number(f.since)
	case oscillating:
		return "Oscillates with period " + number(f.period)
	}
	return ""
}

// judge looks for the fate of a world that began at first and has reached now.
// Its answers are exact whatever the size of the steps.
func judge(ctx context.Context, t timeline, first, now moment) (fate, error) {
	kind := diedOut
	if !now.lifeless() || now.Rule().Alternates() {
		gap := t.recurrence(now)
		if gap == nil {
			return fate{}, nil
		}
		period, err := leastPeriod(ctx, now.Pattern, gap)
		if err != nil {
			return fate{}, err
		}
		if period.Cmp(one()) > 0 {
			return fate{oscillating, now.Generation(), period}, nil
		}
		kind = stoppedChanging
	}
	before := t.latest(now.Generation(), first, func(m moment) bool { return !m.sameCells(now) })
	since, err := firstEqual(ctx, before.Pattern, now.Pattern)
	return fate{kind: kind, since: since}, err
}

// firstEqual returns the generation at which p becomes end, which never changes.
// Strides double until one arrives, and then halve.
func firstEqual(ctx context.Context, p, end *hashlife.Pattern) (*big.Int, error) {
	if p.Equal(end) {
		return p.Generation(), nil
	}
	arrived := false
	for stride := one(); stride.Sign() > 0; {
		next, err := p.Advance(ctx, stride)
		if err != nil {
			return nil, err
		}
		if next.Equal(end) {
			arrived = true
		} else {
			p = next
		}
		if arrived {
			stride = new(big.Int).Rsh(stride, 1)
		} else {
			stride = new(big.Int).Lsh(stride, 1)
		}
	}
	return sum(p.Generation(), one()), nil
}

// leastPeriod returns the period of p, given a multiple of it. Each prime is
// taken out of the multiple, and put back as often as p needs it to recur.
func leastPeriod(ctx context.Context, p *hashlife.Pattern, multiple *big.Int) (*big.Int, error) {
	period := multiple
	for _, prime := range primeFactors(multiple) {
		trial := withoutFactor(period, prime)
		for ; trial.Cmp(period) < 0; trial = new(big.Int).Mul(trial, prime) {
			if trial.Bit(0) == 1 && p.Rule().Alternates() {
				continue
			}
			later, err := p.Advance(ctx, trial)
			if err != nil {
				return nil, err
			}
			if later.Equal(p) {
				break
			}
		}
		period = trial
	}
	return period, nil
}

// primeFactors returns the distinct primes of n below 2^16, and then whatever is left of n.
func primeFactors(n *big.Int) []*big.Int {
	var primes []*big.Int
	for d := int64(2); d < 1<<16 && n.Cmp(big.NewInt(d*d)) >= 0; d++ {
		if rest := withoutFactor(n, big.NewInt(d)); rest.Cmp(n) < 0 {
			primes, n = append(primes, big.NewInt(d)), rest
		}
	}
	if n.Cmp(one()) > 0 {
		primes = append(primes, n)
	}
	return primes
}

func withoutFactor(n, factor *big.Int) *big.Int {
	for {
		quotient, remainder := new(big.Int).QuoRem(n, factor, new(big.Int))
		if remainder.Sign() != 0 {
			return n
		}
		n = quotient
	}
}
