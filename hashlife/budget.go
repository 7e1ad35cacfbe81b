package hashlife

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"

	"github.com/life/life/hashlife/internal/store"
)

const (
	smallestBudget = 1 << 20
	fallbackBudget = 1 << 30 // where the machine's memory cannot be found out
)

func defaultBudget() int64 {
	total := memory.TotalMemory()
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 && (total == 0 || limit < total) {
		total = limit
	}
	if total == 0 {
		return fallbackBudget
	}
	return max(int64(min(total, math.MaxInt)/2), smallestBudget)
}

// Reserve counts memory that the caller holds, such as a picture, against the
// budget until release is called; further calls of that do nothing. It fails with an
// error that wraps a [*MemoryError] if there is no room. A few MiB of all that is
// reserved do not count, and a negative size counts as 0.
func (u *Universe) Reserve(bytes int64) (release func(), err error) {
	bytes = max(bytes, 0)
	if err := u.store.Scratch.Reserve(bytes, nil); err != nil {
		return nil, reserveError{u.publicError(err), u.store.Budget()}
	}
	return sync.OnceFunc(func() { u.store.Scratch.Release(bytes) }), nil
}

// reserveError is a [*MemoryError] for which the pattern is not to blame.
type reserveError struct {
	error
	budget int64
}

func (e reserveError) Unwrap() error { return e.error }

func (e reserveError) Error() string {
	return fmt.Sprintf("the job does not fit in %s of memory", humanize.IBytes(uint64(e.budget)))
}

// MemoryError reports that the patterns in use, with the work in flight, do not
// fit a Universe's budget.
type MemoryError struct {
	Budget int64 // in bytes
	Needed int64 // a budget worth trying next; what the rest of the job takes cannot be known
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("the live pattern does not fit in %s of memory", humanize.IBytes(uint64(e.Budget)))
}

// publicError turns the store's error into the one that callers can test for.
func (u *Universe) publicError(err error) error {
	if err == nil { // the usual case, for each run and square of a file
		return nil
	}
	if full, ok := errors.AsType[*store.FullError](err); ok {
		return &MemoryError{Budget: u.store.Budget(), Needed: full.Needed}
	}
	return err
}
