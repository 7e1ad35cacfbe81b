package command

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/dustin/go-humanize"
)

// limitHeap keeps Go's own heap, which the engine's budget does not cover, from hoarding garbage.
// It also puts off the first collection, which a small job then never needs.
func limitHeap(budget int64) {
	const firstGoal, roomy = 300, 256 * humanize.MiByte // percent of Go's usual 4 MiB, and a budget in which that is a trifle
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
