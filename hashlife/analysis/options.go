package analysis

import (
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/prove"
)

type (
	pattern = *hashlife.Pattern
	cell    = geom.Cell
)

// DefaultLimit is the limit of the zero [Options]: a million generations.
const DefaultLimit = prove.DefaultLimit

// Options tune [Identify] and [Census]. The zero value is ready to use.
type Options struct {
	// Limit is the last generation, counted from the pattern's own, by which the
	// pattern must have settled. To confirm that it has, later generations are
	// looked at too. If Limit is nil it is DefaultLimit, and a pattern that grows
	// ever faster, such as a breeder, in disorder or in ever wider swings, is given
	// up well before that.
	Limit *big.Int

	// Reached, if set, is called now and then, on the caller's goroutine, with a
	// generation that the search has reached.
	Reached func(*hashlife.Pattern)

	// Learned, if set, is called like Reached with what is known so far, as a clause for people to read.
	Learned func(clause string)

	// Period, if it is not 0, makes Identify check only whether the pattern repeats as a whole after
	// so many generations, from its own on. If it does not, it is Unknown. Limit is then ignored.
	Period int64

	// Measure makes Identify give the Activity, Figures and Apgcode of a cycle at any cost. See [MaxMeasuredWork].
	Measure bool

	// Engines makes Census also count a pattern that becomes guns or puffers on the plane, if it
	// can tell their engines from the rest. Each engine is then an Object of Kind Gun or Puffer, with
	// Catagolue's yl code for linear growth. Its output is not counted, nor is anything that lies just
	// where more of that would. For such a pattern Lifespan, Population and all Cells are nil.
	Engines bool
}
