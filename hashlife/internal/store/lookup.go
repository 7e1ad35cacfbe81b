package store

import "sync/atomic"

// Lookup finds the results of a batch of keys in a memo. A key without one is
// claimed: its entry is marked as pending, so that no one else works on it, and
// the caller owes a [Lookup.Settle]. A key that is already pending, here or in
// another writer, is put off until a later [Lookup.Search].
type Lookup struct {
	// Claimed lists the keys whose results the caller must work out.
	Claimed []Quad

	memo    *Memo
	keys    []Quad
	results []ID
	next    int // keys from here on have not been searched for

	claims        []ticket
	claimsVersion uint32
	waits         []ticket
	waitsVersion  uint32
}

// ticket ties a memo entry to the key that asked for it.
type ticket struct {
	place place
	index uint32
}

// Start begins to look up keys, whose quarters must be held, into results.
func (l *Lookup) Start(m *Memo, keys []Quad, results []ID) {
	l.memo, l.keys, l.results, l.next = m, keys, results, 0
	l.Claimed, l.claims, l.waits = l.Claimed[:0], l.claims[:0], l.waits[:0]
}

// Done reports whether every key has its result.
func (l *Lookup) Done() bool { return l.next == len(l.keys) && len(l.waits) == 0 }

// Blocked reports whether nothing can be done until another writer settles a key.
func (l *Lookup) Blocked() bool {
	return l.next == len(l.keys) && len(l.waits) > 0 && l.waitsVersion == l.memo.version &&
		ID(atomic.LoadUint32(l.memo.result(l.waits[0].place))) == pending
}

// Search goes on until about enough keys are claimed or all have been seen.
// Even after an error the claims must be settled.
func (l *Lookup) Search(w *Writer, enough int) error {
	if l.next == len(l.keys) {
		return l.revisit(w)
	}
	for l.next < len(l.keys) && len(l.claims) < enough {
		n := min(len(l.keys)-l.next, group, 2*enough)
		if err := l.reserve(w, n); err != nil {
			return err
		}
		w.spend(&l.memo.table, l.searchGroup(w, n), memoEntryCost)
	}
	return nil
}

// reserve makes room for n entries, and notes the version that new tickets refer to.
func (l *Lookup) reserve(w *Writer, n int) error {
	err := w.reserve(&l.memo.table, n, nil)
	if len(l.claims) == 0 {
		l.claimsVersion = l.memo.version
	}
	if len(l.waits) == 0 {
		l.waitsVersion = l.memo.version
	}
	return err
}

// searchGroup searches for the next n keys, and returns how many entries it added.
func (l *Lookup) searchGroup(w *Writer, n int) (added int) {
	m, keys, results := l.memo, l.keys[l.next:][:n], l.results[l.next:][:n]
	now := w.store.clock.now()
	for _, i := range w.sift(m, keys, results, now) {
		p, result, isNew := m.claim(keys[i], w.hashes[i], now)
		switch t := (ticket{p, uint32(l.next) + uint32(i)}); {
		case isNew:
			l.claims, l.Claimed, added = append(l.claims, t), append(l.Claimed, keys[i]), added+1
		case result < abandoned:
			results[i] = result
		default:
			l.file(t, result, false)
		}
	}
	l.next += n
	return added
}

// file lists a key that has no result yet, and returns 1 if its entry is new.
func (l *Lookup) file(t ticket, mark ID, isNew bool) int {
	if isNew || mark == abandoned && atomic.CompareAndSwapUint32(l.memo.result(t.place), uint32(abandoned), uint32(pending)) {
		l.claims, l.Claimed = append(l.claims, t), append(l.Claimed, l.keys[t.index])
	} else {
		l.waits = append(l.waits, t)
	}
	if isNew {
		return 1
	}
	return 0
}

// revisit looks again at the keys that were put off.
func (l *Lookup) revisit(w *Writer) error {
	waits, version := l.waits, l.waitsVersion
	l.waits = l.waits[:0]
	for _, t := range waits {
		if version == l.memo.version {
			if result := ID(atomic.LoadUint32(l.memo.result(t.place))); result < abandoned {
				l.results[t.index] = result
				continue
			}
		}
		if err := l.reserve(w, 1); err != nil {
			return err
		}
		key, added := l.keys[t.index], 0
		p, result, isNew := l.memo.claim(key, key.hash(), w.store.clock.now())
		if result < abandoned {
			l.results[t.index] = result
		} else {
			added = l.file(ticket{p, t.index}, result, isNew)
		}
		w.spend(&l.memo.table, added, memoEntryCost)
	}
	return nil
}

// Settle records the results of the claimed keys, or gives the keys up if results is nil.
func (l *Lookup) Settle(w *Writer, results []ID) {
	m, now := l.memo, w.store.clock.now()
	for i, t := range l.claims {
		if l.claimsVersion != m.version {
			t.place, _, _ = m.claim(l.Claimed[i], l.Claimed[i].hash(), now)
		}
		result := abandoned
		if results != nil {
			result = results[i]
			l.results[t.index] = result
		}
		atomic.StoreUint32(m.result(t.place), uint32(result))
	}
	l.Claimed, l.claims = l.Claimed[:0], l.claims[:0]
}
