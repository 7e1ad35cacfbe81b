package store

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
)

const roomy, tight = 64 << 20, 1 << 20

// user is a writer and the squares that it holds.
type user struct {
	*Writer
	held []ID
}

func (u *user) Hold(keep func(ID)) {
	for _, id := range u.held {
		keep(id)
	}
}

func newUser(s *Store) *user {
	u := new(user)
	u.Writer = s.NewWriter(u)
	return u
}

// enteredUser returns a user that is at work until the test ends.
func enteredUser(t *testing.T, s *Store) *user {
	u := newUser(s)
	u.Enter()
	t.Cleanup(u.Leave)
	return u
}

// numberedLeaf returns a different leaf for each number; for 0, the empty one.
func numberedLeaf(number int) (leaf Leaf) {
	leaf[number%LeafSide] = uint32(number)
	return leaf
}

// add interns and holds n numbered leaves, and returns a node above each.
func (u *user) add(first, n int) ([]ID, error) {
	leaves, quads := make([]Leaf, n), make([]Quad, n)
	for i := range leaves {
		leaves[i] = numberedLeaf(first + i)
	}
	u.held = append(u.held, make([]ID, 2*n)...)
	ids := u.held[len(u.held)-2*n:]
	if err := u.Leaves(leaves, ids[:n]); err != nil {
		return nil, err
	}
	for i := range quads {
		quads[i] = Join(Empty, Empty, ids[i], Empty)
	}
	err := u.Nodes(quads, ids[n:])
	return slices.Clone(ids[n:]), err
}

func (u *user) mustAdd(t *testing.T, first, n int) []ID {
	t.Helper()
	nodes, err := u.add(first, n)
	check(t, err)
	return nodes
}

func (u *user) collect(keep share) {
	_ = u.store.makeRoom(u.Writer, func() bool { u.store.collect(keep); return true })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkNumbered checks nodes that came from [user.add].
func checkNumbered(t *testing.T, s *Store, first int, nodes []ID) {
	t.Helper()
	for i, id := range nodes {
		if *s.Leaf(s.Children(id).SW()) != numberedLeaf(first+i) {
			t.Errorf("square %d has other cells", first+i)
			return
		}
	}
}

func TestEqualSquaresShareAnID(t *testing.T) {
	const n = 5000
	s := New(roomy, 1)
	u := enteredUser(t, s)
	nodes := u.mustAdd(t, 0, n)
	checkNumbered(t, s, 0, nodes)
	if nodes[0] != Empty || !slices.Equal(u.mustAdd(t, 0, n), nodes) {
		t.Error("the same cells got another ID")
	}
}

func TestSquaresWithOneHashStayApart(t *testing.T) {
	s := New(roomy, 1)
	u := enteredUser(t, s)
	u.mustAdd(t, 1, 100)
	random, seen := rand.New(rand.NewPCG(1, 0)), map[uint32]Quad{}
	leaf := func() ID { return u.held[random.IntN(100)] }
	var pair []Quad
	for pair == nil {
		q := Join(leaf(), leaf(), leaf(), leaf())
		if other, ok := seen[q.hash()]; ok && other != q {
			pair = []Quad{q, other}
		}
		seen[q.hash()] = q
	}
	ids := make([]ID, 2)
	for range 2 {
		check(t, u.Nodes(pair, ids))
		if s.Children(ids[0]) != pair[0] || s.Children(ids[1]) != pair[1] {
			t.Fatalf("%v got the IDs %v", pair, ids)
		}
	}
}

func TestWritersAgreeWhileTablesGrow(t *testing.T) {
	n := 45_000 // enough for several threads to share a rebuild
	if testing.Short() {
		n = 5000
	}
	const threads = 3
	s := New(roomy, threads)
	var nodes [threads][]ID
	var running sync.WaitGroup
	for i := range nodes {
		running.Go(func() {
			u := newUser(s)
			u.Enter()
			defer u.Leave()
			var err error
			if nodes[i], err = u.add(1, n); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	checkNumbered(t, s, 1, nodes[0])
	for _, ids := range nodes[1:] {
		if !slices.Equal(ids, nodes[0]) {
			t.Fatal("two writers got different IDs for one square")
		}
	}
}

func TestCollectionKeepsExactlyWhatIsHeld(t *testing.T) {
	s := New(roomy, 2)
	u := enteredUser(t, s)
	nodes := u.mustAdd(t, 1, 5000)
	roots := []*Root{u.NewRoot(nodes[100]), u.NewRoot(nodes[101])}
	u.NewRoot(nodes[200])
	u.held = slices.Clone(nodes[:100])
	runtime.GC()
	u.collect(keepNothing)
	if got := s.Stats().Nodes; got != 2*102 {
		t.Errorf("%d squares survive, want 102 nodes and their leaves", got)
	}
	checkNumbered(t, s, 10_000, u.mustAdd(t, 10_000, 5000)) // these take the freed places
	checkNumbered(t, s, 1, nodes[:102])
	if !slices.Equal(u.mustAdd(t, 1, 102), nodes[:102]) {
		t.Error("a survivor was interned twice")
	}
	runtime.KeepAlive(roots)
}

func TestGarbageStaysWithinTheBudget(t *testing.T) {
	const n, threads = 100, 3
	s := New(2*tight, threads)
	var running sync.WaitGroup
	for thread := range threads {
		running.Go(func() {
			u := newUser(s)
			u.Enter()
			defer u.Leave()
			for first := thread * n; first < 30_000; first += 2 * n {
				u.held = nil
				nodes, err := u.add(first, n)
				if err != nil {
					t.Error(err)
					return
				}
				checkNumbered(t, s, first, nodes)
			}
		})
	}
	running.Wait()
	if stats := s.Stats(); stats.Collections == 0 || stats.PeakBytes > 2*tight+4*pageSize {
		t.Errorf("%d collections, peak %d", stats.Collections, stats.PeakBytes)
	}
}

func TestAFullStoreRefusesAndRecovers(t *testing.T) {
	s := New(tight, 1)
	u := enteredUser(t, s)
	kept := u.mustAdd(t, 1, 100)
	_, err := u.add(1000, 20_000)
	if full, ok := errors.AsType[*FullError](err); !ok || full.Needed <= tight {
		t.Fatalf("got %v, want a FullError that asks for more", err)
	}
	u.held = slices.Clone(kept)
	checkNumbered(t, s, 50_000, u.mustAdd(t, 50_000, 2000))
	checkNumbered(t, s, 1, kept)
}
