package picture

import (
	"runtime"
	"runtime/metrics"

	"github.com/life/life/hashlife"
)

// mostGarbage is what drawing may add to a heap that is over its limit. Less would cost many more collections.
const mostGarbage = 3 << 20

// garbageBytes is how much of that a picture of p reserves. A small budget must still have room for the picture.
func garbageBytes(p *hashlife.Pattern) int64 { return min(mostGarbage, p.Universe().Stats().Budget/8) }

// collectFor runs Go's collector if so many more bytes would take the heap well past its memory
// limit. Go does not enforce that limit, and drawing makes garbage faster than it is collected.
func collectFor(bytes int64) {
	samples := []metrics.Sample{
		{Name: "/gc/gomemlimit:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	limit, used, garbage := value(0), value(1)-value(2)-value(3), value(4)-value(5)
	if used+bytes > limit && garbage+bytes > mostGarbage {
		runtime.GC()
	}
}
