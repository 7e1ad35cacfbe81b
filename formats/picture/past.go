package picture

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/life/life/hashlife"
)

// MaxAge is how many steps a [Past] looks back: a cell is then as old as it gets, and a trail has faded.
const MaxAge = 32

// A Past lets a picture show time as well as cells. Zoomed out, a pixel counts
// as changed when the number of its cells does, so ash looks old, blinkers and all.
//
// A picture costs one more for each earlier pattern, except those that the last
// picture of the same window has seen. So keep one Past as a pattern runs, do not
// copy it, and change its fields only between pictures.
type Past struct {
	// Patterns are the steps before the pattern that is drawn, the oldest first. The last
	// MaxAge count. What has not changed since the first is as old as can be. For an
	// [Animation] they lead up to its first frame, unless it loops and so is its own past.
	Patterns []*hashlife.Pattern
	Ages     bool // live cells go from First to Second as they age; if they have several states, they darken
	Trails   bool // cells that have died fade away

	mutex sync.Mutex
	last  changeRecord
}

// A changeRecord is what is known of the past of a window, up to a pattern.
type changeRecord struct {
	framing
	pattern      *hashlife.Pattern
	fingerprints []uint32 // tell whether a pixel has changed
	recency      []uint8  // MaxAge if it just has, and one less for each step since
}

// trailing returns the earlier patterns whose trails show.
func (past *Past) trailing() []*hashlife.Pattern {
	if past == nil || !past.Trails {
		return nil
	}
	return past.recent()
}

// pastPixelBytes is a fingerprint, and the recency in both the changeRecord and the frame.
const pastPixelBytes = 6

// pastBytes is what the Past, if there is one, adds to the memory of a frame.
func (im Image) pastBytes(l layout) int64 {
	if im.Past == nil {
		return 0
	}
	return pastPixelBytes * int64(l.frame.X*l.frame.Y)
}

// Capture is like the function [Capture], with ages and trails. A nil Past adds none.
func (past *Past) Capture(p *hashlife.Pattern, w hashlife.Window) *Frame {
	f, _ := past.capture(context.Background(), p, whole(w)) // only cropping to a view can fail
	return f
}

func (past *Past) capture(ctx context.Context, p *hashlife.Pattern, at framing) (*Frame, error) {
	shown, err := at.cropped(ctx, p)
	if err != nil {
		return nil, err
	}
	f := at.capture(shown)
	if past == nil || !past.Ages && !past.Trails {
		return f, nil
	}
	past.mutex.Lock()
	defer past.mutex.Unlock()
	e, steps := &past.last, append(slices.Clip(past.recent()), p)
	seen := slices.Index(steps, e.pattern)
	if seen < 0 || !e.framing.equal(at) {
		*e, seen = changeRecord{framing: at}, -1
		collectFor(pastPixelBytes * int64(len(f.dots)))
		e.fingerprints, e.recency = make([]uint32, len(f.dots)), make([]uint8, len(f.dots))
	}
	for _, step := range steps[seen+1:] {
		if err := e.add(ctx, step); err != nil {
			return nil, err
		}
	}
	collectFor(int64(len(e.recency)))
	f.recency, f.ages, f.trails = slices.Clone(e.recency), past.Ages, past.Trails
	return f, nil
}

func (past *Past) recent() []*hashlife.Pattern {
	return past.Patterns[max(len(past.Patterns)-MaxAge, 0):]
}

// add takes in the next step.
func (e *changeRecord) add(ctx context.Context, p *hashlife.Pattern) error {
	shown, err := e.cropped(ctx, p)
	if err != nil {
		return err
	}
	for start, r := range e.bands(shown, 0) {
		fingerprints, recency := e.fingerprints[start:], e.recency[start:]
		for i, share := range r.Live {
			fingerprint := uint32(0)
			if share > 0 {
				// These bits hold the whole exponent, and leave out the errors of rounding.
				fingerprint = uint32(math.Float64bits(share)>>32) ^ uint32(stateAt(r, i))<<24 | 1
			}
			if fingerprint != fingerprints[i] && e.pattern != nil {
				recency[i] = MaxAge
			} else if recency[i] > 0 {
				recency[i]--
			}
			fingerprints[i] = fingerprint
		}
	}
	e.pattern = p
	return nil
}

// aged returns a pixel that has last changed so many steps ago.
func (f *Frame) aged(p Pixel, age int) Pixel {
	const freshTrail, oldShare = 144, 0.45
	switch {
	case !p.Live() && f.trails && age < MaxAge:
		return Pixel{Ink: Trail, Shade: uint8(freshTrail * (MaxAge - age) / MaxAge)}
	case !p.Live() || !f.ages:
	case f.rule.States() == 2:
		p.Age = uint8(age)
	default:
		p.Shade = max(faintest, uint8(float64(p.Shade)*(1-(1-oldShare)*ageTint[age])))
	}
	return p
}

// ageTint says how old each age looks, from 0 to 1. It has few values, which keeps
// the colours few, and rises fast, since most cells die young.
var ageTint = [MaxAge + 1]float64{
	0, .1, .2, .3, .4, .4, .5, .5, .6, .6, .6, .6, .7, .7, .7, .7, .8, .8, .8, .8, .8, .8, .8, .8, .9, .9, .9, .9, .9, .9, .9, .9, 1,
}
