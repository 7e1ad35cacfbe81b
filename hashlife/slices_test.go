package hashlife

import (
	"math"
	"testing"
	"time"
)

// paced returns the time of each slice, for a pattern whose slices cost what cost says.
func paced(end Level, cost func(size Level) time.Duration) (slices []time.Duration, total time.Duration) {
	p := pacer{size: shortestSlice}
	for done := 0.0; done < math.Exp2(float64(end)) && len(slices) < 10_000; {
		took := cost(p.size)
		done, total, slices = done+math.Exp2(float64(p.size)), total+took, append(slices, took)
		p.record(took, total)
	}
	return slices, total
}

func TestSlicesOfAChaoticPatternStayShort(t *testing.T) {
	slices, _ := paced(25, func(size Level) time.Duration { return time.Millisecond << size })
	for i, took := range slices {
		if took > 2*slowSlice {
			t.Fatalf("slice %d takes %v", i, took)
		}
	}
}

func TestSlicesOfARegularPatternKeepDoubling(t *testing.T) {
	for _, growth := range []float64{1, 1.3} {
		cost := func(size Level) time.Duration {
			return time.Duration(float64(time.Minute) * math.Pow(growth, float64(size)))
		}
		if slices, _ := paced(40, cost); len(slices) > 50 {
			t.Errorf("if doubling costs %v times as much, 2^40 generations take %d slices", growth, len(slices))
		}
	}
}
