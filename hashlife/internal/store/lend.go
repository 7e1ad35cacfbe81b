package store

import "unsafe"

// Lend returns a zero T in a page of the store, which counts against the budget until it is
// returned. T has no pointers. It may run the collector, so the caller must not have entered a writer.
func Lend[T any](s *Store) (*T, error) {
	if unsafe.Sizeof(*new(T)) > pageSize {
		panic("store: larger than a page")
	}
	if fits := func() bool { return s.pool.room() >= s.pool.spare()+pageSize }; !fits() {
		if err := s.makeRoom(nil, fits); err != nil {
			return nil, err
		}
	}
	return (*T)(unsafe.Pointer(s.pool.takeZeroed())), nil
}

// Return gives back what was lent.
func Return[T any](s *Store, lent *T) { s.pool.give((*page)(unsafe.Pointer(lent))) }
