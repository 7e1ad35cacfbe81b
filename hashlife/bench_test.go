package hashlife_test

import (
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

func BenchmarkGunToGoogol(b *testing.B) {
	for b.Loop() {
		gun := patternOf(newUniverse(hashlife.Options{Memory: 1 << 30}), life, drawn(gosper))
		must(gun.Advance(b.Context(), tenTo(100))).Population()
	}
}

func BenchmarkSingleSteps(b *testing.B) {
	p := patternOf(newUniverse(hashlife.Options{}), life, drawn(glider))
	for b.Loop() {
		p = jump(p, 1)
	}
}

// BenchmarkSmallJobs are those of a catalyst search.
func BenchmarkSmallJobs(b *testing.B) {
	u := newUniverse(hashlife.Options{Threads: 1, Memory: 64 << 20})
	herschel, eater := must(formats.Parse(u, "o$obo$3o$2bo!")), must(formats.Parse(u, "2o$obo$2bo$2b2o!"))
	for _, job := range []struct {
		name                string
		checks, generations int64
	}{{"union", 0, 0}, {"trial", 1, 100}, {"stepwise", 100, 1}} {
		b.Run(job.name, func(b *testing.B) {
			for i := int64(0); b.Loop(); i++ {
				catalyst := eater.Shift(hashlife.Pt(i%41-20, i/41%41-20))
				p := must(herschel.Union(catalyst))
				for range job.checks {
					p = must(p.Step(job.generations))
					must(catalyst.Minus(p)).Empty()
				}
			}
		})
	}
}
