package files

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/dustin/go-humanize"

	"github.com/life/life/hashlife"
)

// This file has the shares of the memory budget that the command line takes for itself.

// WorkerShare divides the memory and the threads among at most so many workers,
// since one Universe advances one pattern at a time.
func (c *Job) WorkerShare(most int) (share hashlife.Options, workers int) {
	const leastShare = 64 * humanize.MiByte
	budget, threads := c.Universe.Stats().Budget, cmp.Or(c.Threads, runtime.GOMAXPROCS(0))
	workers = int(min(int64(min(threads, most)), max(budget/leastShare, 1)))
	return hashlife.Options{Memory: budget / int64(workers), Threads: threads / workers}, workers
}

// WorthKeeping reports whether a worker should take u on to its next pattern. What u remembers
// of one seldom helps with the next, so a worker starts afresh long before its share is full.
func WorthKeeping(u *hashlife.Universe, share hashlife.Options) bool {
	return u.Stats().Memory <= min(8*humanize.MiByte, share.Memory/2)
}

// limitHeap keeps Go's own heap, which the engine's budget does not cover, from filling with garbage.
// It also puts off the first collection, which a small job then never needs.
func limitHeap(budget int64) {
	const firstGoal, roomy = 300, 256 * humanize.MiByte // percent of Go's usual 4 MiB, and a budget in which that is negligible
	if budget >= roomy {
		usual := debug.SetGCPercent(firstGoal)
		runtime.AddCleanup(new(*byte), func(usual int) { debug.SetGCPercent(usual) }, usual)
	}
	setHeapLimit(budget, 0)
}

// setHeapLimit does so again after each collection, since under a limit that live data exceeds the collector would never rest.
func setHeapLimit(budget, live int64) {
	const runtimeOwn = 6 * humanize.MiByte
	debug.SetMemoryLimit(max(budget/10+12*humanize.MiByte, live+live/4+runtimeOwn))
	runtime.AddCleanup(new(*byte), func(budget int64) { setHeapLimit(budget, liveHeap()) }, budget)
}

// liveHeap is what the last collection could not free.
func liveHeap() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
