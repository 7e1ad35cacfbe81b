package tree

import (
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// An account counts what one operation holds on Go's heap against the budget.
// Once something does not fit, err says so. An operation that can fail then does,
// and one that cannot goes on over the budget.
type account struct {
	store          *store.Store
	writer         *store.Writer // if the operation has entered one
	used, reserved int64
	skipped        int // results that were not worth a memo
	err            error
}

func (a *account) charge(bytes int64) {
	const petty = 64 << 10 // most operations stay below this, and take no lock
	a.used += bytes
	if a.used <= a.reserved+petty || a.err != nil {
		return
	}
	more := a.used - a.reserved + a.reserved/16
	if a.err = a.store.Scratch.Reserve(more, a.writer); a.err == nil {
		a.reserved += more
	}
}

// refund takes back a charge.
func (a *account) refund(bytes int64) {
	a.used -= bytes
	spare := max(a.reserved-a.used, 0)
	a.store.Scratch.Release(spare)
	a.reserved -= spare
}

// descend pays for the stack of a recursion through so many levels, which Go grows by doubling.
func (a *account) descend(levels geom.Level) { a.charge(int64(levels) * 1024) }

func (a *account) close() {
	a.store.Scratch.Release(a.reserved)
	a.used, a.reserved, a.skipped, a.err = 0, 0, 0, nil
}

// A memo is a map that is paid for from an account. The zero value is empty.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) add(a *account, key K, value V) {
	if *m == nil {
		*m = memo[K, V]{}
	}
	(*m)[key] = value
	// A map is between seven eighths and half of that full, and Go's collector needs a quarter more.
	a.charge(int64(unsafe.Sizeof(key)+unsafe.Sizeof(value)+1) * 5 / 2)
}

// offer is add for a result that could be worked out again. A small operation is over before a map would pay.
func (m *memo[K, V]) offer(a *account, key K, value V) {
	const few = 16
	if a.skipped < few {
		a.skipped++
		return
	}
	m.add(a, key, value)
}
