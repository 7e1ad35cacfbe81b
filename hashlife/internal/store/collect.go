package store

import (
	"cmp"
	"errors"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/life/life/hashlife/internal/budget"
)

// share is the part of the remembered results that a collection keeps.
type share float64

const (
	keepNothing share = 0
	// Keeping more means more collections, and keeping less means more work between them.
	keepUsually share = 0.55
)

// makeRoom pauses all writers, and collects ever harder until fits succeeds.
func (s *Store) makeRoom(entered *Writer, fits func() bool) error {
	if entered != nil {
		entered.Leave()
		defer entered.Enter()
	}
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	if !spinUntil(s.world.TryLock) {
		s.world.Lock()
	}
	defer s.world.Unlock()
	if fits() || s.Scratch.reclaim() && fits() || s.Working.reclaim() && fits() {
		return nil
	}
	if live := s.collect(s.nextShare()); s.comfortable(live) && fits() {
		return nil
	}
	runtime.GC() // it feels no pressure from mapped pages, so dead roots may still look alive
	live := s.collect(keepNothing)
	if s.comfortable(live) && fits() {
		return nil
	}
	return &FullError{Needed: max(live, s.pool.budget) * 3 / 2}
}

// FullError reports that the squares in use do not fit the budget.
type FullError struct {
	Needed int64 // a budget that would leave room to work
}

func (e *FullError) Error() string { return "the live patterns do not fit in memory" }

// IsFull reports whether err is a [*FullError].
func IsFull(err error) bool { return errors.As(err, new(*FullError)) }

// comfortable reports whether so many live bytes leave enough room to work in.
func (s *Store) comfortable(live int64) bool { return live <= budget.MostLive.Of(s.pool.budget) }

// nextShare keeps less for as long as collections follow each other closely.
func (s *Store) nextShare() share {
	if s.Collections() > 0 && s.clock.spent.Load() < budget.BetweenCollections.Of(s.pool.budget) {
		s.share = s.share * 3 / 4
	} else {
		s.share = min((s.share+keepUsually)/2+0.1, keepUsually)
	}
	return s.share
}

// collect frees all squares that are neither held nor part of a result that it
// keeps, and returns the bytes of the held ones. The caller is alone.
func (s *Store) collect(keep share) (live int64) {
	start := time.Now()
	s.registry.Lock()
	defer s.registry.Unlock()
	memos := slices.Collect(maps.Keys(s.memos))
	tables := []*table{&s.nodeIndex.table, &s.leafIndex.table}
	stored := s.nodeIndex.count.Load()*nodeCost + s.leafIndex.count.Load()*leafCost
	for _, memo := range memos {
		tables = append(tables, &memo.table)
		stored += memo.count.Load() * memoEntryCost
	}

	m := &marker{store: s, marks: [2]bitset{s.nodes.newMarks(), s.leaves.newMarks()}}
	s.roots.Hold(m.mark)
	for w := range s.writers {
		w.holder.Hold(m.mark)
		for _, id := range w.held {
			m.mark(id)
		}
		w.nodeStock.ids, w.leafStock.ids = nil, nil
	}
	live = m.bytes()
	m.chooseResults(memos, stored, live+int64(float64(stored-live)*float64(keep)))

	s.nodeIndex.survivors, s.leafIndex.survivors = m.counts[0], m.counts[1]
	s.nodes.sweep(m.marks[0])
	s.leaves.sweep(m.marks[1])
	s.nodes.allow(m.counts[0])
	s.leaves.allow(m.counts[1])
	s.clock.restart(s.rebuildTables(tables, m, keep != keepNothing))
	s.collections.Add(1)
	s.collectTime.Add(int64(time.Since(start)))
	return live
}

// rebuildTables drops the dead entries, and returns the bytes that can be filled
// before the next collection. That comes as soon as any one table or arena is
// full, so if generous, it shares out the room as they have lately filled it.
func (s *Store) rebuildTables(tables []*table, m *marker, generous bool) (room int64) {
	forTables := float64(s.pool.room() - s.pool.spare())
	var tablesGrew float64
	for _, t := range tables {
		forTables += (float64(t.size) - float64(t.sizeFor(t.survivors))) * lineSize
		tablesGrew += t.growth() / t.perLine * lineSize
	}
	free := forTables + float64(s.nodes.freeBytes(m.counts[0])+s.leaves.freeBytes(m.counts[1]))
	allGrew := tablesGrew + s.nodeIndex.growth()*float64(s.nodes.itemSize()) + s.leafIndex.growth()*float64(s.leaves.itemSize())
	factor := max(min(free/(allGrew+1), forTables/(tablesGrew+1)), 0)

	// Work moves between levels, so the rest of the room goes to whichever table asks first.
	const foresight = 0.6
	type plan struct {
		*table
		newSize uint32
	}
	plans := make([]plan, len(tables))
	for i, t := range tables {
		plans[i] = plan{t, t.sizeFor(t.survivors)}
		if generous {
			plans[i].newSize = t.sizeFor(t.survivors + int64(t.growth()*factor*foresight))
		}
	}
	// Those that shrink go first, to make room for the others.
	slices.SortFunc(plans, func(a, b plan) int {
		return cmp.Compare(int64(a.newSize)-int64(a.size), int64(b.newSize)-int64(b.size))
	})
	for _, p := range plans {
		p.rebuild(p.newSize, m, s.threads)
		p.baseline = p.survivors
	}
	return int64(allGrew * factor)
}

// growth returns the entries added since the last collection.
func (t *table) growth() float64 { return float64(max(t.count.Load()-t.baseline, 0)) }
