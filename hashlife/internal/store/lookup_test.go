package store

import (
	"slices"
	"testing"
)

func keysOf(nodes []ID) []Quad {
	keys := make([]Quad, len(nodes))
	for i, id := range nodes {
		keys[i] = Join(id, Empty, Empty, id)
	}
	return keys
}

// search looks for all keys once.
func search(t *testing.T, u *user, m *Memo, keys []Quad) *Lookup {
	t.Helper()
	l := new(Lookup)
	l.Start(m, keys, make([]ID, len(keys)))
	check(t, l.Search(u.Writer, len(keys)))
	return l
}

func TestAKeyIsClaimedOnceAndThenKnown(t *testing.T) {
	u := enteredUser(t, New(roomy, 1))
	m, nodes := u.NewMemo(0), u.mustAdd(t, 1, 3000)
	keys := keysOf(nodes)
	owner, waiter := search(t, u, m, keys), search(t, u, m, keys)
	if !slices.Equal(owner.Claimed, keys) || len(waiter.Claimed) != 0 || waiter.Done() {
		t.Fatalf("the first claimed %d keys and the second %d", len(owner.Claimed), len(waiter.Claimed))
	}
	if check(t, waiter.Search(u.Writer, 1)); !waiter.Blocked() {
		t.Error("pending keys do not block")
	}
	u.collect(keepNothing) // moves the entries, so all tickets are stale
	owner.Settle(u.Writer, nodes)
	check(t, waiter.Search(u.Writer, 1))
	for i, l := range []*Lookup{owner, waiter, search(t, u, m, keys), search(t, u, m, keys)} {
		if !l.Done() || len(l.Claimed) != 0 || !slices.Equal(l.results, nodes) {
			t.Errorf("lookup %d lacks the results", i)
		}
	}
}

func TestAbandonedKeysPassToAWaiter(t *testing.T) {
	for _, collect := range []bool{false, true} {
		u := enteredUser(t, New(roomy, 1))
		m, keys := u.NewMemo(0), keysOf(u.mustAdd(t, 1, 500))
		owner, waiter := search(t, u, m, keys), search(t, u, m, keys)
		if owner.Settle(u.Writer, nil); collect {
			u.collect(keepUsually)
		}
		if waiter.Blocked() {
			t.Fatal("still blocked")
		}
		if check(t, waiter.Search(u.Writer, len(keys))); !slices.Equal(waiter.Claimed, keys) {
			t.Errorf("claimed %d of %d keys", len(waiter.Claimed), len(keys))
		}
	}
}

func TestAnEmptyKeyNeedsNoWork(t *testing.T) {
	u := enteredUser(t, New(roomy, 1))
	if l := search(t, u, u.NewMemo(0), []Quad{{}}); !l.Done() || len(l.Claimed) != 0 || l.results[0] != Empty {
		t.Errorf("claimed %v, result %v", l.Claimed, l.results)
	}
}

func TestKeptResultsKeepTheirSquares(t *testing.T) {
	const n = 10_000
	s := New(roomy, 2)
	u := enteredUser(t, s)
	m, keys := u.NewMemo(0), keysOf(u.mustAdd(t, 1, n))
	heldByKeys := len(u.held)
	search(t, u, m, keys).Settle(u.Writer, u.mustAdd(t, 1+n, n))
	u.held = u.held[:heldByKeys]
	u.collect(keepUsually)
	u.mustAdd(t, 1+2*n, n) // these take the freed places
	l := search(t, u, m, keys)
	if lost := len(l.Claimed); lost == 0 || lost > n/2 {
		t.Errorf("%d of %d results were dropped", lost, n)
	}
	for i, id := range l.results {
		if id != Empty {
			checkNumbered(t, s, 1+n+i, []ID{id})
		}
	}
}
