package search

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/ash"
)

// The workers have fixed shares of a budget, so that whether a soup can be counted
// does not depend on what was counted before. The result has the rest.

// allowance is how much of all that does not count, like the program itself.
const allowance = 3 << 20

// leastRoom is what the result has even in the smallest budget.
const leastRoom = 1 << 20

// universeBytes is a worker's share for analysis. Any more than the most would only fill up with earlier soups.
func universeBytes(budget int64) int64 { return min(max(budget/4, 1<<20), 32<<20) }

func kilnLimits(budget int64) ash.Limits {
	return ash.Limits{TileSteps: 400_000, CacheBytes: int(min(budget/16, 4<<20)), Patterns: int(min(max(budget/(5<<20), 2), 12))}
}

// workersBytes is what n workers take of a budget.
func workersBytes(n int, budget int64) int64 {
	const blockBytes = 128 << 10
	each := universeBytes(budget) + withGarbage(int64(kilnLimits(budget).Bytes()))
	return int64(n)*each + withGarbage(int64(waitingBlocks(n))*blockBytes)
}

// takenBy is workersBytes, but lets the result have what a sole worker has not yet needed for analysis.
func takenBy(workers []*worker, budget int64) int64 {
	taken := workersBytes(len(workers), budget)
	if len(workers) == 1 {
		stats := workers[0].universe.Stats()
		taken = min(taken-stats.Budget+stats.PeakMemory, budget+allowance-leastRoom)
	}
	return taken
}

// withGarbage adds to bytes on Go's heap the room that its collector needs.
func withGarbage(bytes int64) int64 { return bytes + bytes/4 }

// bytes is what t costs the process. A list is there twice while it grows.
func (t *Tally) bytes() int64 {
	return withGarbage(t.objects.bytes() + 2*8*int64(cap(t.summary.Unsettled)) + 2*16*int64(cap(t.summary.Ranges)))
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
