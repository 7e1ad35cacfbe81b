package store

// quota is room in a table that one writer may fill without telling the
// others. Without it, every small batch would write to a shared counter.
type quota struct {
	table   *table
	version uint32 // a rebuild counts the entries afresh, which voids all quotas
	entries int64
}

// mostQuota is 0 for a small table, and too little to matter for a large one.
func (t *table) mostQuota() int64 { return min(t.limit/(64*group), 16) * group }

func (w *Writer) quotaWith(t *table) *quota {
	c := &w.quotas[t.number%uint32(len(w.quotas))]
	if c.table != t || c.version != t.version {
		c.giveBack()
		c.table, c.version = t, t.version
	}
	return c
}

func (c *quota) giveBack() {
	if c.entries != 0 && c.version == c.table.version {
		c.table.count.Add(-c.entries)
	}
	c.entries = 0
}

// takeQuota gets the writer a quota for n entries, if t has room for them.
func (w *Writer) takeQuota(t *table, n int) bool {
	c := w.quotaWith(t)
	if c.entries >= int64(n) {
		return true
	}
	for _, entries := range [...]int64{max(t.mostQuota(), int64(n)), int64(n)} {
		if t.count.Add(entries) <= t.limit {
			c.entries += entries
			return true
		}
		t.count.Add(-entries)
	}
	return false
}

// spend accounts for entries added to t within the quota, each standing for so many bytes.
func (w *Writer) spend(t *table, entries, cost int) {
	c := &w.quotas[t.number%uint32(len(w.quotas))]
	c.entries -= int64(entries)
	if t.mostQuota() == 0 {
		c.giveBack()
	}
	w.unbilled += entries * cost
	if w.unbilled >= pageSize/4 {
		w.store.clock.advance(w.unbilled)
		w.unbilled = 0
	}
}
