package step

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// SquaresPerSample is how many squares a thread works out for each that a [Watcher] sees.
const SquaresPerSample = 1024

// A Watcher is shown a sample of the squares that were not in a memo, from any thread. Its error ends the pass.
type Watcher func(geom.Level, store.Quad) error

// sample shows the square of j that is due.
func (w *worker) sample(j job) {
	due := j.squares[len(j.squares)+w.unsampled]
	w.unsampled = max(w.unsampled+SquaresPerSample, 0)
	if watcher := w.pass.watcher; watcher != nil {
		w.pass.fail(watcher(j.level, due))
	}
}
