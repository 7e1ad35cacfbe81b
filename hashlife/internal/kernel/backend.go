package kernel

import (
	"sync"

	"github.com/life/life/hashlife/rule"
)

// maxLanes is the number of words in the widest vector.
const maxLanes = 8

// A pass writes one generation of a strip, one vector wide and an even number
// of rows high. Row y of the result starts at dst[y*stride], and the same row
// of the source at src[(y+1)*stride+1]: src begins at the first word's
// north-west neighbour. dst and src do not overlap.
type pass func(dst, src []uint64, stride, rows int, r *recipe)

// A speciesPass is a pass over the plane of the second species. was and now are
// the live cells before and after the generation, laid out like dst.
type speciesPass func(dst, src, was, now []uint64, stride, rows int)

// A sweep advances a strip that has a square in each lane, by one generation
// from src to dst and then by the rest within dst. Both have a spare word before
// their first row and at least 64 more; they may be the same. The first
// generation writes the given number of rows and each later one two fewer, from
// the top. What it leaves in the first and last bit of a word is undefined.
type sweep func(dst, src []uint64, rows, generations int, r *recipe)

// passes is the code for one family.
type passes struct {
	squares sweep
	board   pass
}

// A backend is the code of one Kind.
type backend struct {
	lanes int // words in a vector
	// passes is indexed by family. Those left out are run as familyAny.
	passes                       [familyCount]passes
	speciesSquares, speciesBoard speciesPass
	// gather lays up to lanes squares side by side in 64 rows, and may
	// prefetch those that follow them in the slice.
	gather func(rows []uint64, in []Square, lanes int)
	// scatter cuts up to lanes leaves from the middle columns of 32 rows.
	scatter func(out []Leaf, rows []uint64, lanes int)
	// prepareAny makes the recipe for familyAny.
	prepareAny func(*rule.Table) recipe

	check  sync.Once
	agrees bool
}

// backendOf returns nil if k cannot run here.
func backendOf(k Kind) *backend {
	if k == Portable {
		return &portable
	}
	return vectorBackend(k)
}

// sound reports whether b passes its self-check, which is run only once.
func (b *backend) sound() bool {
	b.check.Do(func() { b.agrees = agreesWithPortable(b) })
	return b.agrees
}
