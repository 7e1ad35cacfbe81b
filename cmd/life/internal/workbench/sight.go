package workbench

import (
	"context"

	"github.com/life/life/hashlife"
)

// A sight is the last answer to whether a box has any cells in it.
type sight struct {
	job   *Job
	of    *hashlife.Pattern
	box   hashlife.Rect
	empty bool
}

// NothingIn reports whether a box is known to hold no cell. Within the
// pattern's own box that takes a look, so the answer may be that of a moment ago.
func (b *Bench) NothingIn(box hashlife.Rect) bool {
	s, now := &b.sight, b.World.Now
	shared := box.Intersect(now.Box)
	if shared.Empty() || sameBox(shared, now.Box) {
		return shared.Empty()
	}
	known := s.of != nil && sameBox(s.box, box)
	if s.job == nil && (!known || s.of != now.Pattern) {
		s.job = b.Start(focusDelay, func(ctx context.Context) func() {
			inside, err := now.WithContext(ctx).Crop(box)
			return func() { *s = sight{of: now.Pattern, box: box, empty: err == nil && inside.Empty()} }
		})
	}
	return known && s.empty
}

func sameBox(a, b hashlife.Rect) bool {
	return a.Corner().Equal(b.Corner()) && a.Size().Equal(b.Size())
}

func (s *sight) forget() {
	s.job.Stop()
	*s = sight{}
}
