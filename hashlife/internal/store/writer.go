package store

import (
	"context"
	"time"
	"unsafe"
)

// group is how many cache misses a writer starts before it waits for the first.
const group = 64

// Holder lists the squares that some unfinished work still needs.
type Holder interface {
	Hold(keep func(ID))
}

// Writer adds to a store for one goroutine at a time, between [Writer.Enter]
// and [Writer.Leave]. Any method that adds or yields may run the collector, so
// across such a call each ID in use must be held: reachable from a [Root] or
// listed by the writer's [Holder].
type Writer struct {
	store     *Store
	holder    Holder
	nodeStock stock
	leafStock stock
	quotas    [64]quota // by table, the latest of those that share a place
	unbilled  int       // bytes not yet told to the clock

	held  []ID // the parts of stacks being made
	quads []Quad

	spareRoots []Root // the rest of a rootGroup

	probes
}

// probes is where a group of keys is sought.
type probes struct {
	hashes     [group]uint32
	unanswered [group]uint8
	addresses  [2 * group]unsafe.Pointer
}

// stock is a writer's own supply of free IDs.
type stock struct {
	ids    []ID
	buffer []ID
	supply func(stock []ID) ([]ID, bool)
}

// NewWriter returns a writer, which the store keeps for as long as it lives.
func (s *Store) NewWriter(holder Holder) *Writer {
	w := &Writer{store: s, holder: holder}
	w.nodeStock.supply, w.leafStock.supply = s.nodes.supply, s.leaves.supply
	s.registry.Lock()
	defer s.registry.Unlock()
	s.writers[w] = struct{}{}
	return w
}

// Enter waits for any collection to end and begins a stretch of work.
func (w *Writer) Enter() { w.store.world.RLock() }

// Leave ends a stretch of work.
func (w *Writer) Leave() { w.store.world.RUnlock() }

// Yield lets a writer that needs the store to itself have its turn, and reports whether one did.
func (w *Writer) Yield() bool {
	if w.store.waiting.Load() == 0 {
		return false
	}
	w.pause()
	return true
}

func (w *Writer) pause() {
	w.Leave()
	spinUntil(func() bool { return w.store.waiting.Load() == 0 })
	w.Enter()
}

// TakeTurn waits for the right to use a writer, which is room in a channel of size 1.
func TakeTurn(ctx context.Context, turn chan<- struct{}) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case turn <- struct{}{}: // a select of one case costs much less
		return nil
	default:
	}
	select {
	case turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// spinUntil waits a moment for a condition. Most pauses are for a small table,
// and shorter than it takes to wake a sleeping thread.
func spinUntil(condition func() bool) bool {
	const patience = 100 * time.Microsecond
	for start := time.Now(); !condition(); {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}

// reserve makes room for n entries in t and, if there is a stock, n IDs in it.
func (w *Writer) reserve(t *table, n int, from *stock) error {
	w.Yield()
	for !from.fill(n) || !w.takeQuota(t, n) {
		if err := w.store.makeRoom(w, func() bool { return from.fill(n) && w.grow(t, n) }); err != nil {
			return err
		}
	}
	return nil
}

// fill brings a stock, if there is one, up to n IDs, if the budget allows.
func (s *stock) fill(n int) bool {
	for s != nil && len(s.ids) < n {
		ids, ok := s.supply(append(s.buffer[:0], s.ids...))
		s.ids, s.buffer = ids, ids
		if !ok {
			return false
		}
	}
	return true
}

// grow gives t room for n more entries, if the budget allows.
func (w *Writer) grow(t *table, n int) bool {
	if t.count.Load()+int64(n) <= t.limit {
		return true
	}
	size := t.largerSize(n)
	if size != 0 {
		t.rebuild(size, nil, w.store.threads)
	}
	return size != 0
}
