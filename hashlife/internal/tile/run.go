package tile

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
)

const (
	// batchSize is how many tiles a thread takes at a time.
	batchSize = 16
	// A step is shared only if each thread gets this many tiles, a few microseconds' worth.
	tilesPerThread = 24
	// soloTiles is how many are stepped before threads are started: about half a millisecond's worth.
	soloTiles = 2048
)

// crew is the threads of a run. The first opens each step, and waits only for
// those that have joined in, so one that has lost its core holds nobody up.
type crew struct {
	workers     []*worker
	threads     int
	stepped     int // tiles, in all
	generations int // of the open step
	_           [64]byte
	open        atomic.Int64 // the number of the step that helpers may join; 0 for none, and negative at the end
	busy        atomic.Int32
	_           [64]byte
}

type worker struct {
	// Each has a stretch of the tiles, which is mostly the same from step to step and so
	// stays in its cache. When that is done it takes from the others.
	next atomic.Int64
	end  int64
	_    [64]byte

	woken   []uint64    // a bit for each tile, a word for each chunk
	wanted  []geom.Cell // woken, but missing
	jobs    [batchSize]kernel.TileJob
	scratch kernel.Scratch
}

// Run advances the field by up to n generations, and returns how many. It stops at the
// end of the step in which the deadline passes, or when nothing changes any more.
func (f *Field) Run(ctx context.Context, n int64, deadline time.Time) (done int64, err error) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer f.open.Store(-1)
	f.open.Store(0)
	for from, started, nextCheck := f.done, 1, f.stepped; ; {
		if done = f.done - from; done == n || err != nil {
			return done, err
		}
		if f.stepped >= nextCheck && done > 0 {
			if err = ctx.Err(); err != nil || time.Now().After(deadline) {
				return done, err
			}
			nextCheck = f.stepped + soloTiles/4
		}
		switch left := n - done; {
		case left < Stride: // what sleeps through a whole step may still change in a shorter one
			if err = f.wakeAll(); err == nil {
				err = cmp.Or(f.step(int(left), 1), f.resume())
			}
		case len(f.awake) == 0:
			return done, nil
		default:
			sharers := min(f.threads, max(len(f.awake)/tilesPerThread, 1))
			for ; started < sharers && f.stepped >= soloTiles; started++ {
				if started == len(f.workers) {
					f.workers = append(f.workers, &worker{woken: make([]uint64, len(f.chunks))})
				}
				w, number := f.workers[started], started
				helpers.Go(func() { f.help(w, number) })
			}
			err = f.step(Stride, min(sharers, started))
		}
	}
}

// resume prepares for more steps after a short one, which may have changed the phase of the rule.
func (f *Field) resume() error {
	if f.start.Rule.Alternates() && f.generations%2 != 0 {
		f.program = f.program.Shifted()
	}
	return f.wakeAll()
}

// step advances the tiles that are awake, and wakes those for the next step.
func (f *Field) step(generations, sharers int) error {
	for i, w := range f.workers {
		w.next.Store(int64(len(f.awake) * min(i, sharers) / sharers))
		w.end = int64(len(f.awake) * min(i+1, sharers) / sharers)
	}
	if f.generations = generations; sharers > 1 {
		f.open.Store(f.done + 1)
	}
	f.work(f.workers[0], 0)
	f.open.Store(0)
	for spins := 1; f.busy.Load() != 0; spins++ {
		idle(spins)
	}
	f.done, f.stepped, f.parity = f.done+int64(generations), f.stepped+len(f.awake), f.parity^1
	return f.gatherWoken()
}

func (f *Field) help(w *worker, number int) {
	for last, spins := int64(0), 1; ; spins++ {
		switch step := f.open.Load(); {
		case step < 0:
			return
		case step == 0 || step == last:
			idle(spins)
		default:
			if f.busy.Add(1); f.open.Load() == step {
				f.work(w, number)
			}
			f.busy.Add(-1)
			last, spins = step, 0
		}
	}
}

// idle passes a moment of waiting: it spins, then lets other goroutines run, then sleeps.
func idle(spins int) {
	if spins > 1<<17 {
		time.Sleep(100 * time.Microsecond)
	} else if spins%(1<<10) == 0 {
		runtime.Gosched()
	}
}

func (f *Field) work(w *worker, number int) {
	for i := range f.workers {
		from := f.workers[(number+i)%len(f.workers)]
		for {
			start := from.next.Add(batchSize) - batchSize
			if start >= from.end {
				break
			}
			f.stepBatch(w, f.awake[start:min(start+batchSize, from.end)])
		}
	}
}

func (f *Field) stepBatch(w *worker, batch []index) {
	jobs, now := w.jobs[:len(batch)], f.parity&1
	for i, number := range batch {
		t := f.tile(number)
		for way, other := range &t.around {
			jobs[i].Around[way] = &f.tile(other).cells[now]
		}
		jobs[i].Out = &t.cells[now^1]
	}
	f.program.StepTiles(&w.scratch, jobs, f.generations)
	for i, number := range batch {
		w.wake(f.tile(number), &jobs[i].Changed)
	}
}

// wake wakes the tiles that are within reach of the changes in t.
func (w *worker) wake(t *tile, changed *[3]uint64) {
	var ways uint
	for band, columns := range changed {
		ways |= uint(min(columns&kernel.TileWest, 1)|min(columns, 1)<<1|min(columns&kernel.TileEast, 1)<<2) << (3 * band)
	}
	for ; ways != 0; ways &= ways - 1 {
		way := bits.TrailingZeros(ways)
		if i := uint32(t.around[way]); i != uint32(missing) {
			w.woken[i/chunkSize] |= 1 << (i % chunkSize)
		} else {
			w.wanted = append(w.wanted, neighbour(t.place, way))
		}
	}
}

// wakeAll wakes the tiles that are within reach of any cell, or were awake.
func (f *Field) wakeAll() error {
	lead := f.workers[0]
	for t := range f.all {
		rows := &t.cells[f.parity]
		lead.wake(t, &[3]uint64{union(rows[:Stride]), union(rows[:]) | union(t.cells[f.parity^1][:]), union(rows[side-Stride:])})
	}
	return f.gatherWoken()
}

// gatherWoken lists the tiles that the workers have woken, and makes those that are missing.
func (f *Field) gatherWoken() error {
	lead := f.workers[0]
	for _, w := range f.workers {
		for _, place := range w.wanted {
			i, err := f.provide(place)
			if err != nil {
				return err
			}
			lead.woken[i/chunkSize] |= 1 << (i % chunkSize)
		}
		if w.wanted = w.wanted[:0]; w != lead {
			for i, word := range w.woken {
				lead.woken[i] |= word
			}
			clear(w.woken)
		}
	}
	if len(f.byPlace) >= f.sweepAt {
		f.sweep(lead.woken)
	}
	f.awake = f.awake[:0]
	for i, word := range lead.woken {
		for ; word != 0; word &= word - 1 {
			f.awake = append(f.awake, index(i*chunkSize+bits.TrailingZeros64(word)))
		}
	}
	clear(lead.woken)
	return nil
}
