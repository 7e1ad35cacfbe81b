package step

import "time"

// A helper that waits for work keeps a core busy, so it rests when it is of little use. It works in
// intervals, and while the workers mostly wait for each other in those, it rests twice as long after each.
const (
	interval, longestIdleRest = time.Millisecond, 32 * time.Millisecond
	// With two workers, waits that add up to this share of an interval leave about a tenth of the time saved.
	mostlyWaiting, intervalsAveraged = 0.8, 8
	spinsPerLook                     = 1 << 15 // at the clock

	// A resting helper is called back once so many squares have gone unshared, in batches of at least wideBatch.
	squaresPerCall, wideBatch = 2048, 32

	// Workers wait for each other all the time, so when other programs take their cores, fewer of them get more done.
	restPerStolen, longestStolenRest = 16, 100 * time.Millisecond
)

// rests is what a worker keeps from pass to pass, since one pass may be shorter than a rest.
type rests struct {
	waiting            float64       // the share of its recent intervals
	idleRest           time.Duration // the last, or 0 if it has been of use since
	idleEnd, stolenEnd time.Time
	unshared           int // squares, since it last called for help
}

// serve is a helper's life.
func (w *worker) serve() {
	p := w.pass
	for !p.dismissed.Load() {
		if rest := time.Until(w.stolenEnd); rest > 0 {
			w.sleep(rest, nil)
		} else if rest := time.Until(w.idleEnd); rest <= 0 || w.sleep(rest, p.wanted) {
			w.serveInterval()
		}
	}
}

func (w *worker) serveInterval() {
	p := w.pass
	waits := func() int64 { return w.idle.Load() + p.members[0].idle.Load()/int64(len(p.members)-1) }
	began, before := time.Now(), waits()
	for time.Since(began) < interval && !p.dismissed.Load() {
		w.do(w.awaitTask(anyLevel, spinsPerLook, func() bool { return !p.dismissed.Load() }))
	}
	now := time.Now()
	w.waiting += (float64(waits()-before)/float64(now.Sub(began)) - w.waiting) / intervalsAveraged
	if w.waiting > mostlyWaiting {
		w.idleRest = min(max(2*w.idleRest, interval), longestIdleRest)
	} else {
		w.idleRest = 0
	}
	w.idleEnd = now.Add(w.idleRest)
	w.stolenEnd = now.Add(min(restPerStolen*time.Duration(p.stolen.Swap(0)), longestStolenRest))
}

// callForHelp notes a batch that no helper was free for.
func (w *worker) callForHelp(squares int) {
	if squares < wideBatch {
		return
	}
	w.unshared += squares
	if w.unshared >= squaresPerCall {
		w.unshared = 0
		select {
		case w.pass.wanted <- struct{}{}:
		default: // none is resting
		}
	}
}
