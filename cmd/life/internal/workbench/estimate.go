package workbench

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/hashlife"
)

// An estimate is the last answer to a question about the cells in a box, which takes too long for the loop.
type estimate[T any] struct {
	job    *Job // that seeks a newer one
	of     *hashlife.Pattern
	box    hashlife.Rect
	answer T
}

// estimateDelay keeps estimates from taking much of a run's time.
const estimateDelay = 150 * time.Millisecond

// renew seeks the answer for the present, unless that is known or being sought.
func (e *estimate[T]) renew(b *Bench, box hashlife.Rect, wait time.Duration, seek func(context.Context, *hashlife.Pattern) T) {
	if p := b.World.Now.Pattern; e.job == nil && (e.of != p || !sameBox(e.box, box)) {
		e.job = b.Start(wait, func(ctx context.Context) func() {
			answer := seek(ctx, p)
			return func() { *e = estimate[T]{nil, p, box, answer} }
		})
	}
}

func (e *estimate[T]) forget() {
	e.job.Stop()
	*e = estimate[T]{}
}

func sameBox(a, b hashlife.Rect) bool {
	return a.Corner().Equal(b.Corner()) && a.Size().Equal(b.Size())
}

// NothingIn reports whether a box is known to hold no cell. Within the
// pattern's own box that takes a look, so the answer may be that of a moment ago.
func (b *Bench) NothingIn(box hashlife.Rect) bool {
	if shared := box.Intersect(b.World.Now.Box); shared.Empty() || sameBox(shared, b.World.Now.Box) {
		return shared.Empty()
	}
	b.sight.renew(b, box, estimateDelay, func(ctx context.Context, p *hashlife.Pattern) bool {
		inside, err := p.WithContext(ctx).Crop(box)
		return err == nil && inside.Empty()
	})
	return b.sight.answer && sameBox(b.sight.box, box)
}

// Focus returns the box for a following view to keep in sight; the world must not
// be empty. With Aids.FollowCore it may be that of a moment ago, while a newer one is sought.
func (b *Bench) Focus() hashlife.Rect {
	now, wait := b.World.Now, estimateDelay
	if !b.Aids.FollowCore || now.Rule().IsLongRange() { // whose ships have other speeds
		return now.Box
	}
	if b.focus.of == nil {
		wait = 0
	}
	b.focus.renew(b, hashlife.Rect{}, wait, func(ctx context.Context, p *hashlife.Pattern) (core hashlife.Rect) {
		if rest, err := withoutShips(ctx, p); err == nil && !rest.Equal(p) { // or else everything is followed
			core, _ = rest.Bounds()
		}
		return core
	})
	if b.focus.answer.Intersect(now.Box).Empty() {
		return now.Box
	}
	return b.focus.answer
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
