package store

// Recall returns what [Writer.Note] left for a square, which must be held, in a memo that no other writer uses.
func (w *Writer) Recall(m *Memo, square ID) (result ID, known bool, err error) {
	entry, err := w.entry(m, square)
	if err != nil || ID(*entry) >= abandoned {
		return Empty, false, err
	}
	return ID(*entry), true, nil
}

// Note records a result for a square, until the collector wants the room. Both must be held.
func (w *Writer) Note(m *Memo, square, result ID) error {
	entry, err := w.entry(m, square)
	if err == nil {
		*entry = uint32(result)
	}
	return err
}

func (w *Writer) entry(m *Memo, square ID) (*uint32, error) {
	if err := w.reserve(&m.table, 1, nil); err != nil {
		return nil, err
	}
	key := Join(square, Empty, Empty, Empty)
	p, _, added := m.claim(key, key.hash(), w.store.clock.now())
	if added {
		*m.result(p) = uint32(abandoned)
		w.spend(&m.table, 1, memoEntryCost)
	}
	return m.result(p), nil
}
