// Package budget says how a Universe's memory is divided, so that the shares can be seen side by side.
package budget

// A Share is a part of the budget.
type Share float64

// Of returns the share in bytes.
func (s Share) Of(budget int64) int64 { return int64(float64(s) * float64(budget)) }

// Within the store.
const (
	// MostLive is what the patterns in use may take. With more, a run would do little but collect.
	MostLive Share = 7.0 / 8
	// An arena leaves the rest to the tables, but can always grow by ArenaGrowth after a collection.
	Arena, ArenaGrowth Share = 5.0 / 8, 1.0 / 8
	// Spare is kept free, for a table to grow into.
	Spare Share = 1.0 / 32
	// BetweenCollections is how little new work makes the collector keep less.
	BetweenCollections Share = 1.0 / 16
	// SmallTable is the size up to which a table may grow by leaps.
	SmallTable Share = 1.0 / 256
)

// What the steppers may take.
const (
	// Stacks leaves most of the budget to results, without which a deep pass would never end.
	Stacks Share = 3.0 / 8
	// Batches is for each square of a batch, in all the levels and threads of a pass.
	Batches Share = 1.0 / 2048
	// Blocks is for all threads' caches of small leaves.
	Blocks Share = 1.0 / 32
	// Sweep is for its cache, and as much again for its chunks.
	Sweep Share = 1.0 / 16
	Tiles Share = 1.0 / 2
	Board Share = 1.0 / 3
)

// RecentSquares is a number of squares: those that a macrocell file may name again, and its reader must remember.
const RecentSquares Share = 1.0 / 2048

// Negligible is too little to be worth a collection.
const Negligible Share = 1.0 / 32

// Beside returns what may lie on Go's heap without counting against the budget.
func Beside(budget int64) int64 { return 4<<20 + Negligible.Of(budget) }
