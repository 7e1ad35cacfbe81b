package store

import (
	"math"
	"runtime/debug"
	"sync"

	"github.com/life/life/hashlife/internal/budget"
)

// A MemoryAccount counts memory on Go's heap against a store's budget.
type MemoryAccount struct {
	store     *Store
	allowance int64

	mu      sync.Mutex
	held    int64
	charged int64 // to the pool: the most that was held beyond the allowance, since Go is slow to give it back
}

// Allowance returns the bytes that can be reserved beside the budget.
func (a *MemoryAccount) Allowance() int64 { return a.allowance }

// Reserve counts bytes until they are released. It may run the collector, so a
// caller that has entered a writer must give that.
func (a *MemoryAccount) Reserve(bytes int64, entered *Writer) error {
	p := a.store.pool
	fits := func() bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		more := max(a.held+bytes-a.allowance-a.charged, 0)
		if more > 0 && more > p.room()-p.spare() {
			return false
		}
		a.held, a.charged = a.held+bytes, a.charged+more
		p.charge(more)
		p.shrink()
		return true
	}
	if bytes-a.allowance > p.budget {
		return &FullError{Needed: bytes + min(bytes/2, math.MaxInt64-bytes)}
	}
	if fits() {
		return nil
	}
	return a.store.makeRoom(entered, fits)
}

// Release ends a reservation.
func (a *MemoryAccount) Release(bytes int64) {
	if bytes == 0 {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.held -= bytes
	if a.charged <= budget.Negligible.Of(a.store.pool.budget) {
		a.settle()
	}
}

// settle stops counting what has been released. The caller holds the lock.
func (a *MemoryAccount) settle() {
	less := a.charged - max(a.held-a.allowance, 0)
	a.charged -= less
	a.store.pool.charge(-less)
}

// reclaim has Go give the system what has been released, and reports whether there was any.
func (a *MemoryAccount) reclaim() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.charged == max(a.held-a.allowance, 0) {
		return false
	}
	debug.FreeOSMemory()
	a.settle()
	return true
}
