package analysis

import (
	"sync"

	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/rule"
)

// knownShapes remembers what shapes do when left alone. A search of catalysts or collisions takes
// thousands of patterns apart, all of the same few objects, so a small one outlives the call.
type knownShapes struct {
	rule   rule.Rule
	odd    bool               // of a flashing background
	pieces map[string][]piece // by shape, with its first cell at 0,0; nil if it does not repeat
	bytes  int                // of the shapes, which have about two for a cell
}

var idleShapes sync.Pool

func shapesFor(model pattern) *knownShapes {
	r := model.Rule()
	odd := r.Alternates() && algebra.IsOdd(model)
	if idle, ok := idleShapes.Get().(*knownShapes); ok && idle.rule == r && idle.odd == odd {
		return idle
	}
	return &knownShapes{rule: r, odd: odd, pieces: map[string][]piece{}}
}

func (k *knownShapes) add(shape string, own []piece) {
	const most = 1 << 14
	if len(k.pieces) == most {
		clear(k.pieces)
		k.bytes = 0
	}
	k.pieces[shape], k.bytes = own, k.bytes+len(shape)
}

// release keeps k for the next call, unless it is large, or what it learned may come from operations that had failed.
func (k *knownShapes) release(ops *algebra.Ops) {
	const mostBytes = 32 << 10
	if k.bytes <= mostBytes && ops.OK() {
		idleShapes.Put(k)
	}
}
