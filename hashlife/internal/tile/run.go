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
	"github.com/life/life/hashlife/internal/world"
)

const (
	// batchSize is how many tiles a thread takes at a time.
	batchSize = 32
	// A step is shared only if each thread gets this many tiles, a few microseconds' worth.
	tilesPerThread = 24
	// soloTiles is how many are stepped before threads are started: about half a millisecond's worth.
	soloTiles = 2048
)

// workerPool is the threads of a run. The first opens each step, and waits only for
// those that have joined in, so one that has lost its core holds nobody up.
type workerPool struct {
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

	woken   []uint64 // a bit for each tile, a word for each chunk
	news    []uint64 // by tile, the rows of its square that have changed
	wanted  []wanted
	jobs    [batchSize]kernel.TileJob
	scratch kernel.Scratch
}

// wanted is a tile that has been woken, but is missing.
type wanted struct {
	place geom.Cell
	news  uint64
}

// awake is the rows of a tile that are within reach of a change.
type awake struct {
	index
	top, height uint8
}

func newAwake(i index, news uint64) awake {
	const grain = kernel.TileGrain
	top := max(bits.TrailingZeros64(news)-2*Stride, 0) &^ (grain - 1)
	end := (min(bits.Len64(news), side) + grain - 1) &^ (grain - 1)
	return awake{i, uint8(top), uint8(end - top)}
}

// Run advances the field by up to n generations, and returns how many. It stops
// sooner if the monitor says so, or when nothing changes any more.
func (f *Field) Run(ctx context.Context, n int64, monitor world.Monitor) (done int64, err error) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer f.open.Store(-1)
	f.open.Store(0)
	told := f.done
	defer func() { monitor(float64(f.done - told)) }()
	for from, started, nextCheck := f.done, 1, f.stepped; ; {
		done = f.done - from
		if done == n || err != nil {
			return done, err
		}
		if f.stepped >= nextCheck && done > 0 {
			goOn := monitor(float64(f.done - told))
			told, err = f.done, ctx.Err()
			if err != nil || !goOn {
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
					f.workers = append(f.workers, &worker{woken: make([]uint64, len(f.chunks)), news: make([]uint64, len(f.chunks)*chunkSize)})
				}
				w, number := f.workers[started], started
				helpers.Go(func() { f.help(w, number) })
			}
			err = f.step(Stride, min(sharers, started))
			f.watchForRepeats()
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
	f.generations = generations
	if sharers > 1 {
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
			f.busy.Add(1)
			if f.open.Load() == step {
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

// byHeight is a counting sort, highest first, since tiles that share a vector are stepped to one height.
type byHeight [kernel.MostStripHeight/kernel.TileGrain + 1]uint32

func (o *byHeight) count(height int) { o[uint(height)/kernel.TileGrain-1]++ }

func (o *byHeight) sum() {
	for i := len(o) - 2; i >= 0; i-- {
		o[i] += o[i+1]
	}
}

func (o *byHeight) next(height int) uint32 {
	place := &o[uint(height)/kernel.TileGrain]
	*place++
	return *place - 1
}

func (f *Field) stepBatch(w *worker, batch []awake) {
	var order byHeight
	for _, a := range batch {
		order.count(int(a.height))
	}
	order.sum()
	var tiles [batchSize]*links
	jobs, now, chunks := w.jobs[:len(batch)], f.parity&1, f.chunks
	for _, a := range batch {
		place := order.next(int(a.height))
		t, j := f.links(a.index), &jobs[place]
		tiles[place%batchSize] = t
		for way, other := range &t.around {
			j.Around[way] = &chunks[uint32(other)/chunkSize].cells[now][uint32(other)%chunkSize]
		}
		j.Out, j.Top, j.Height = f.cells(a.index, now^1), int(a.top), int(a.height)
	}
	f.program.StepTiles(&w.scratch, jobs, f.generations)
	for i := range jobs {
		w.wake(tiles[i], &jobs[i].Changed)
	}
}

// wake tells the tiles around t of the changes that are within their reach.
func (w *worker) wake(t *links, changed *kernel.TileRows) {
	for column, rows := range changed {
		if rows == 0 {
			continue
		}
		w.tell(t, 3+column, rows<<Stride)
		if news := rows << (side + Stride); news != 0 {
			w.tell(t, column, news)
		}
		if news := rows >> (side - Stride); news != 0 {
			w.tell(t, 6+column, news)
		}
	}
}

func (w *worker) tell(t *links, way int, news uint64) {
	if i := t.around[way]; i != missing {
		w.hear(i, news)
	} else {
		w.wanted = append(w.wanted, wanted{neighbour(t.place, way), news})
	}
}

func (w *worker) hear(i index, news uint64) {
	w.woken[uint32(i)/chunkSize] |= 1 << (uint32(i) % chunkSize)
	w.news[i] |= news
}

// wakeAll wakes whatever is within reach of a cell, of this step or the last.
func (f *Field) wakeAll() error {
	for t := range f.all {
		var rows kernel.TileRows
		now, before := f.cells(t.around[own], 0), f.cells(t.around[own], 1)
		for y, row := range now {
			rows.Add(y, row|before[y])
		}
		f.workers[0].wake(t, &rows)
	}
	return f.gatherWoken()
}

// gatherWoken lists the tiles that the workers have woken, and makes those that are missing.
func (f *Field) gatherWoken() error {
	lead := f.workers[0]
	for _, w := range f.workers {
		for _, want := range w.wanted {
			i, err := f.provide(want.place)
			if err != nil {
				return err
			}
			lead.hear(i, want.news)
		}
		w.wanted = w.wanted[:0]
		if w != lead {
			w.drain(lead.hear)
		}
	}
	if len(f.byPlace) >= f.sweepAt {
		f.sweep(lead.news)
	}
	f.awake = f.awake[:0]
	lead.drain(func(i index, news uint64) { f.awake = append(f.awake, newAwake(i, news)) })
	return nil
}

// drain hands over what w has heard, in the order of the tiles.
func (w *worker) drain(hear func(index, uint64)) {
	for chunk, word := range w.woken {
		for ; word != 0; word &= word - 1 {
			i := index(chunk*chunkSize + bits.TrailingZeros64(word))
			hear(i, w.news[i])
			w.news[i] = 0
		}
	}
	clear(w.woken)
}
