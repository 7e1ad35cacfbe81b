package analysis

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/recur"
)

// Repetition is for a caller that has seen p repeat in place after multiple generations,
// which it takes on trust. It returns the least period, which divides multiple. For an
// empty p multiple is ignored, unless the background flashes. It takes any rule.
//
// If the period is 1, since is the generation at which the pattern stopped changing,
// sought from before on, which must be p or an earlier generation of it. For any other
// period since is nil.
func Repetition(ctx context.Context, before, p *hashlife.Pattern, multiple *big.Int) (period, since *big.Int, err error) {
	if p.Empty() && !p.Rule().Alternates() {
		multiple = big.NewInt(1)
	}
	if !num.Less(nil, multiple) || num.Less(p.Generation(), before.Generation()) {
		return nil, nil, errors.New("a repetition needs a multiple of 1 or more, and a generation that is not later")
	}
	both, err := algebra.Do(ctx, func(ops *algebra.Ops) ([2]*big.Int, error) {
		least := recur.LeastDivisor(ops, multiple, func(n *big.Int) bool { return algebra.InPlace(p, ops.Jump(p, n)) })
		if least.BitLen() > 1 {
			return [2]*big.Int{least, nil}, nil
		}
		// Doubling first makes the cost that of the wait, however late p is.
		known := before
		for wait := big.NewInt(1); ops.OK() && !known.Equal(p) && num.Less(known.Generation(), p.Generation()); wait = num.Scale(wait, 2) {
			before, known = known, ops.Jump(known, wait)
		}
		return [2]*big.Int{least, ops.FirstWhere(before, known.Generation(), p.Equal).Generation()}, nil
	})
	return both[0], both[1], err
}
