package pace

import (
	"math"
	"testing"
	"time"

	"github.com/life/life/hashlife/internal/geom"
)

// paced returns the time of each attempt on the way to generation 2^end, for a
// pattern whose slices take what cost says, in seconds.
func paced(end geom.Level, cost func(size geom.Level) float64) (attempts []time.Duration) {
	var total time.Duration
	p := newPacer(end, shortestSlice)
	for done := 0.0; done < math.Exp2(float64(end)) && len(attempts) < 10_000; {
		took := time.Duration(min(cost(min(p.size, end)), 1e9) * float64(time.Second))
		if p.patience != 0 && took > p.patience {
			total, attempts = total+p.patience, append(attempts, p.patience)
			p.overran(0)
			continue
		}
		done, total, attempts = done+math.Exp2(float64(p.size)), total+took, append(attempts, took)
		p.finished(took, total)
	}
	return attempts
}

func TestSlicesOfAChaoticPatternStayShort(t *testing.T) {
	for _, fixedCost := range []float64{0, 2} {
		for i, took := range paced(30, func(size geom.Level) float64 { return fixedCost + math.Exp2(float64(size))/1e5 }) {
			if took > 2*slowSlice {
				t.Fatalf("with a fixed cost of %v s, slice %d takes %v", fixedCost, i, took)
			}
		}
	}
}

func TestSlicesOfARegularPatternKeepDoubling(t *testing.T) {
	if attempts := paced(40, func(size geom.Level) float64 { return 60 * math.Pow(1.3, float64(size)) }); len(attempts) > 50 {
		t.Errorf("2^40 generations take %d slices", len(attempts))
	}
}

func TestSlicesOfADeepPatternLeap(t *testing.T) {
	if attempts := paced(1000, func(size geom.Level) float64 { return 0.2 + float64(size)/100 }); len(attempts) > 15 {
		t.Errorf("2^1000 generations take %d slices", len(attempts))
	}
}

func TestSlicesThatKeepRunningOutOfMemoryShrinkFast(t *testing.T) {
	p, failures := newPacer(10_000, shortestSlice), 0
	for ; p.size > 500; failures++ {
		p.crowded(p.size - 1)
	}
	if failures > 12 {
		t.Errorf("%d failures on the way from 2^10000 to 2^500", failures)
	}
}
