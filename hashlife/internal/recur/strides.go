package recur

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"time"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
)

// ShortStep is the distance between the early generations that [ByStrides] remembers. It
// sees only the multiples of a period that this divides, but where there are gliders nearly all are.
const ShortStep = 4

// ByStrides looks for the cycle of a pattern on the plane that is in it from the start, or soon after.
// A short step of a large pattern costs almost as much as a long one, so it takes few of either.
//
// It remembers the first generations, a short step apart, for as long as one stride. Then it goes on in
// strides, and a period has passed when one lands on a remembered generation. The stride doubles as time
// goes on, which keeps both kinds of step near the square root of the period.
//
// It gives up after so many generations, or when the pattern is no longer much like the first. Each
// stride that shows no repeat is passed to reached.
func ByStrides(ops *algebra.Ops, first pattern, most int64, reached func(pattern)) (Cycle, bool) {
	w := &walk{ops: ops, first: first, history: New(first, false), began: time.Now()}
	w.see(first, first)
	early, latest, ahead := first, first, first
	for stride := int64(4 * ShortStep); !w.found && ops.OK() && w.age(latest) < most && sizedLike(latest, first); {
		if w.age(latest)/stride >= stride/2 {
			if !filledLike(latest, first) { // which costs too much to ask at each stride
				break
			}
			stride *= 2
		}
		for w.age(early)+ShortStep < stride && !w.found && ops.OK() {
			early = w.see(early, ops.Advance(early, ShortStep))
		}
		if w.age(ahead) < w.age(latest) {
			ahead = latest
		}
		ahead = w.leap(ahead, stride, most)
		if !w.found {
			latest = w.see(latest, ops.Advance(latest, stride))
		}
		if !w.found && ops.OK() {
			reached(latest)
		}
	}
	return w.cycle, w.found && ops.OK()
}

// A walk is the generations of one pattern that have been seen, in any order.
type walk struct {
	ops     *algebra.Ops
	first   pattern
	history *Search
	cycle   Cycle
	found   bool

	began   time.Time
	leaping time.Duration // the part of the time since then that went to leaps
}

func (w *walk) age(p pattern) int64 { return num.Sub(p.Generation(), w.first.Generation()).Int64() }

// see notes p, which was reached from before, and returns it.
func (w *walk) see(before, p pattern) pattern {
	earlier, _ := w.history.See(w.ops, p, true)
	if earlier == nil {
		return p
	}
	m, _ := recurrence(earlier, p)
	// From here it is a short way to see whether the cycle begins at once.
	if rest := m.Period - w.age(before); rest >= 0 {
		if _, same := recurrence(w.first, w.ops.Advance(before, rest)); same {
			earlier = w.first
		}
	}
	w.cycle, w.found = Shortest(w.ops, earlier, m), true
	return p
}

// leap goes ahead of the strides, through the generations that are a small number times a power of two.
// Some machines have such a period so that Hashlife can leap over it, which strides would waste. For others
// leaps are of no use, so they get a small share of the time. That changes the route but not the cycle.
func (w *walk) leap(p pattern, stride, most int64) pattern {
	const share, leapsPerDoubling = 6, 8
	for !w.found && w.age(p) < most {
		length, patience := int64(1)<<bits.Len64(uint64(w.age(p)))/(2*leapsPerDoubling), time.Since(w.began)/share
		if length <= stride || w.leaping > patience || !sizedLike(p, w.first) || !filledLike(p, w.first) {
			break
		}
		began := time.Now()
		next := w.ops.JumpWithin(p, big.NewInt(length-w.age(p)%length), patience)
		w.leaping += time.Since(began)
		if next == nil {
			break
		}
		p = w.see(p, next)
	}
	return p
}

// sizedLike and filledLike report whether p is near enough to first, in its box and its population, to be a phase of the same machine.
func sizedLike(p, first pattern) bool {
	const slack = 64
	size := algebra.Bounds(first).Size()
	_, near := algebra.Bounds(p).Size().Sub(size).Within(slack + num.AtMost(num.Max(size.X, size.Y), 1<<60)/8)
	return near
}

func filledLike(p, first pattern) bool {
	return num.Less(p.Population(), num.Scale(first.Population(), 2)) && num.Less(first.Population(), num.Scale(p.Population(), 2))
}

// Claimed returns the cycle of a pattern on the plane, if that repeats after so many generations.
func Claimed(ops *algebra.Ops, p pattern, period int64) (Cycle, bool) {
	by, same := ops.Advance(p, period).Repeats(p)
	if !same {
		return Cycle{}, false
	}
	shift, fits := geom.Point(by).Within(math.MaxInt64)
	if !fits {
		ops.Check(fmt.Errorf("in %d generations it moves by %v, which is too far to divide; try a smaller period", period, by))
	}
	return Shortest(ops, p, Motion{period, shift}), true
}
