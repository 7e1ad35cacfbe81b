package store

// credit is room in a table that one writer may fill without telling the
// others. Without it, every small batch would write to a shared counter.
type credit struct {
	table   *table
	version uint32 // a rebuild counts the entries afresh, which voids all credit
	entries int64
}

// mostCredit is 0 for a small table, and too little to matter for a large one.
func (t *table) mostCredit() int64 { return min(t.limit/(64*group), 16) * group }

func (w *Writer) creditWith(t *table) *credit {
	c := &w.credits[t.number%uint32(len(w.credits))]
	if c.table != t || c.version != t.version {
		c.repay()
		c.table, c.version = t, t.version
	}
	return c
}

func (c *credit) repay() {
	if c.entries != 0 && c.version == c.table.version {
		c.table.count.Add(-c.entries)
	}
	c.entries = 0
}

// borrow gets the writer credit for n entries, if t has room for them.
func (w *Writer) borrow(t *table, n int) bool {
	c := w.creditWith(t)
	if c.entries >= int64(n) {
		return true
	}
	for _, entries := range [...]int64{max(t.mostCredit(), int64(n)), int64(n)} {
		if t.count.Add(entries) <= t.limit {
			c.entries += entries
			return true
		}
		t.count.Add(-entries)
	}
	return false
}

// spend accounts for entries added to t on credit, each standing for so many bytes.
func (w *Writer) spend(t *table, entries, cost int) {
	c := &w.credits[t.number%uint32(len(w.credits))]
	if c.entries -= int64(entries); t.mostCredit() == 0 {
		c.repay()
	}
	if w.unbilled += entries * cost; w.unbilled >= pageSize/4 {
		w.store.clock.advance(w.unbilled)
		w.unbilled = 0
	}
}
