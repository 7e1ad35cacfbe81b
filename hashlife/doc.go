// Package hashlife evolves Game of Life patterns exactly, by any number of
// generations, and edits and measures them at any size.
//
// A [Universe] owns memory and threads. A [Pattern] is an immutable value in
// it: cells, a rule and a generation. Every operation returns a new Pattern and
// leaves the old one as it was, so undo is keeping a pointer. Nothing is closed
// or freed by hand: a pattern's memory is reused once Go can no longer reach it.
//
// x grows rightward and y downward. Counts and coordinates are [big.Int]s, which
// the package never keeps or changes; those it returns are the caller's.
//
// # Cost
//
// A pattern is a quadtree in which equal squares are stored once. Unless its
// documentation says otherwise, an operation costs in proportion to the distinct
// squares (nodes) it touches, not to cells or area. [Pattern.Advance] costs in
// proportion to the distinct squares that arise on the way and are not yet known:
// little for a regular pattern however far it goes, and about area times
// generations for a chaotic one, for which it changes to a [Stepper] that stores nothing.
//
// # Concurrency
//
// Universes and Patterns are safe for concurrent use; builders are not. Methods
// that only read a pattern never wait for an Advance, and for the collector only
// if they need megabytes of a full budget. Edits go on while an Advance runs, and
// wait only for each other and for the collector. Advances in one Universe take
// turns; Universes are independent.
//
// # Errors
//
// Anything that creates nodes fails with a [*MemoryError] if the patterns still
// in use do not fit the budget. Advance also returns its context's error, as do
// edits after [Pattern.WithContext]. After any error
// the Universe and all its Patterns remain usable.
package hashlife
