package store

import (
	"math"
	"runtime/debug"
	"sync"
)

// A Ledger counts memory on Go's heap against a store's budget.
type Ledger struct {
	store     *Store
	allowance int64

	mu      sync.Mutex
	held    int64
	charged int64 // to the pool: the most that was held beyond the allowance, since Go is slow to give it back
}

// Allowance returns the bytes that can be reserved beside the budget.
func (l *Ledger) Allowance() int64 { return l.allowance }

// Reserve counts bytes until they are released. It may run the collector, so a
// caller that has entered a writer must give that.
func (l *Ledger) Reserve(bytes int64, entered *Writer) error {
	p := l.store.pool
	fits := func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		more := max(l.held+bytes-l.allowance-l.charged, 0)
		if more > 0 && more > p.room()-p.spare() {
			return false
		}
		l.held, l.charged = l.held+bytes, l.charged+more
		p.charge(more)
		p.shrink()
		return true
	}
	if bytes-l.allowance > p.budget {
		return &FullError{Needed: bytes + min(bytes/2, math.MaxInt64-bytes)}
	}
	if fits() {
		return nil
	}
	return l.store.makeRoom(entered, fits)
}

// Release ends a reservation.
func (l *Ledger) Release(bytes int64) {
	if bytes == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held -= bytes
	if l.charged <= l.store.pool.budget/32 { // too little to matter
		l.settle()
	}
}

// settle stops counting what has been released. The caller holds the lock.
func (l *Ledger) settle() {
	less := l.charged - max(l.held-l.allowance, 0)
	l.charged -= less
	l.store.pool.charge(-less)
}

// reclaim has Go give the system what has been released, and reports whether there was any.
func (l *Ledger) reclaim() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.charged == max(l.held-l.allowance, 0) {
		return false
	}
	debug.FreeOSMemory()
	l.settle()
	return true
}
