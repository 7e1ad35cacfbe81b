package command

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/dustin/go-humanize"
)

// limitHeap keeps Go's own heap, which the engine's budget does not cover, from
// hoarding garbage. Under a limit that live data exceeds the collector would
// never rest, so the limit is set afresh after each collection.
func limitHeap(budget int64) {
	const runtimeOwn = 6 * humanize.MiByte
	live := liveHeap()
	debug.SetMemoryLimit(max(budget/10+12*humanize.MiByte, live+live/4+runtimeOwn))
	runtime.AddCleanup(new(*byte), limitHeap, budget)
}

// liveHeap is what the last collection could not free.
func liveHeap() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
