package step

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/longrange"
	"github.com/life/life/hashlife/internal/store"
)

// stepLongRange is stepLeaves under a rule of long range, whose recursion may end at a higher level.
func (w *worker) stepLongRange(j job) {
	p := w.pass
	if w.cells.longRange == nil || w.cells.longRange.Program != p.longRange {
		w.dropLongRange()
		if err := w.store.Scratch.Reserve(p.longRange.Bytes(), w.writer); err != nil {
			p.fail(err)
			return
		}
		w.cells.longRange = longrange.NewStepper(p.longRange)
	}
	for i := 0; i < len(j.squares) && !p.failed(); i++ {
		w.cells.longRange.Clear()
		w.spread(j.squares[i], j.level-1, 0, 0)
		w.cells.longRange.Step(p.generations(j) >> p.slowdown)
		j.results[i] = w.gatherMiddle(j.level)
	}
	work := len(j.squares) << (2 * (j.level - kernelLevel))
	w.worked, w.everWorked = w.worked+work, w.everWorked+work
}

func (w *worker) dropLongRange() {
	if s := w.cells.longRange; s != nil {
		w.store.Scratch.Release(s.Bytes())
		w.cells.longRange = nil
	}
}

// spread draws four squares of a level.
func (w *worker) spread(q store.Quad, level geom.Level, left, top int) {
	for i, id := range q.Quarters() {
		switch x, y := left+i&1<<level, top+i>>1<<level; {
		case id == store.Empty:
		case level > store.LeafLevel:
			w.spread(w.store.Children(id), level-1, x, y)
		default:
			for plane := range w.pass.planes {
				w.cells.longRange.Set(x, y, plane, w.store.Plane(id, plane))
			}
		}
	}
}

// gatherMiddle returns the middle of the square that has been stepped. The caller must hold it before it next yields.
func (w *worker) gatherMiddle(level geom.Level) store.ID {
	s, across, f := w.cells.longRange, 1<<(level-kernelLevel), w.frames.push()
	defer w.frames.pop()
	f.clearResults(across * across)
	start := int64(across * store.LeafSide / 2)
	box := s.Box().Moved(geom.Cell{X: -start, Y: -start}).Intersect(geom.Box{Width: 2 * start, Height: 2 * start})
	left, right := int(box.X/store.LeafSide), int((box.X+box.Width+store.LeafSide-1)/store.LeafSide)
	for row := int(box.Y / store.LeafSide); int64(row*store.LeafSide) < box.Y+box.Height; row++ {
		_, leaves := w.cells.group(w.pass.planes, right-left)
		for plane := range leaves {
			for i := range leaves[plane] {
				s.Get(int(start)+(left+i)*store.LeafSide, int(start)+row*store.LeafSide, plane, &leaves[plane][i])
			}
		}
		w.pass.fail(w.writer.Stacks(leaves, f.results[row*across+left:][:right-left]))
	}
	return Worker{w}.JoinGrid(f.results, across, across)
}
