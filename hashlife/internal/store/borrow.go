package store

// Borrow counts memory that is held outside the store against its budget, until
// giveBack is called. A store that is already nearly full lends less than is
// asked: it could not hand its pages back to the system anyway.
func (s *Store) Borrow(bytes int64) (giveBack func()) {
	bytes = max(0, min(bytes, s.pool.room()-s.pool.budget/8))
	s.pool.charge(bytes)
	return func() { s.pool.charge(-bytes) }
}
