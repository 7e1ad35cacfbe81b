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
	both, err := algebra.Do(ctx, func(ops *algebra.Ops) (both [2]*big.Int, _ error) {
		both[0] = recur.LeastDivisor(ops, multiple, func(n *big.Int) bool { return algebra.InPlace(p, ops.Jump(p, n)) })
		if both[0].BitLen() == 1 {
			both[1] = ops.FirstSoonWhere(before, p.Generation(), p.Equal).Generation()
		}
		return both, nil
	})
	return both[0], both[1], err
}
