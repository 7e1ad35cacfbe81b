package store

// List is a growing array of words that counts against the budget.
type List struct {
	pages []*page
	size  int
}

const wordsPerPage = len(page{})

// Len returns the number of words.
func (l *List) Len() int { return l.size }

// At returns word i.
func (l *List) At(i int) uint64 { return l.pages[i/wordsPerPage][i%wordsPerPage] }

// Append adds a few words, all or none.
func (l *List) Append(w *Writer, words ...uint64) error {
	if l.size+len(words) > len(l.pages)*wordsPerPage {
		pool := w.store.pool
		fits := func() bool { return pool.room() >= pageSize }
		if !fits() {
			if err := w.alone(func() error { return w.makeRoom(fits) }); err != nil {
				return err
			}
		}
		pg, _ := pool.take()
		l.pages = append(l.pages, pg)
	}
	for _, word := range words {
		l.pages[l.size/wordsPerPage][l.size%wordsPerPage] = word
		l.size++
	}
	return nil
}

// Free empties the list.
func (l *List) Free(s *Store) {
	for _, pg := range l.pages {
		s.pool.give(pg)
	}
	*l = List{}
}
