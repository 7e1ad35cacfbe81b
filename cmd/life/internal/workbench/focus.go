package workbench

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/hashlife"
)

// A focus is the last answer to where a world's cells are, without its flying ships.
type focus struct {
	job  *Job
	of   *hashlife.Pattern
	core hashlife.Rect // empty if it is unknown, or if all or none of the cells are ships
}

// focusDelay keeps the search for ships from taking much of a run's time.
const focusDelay = 150 * time.Millisecond

// Focus returns the box for a following view to keep in sight; the world must not
// be empty. With Aids.FollowCore it may be that of a moment ago, while a newer one is sought.
func (b *Bench) Focus() hashlife.Rect {
	f, now := &b.focus, b.World.Now
	if !b.Aids.FollowCore || now.Rule().IsLongRange() { // whose ships have other speeds
		return now.Box
	}
	if f.job == nil && f.of != now.Pattern {
		wait := focusDelay
		if f.of == nil {
			wait = 0
		}
		f.job = b.Start(wait, func(ctx context.Context) func() {
			var core hashlife.Rect
			if rest, err := withoutShips(ctx, now.Pattern); err == nil && !rest.Equal(now.Pattern) { // or else everything is followed
				core, _ = rest.Bounds()
			}
			return func() { *f = focus{of: now.Pattern, core: core} }
		})
	}
	if f.core.Empty() || f.core.Intersect(now.Box).Empty() {
		return now.Box
	}
	return f.core
}

func (f *focus) forget() {
	f.job.Stop()
	*f = focus{}
}

// withoutShips removes the cells that travel like a glider, at c/4 diagonally, or like the
// next commonest ships, at c/2 along a row or column. Being set operations, this costs no
// more for a line of 10^17 gliders than for a few. It is for aiming a camera: now and
// then it also takes a cell whose place on that course is live by chance.
func withoutShips(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
	const period = 4
	periods := [...]int64{1, 2, 9}
	var later [len(periods)]*hashlife.Pattern
	var err error
	for i, n := range periods {
		if later[i], err = p.Advance(ctx, big.NewInt(n*period)); err != nil {
			return nil, err
		}
	}
	rest := p
	for _, move := range [...][2]int64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
		ships := rest
		for i, n := range periods {
			if ships, err = ships.WithContext(ctx).Intersect(later[i].Shift(hashlife.Pt(-n*move[0], -n*move[1]))); err != nil {
				return nil, err
			}
		}
		if rest, err = rest.WithContext(ctx).Minus(ships); err != nil {
			return nil, err
		}
	}
	return rest, nil
}
