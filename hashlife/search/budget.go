package search

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/ash"
)

// A budget is shared by the result and the workers, which give way as the result grows. Only their share
// for analysis is fixed, so that whether a soup can be counted does not depend on what was counted before.

// allowance is how much of all that does not count, like the program itself.
const allowance = 2 << 20

// leastRoom is what the result has even in the smallest budget.
const leastRoom = 1 << 20

// fewestPatterns is how many soups a runner runs at once in the least memory.
const fewestPatterns = 2

// universeBytes is a worker's share for analysis. Any more than the most would only fill up with earlier soups.
func universeBytes(budget int64) int64 { return min(max(budget/4, 1<<20), 32<<20) }

func runnerLimits(budget int64) ash.Limits {
	return ash.Limits{TileSteps: 400_000, CacheBytes: int(min(budget/16, 4<<20)), Patterns: 12}
}

// taken returns the bytes that the workers take. The result may have what a sole worker has not yet needed for analysis.
func (c *collector) taken() int64 {
	const blockBytes = 128 << 10
	n, w := len(c.workers), c.workers[0]
	heap := withGarbage(int64(n)*int64(w.limits.Bytes()) + int64(waitingBlocks(n))*blockBytes)
	if n > 1 {
		return heap + int64(n)*universeBytes(c.budget)
	} else if w.limits.Patterns > fewestPatterns {
		return heap + w.universe.Stats().PeakMemory
	}
	return min(heap+w.universe.Stats().PeakMemory, c.budget+allowance-leastRoom)
}

// makeRoom drops workers, and then has the last run fewer soups at once, until the result fits beside them.
func (c *collector) makeRoom() error {
	for {
		err := c.checkRoom(c.budget, c.taken())
		switch w := c.workers[0]; {
		case err == nil:
			return nil
		case len(c.workers) > 1:
			c.workers = slices.Delete(c.workers, 0, 1)
		case w.limits.Patterns > fewestPatterns:
			w.limits.Patterns--
			w.runner = nil
		default:
			return err
		}
	}
}

// withGarbage adds to bytes on Go's heap the room that its collector needs.
func withGarbage(bytes int64) int64 { return bytes + bytes/4 }

// bytes is what t costs the process. A list is there twice while it grows.
func (t *Tally) bytes() int64 {
	return withGarbage(t.objects.bytes() + 2*9*int64(cap(t.summary.Unsettled)) + 2*16*int64(cap(t.summary.Ranges)))
}

// checkRoom fails if t does not fit in a budget of which so much is taken.
func (t *Tally) checkRoom(budget, taken int64) error {
	if t.bytes() > mostTableBytes {
		return fmt.Errorf("the result is over the limit of %s of memory", humanize.IBytes(mostTableBytes))
	} else if t.bytes()-allowance > budget-taken {
		return memoryError{budget}
	}
	return nil
}

// memoryError is a [*hashlife.MemoryError] for which the result is to blame.
type memoryError struct{ budget int64 }

func (e memoryError) Unwrap() error {
	return &hashlife.MemoryError{Budget: e.budget, Needed: 2 * e.budget}
}

func (e memoryError) Error() string {
	return fmt.Sprintf("the result does not fit in %s of memory", humanize.IBytes(uint64(e.budget)))
}
