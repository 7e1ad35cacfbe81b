package hashlife_test

import (
	"testing"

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
