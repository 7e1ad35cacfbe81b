package choose

import "sync/atomic"

// A Kind is a way to step.
type Kind uint8

const (
	Auto Kind = iota
	Hashlife
	Tiles
	Streams
	Sweep
	Grid
)

// Kinds is a set of Kinds, safe for concurrent use.
type Kinds struct{ bits atomic.Uint32 }

func (s *Kinds) Add(k Kind)      { s.bits.Or(1 << k) }
func (s *Kinds) Has(k Kind) bool { return s.bits.Load()>>k&1 != 0 }
