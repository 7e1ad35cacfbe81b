package algebra

import (
	"github.com/life/life/hashlife/internal/objects"
)

// A Use is one of the things that Ops hold on Go's heap.
type Use int

const (
	Lists Use = iota // of cells, or of results
	Splitting
	Intervals
	Objects
	uses
)

type claim struct {
	bytes    int64
	giveBack func()
}

func (m *claim) release() {
	if m.giveBack != nil {
		m.giveBack()
	}
	*m = claim{}
}

// Claim counts bytes against the budget of p's Universe, in place of the last claim for
// that use. It reports whether they fit, and nothing else has failed.
func (ops *Ops) Claim(use Use, p pattern, bytes int64) bool {
	if m := &ops.claims[use]; bytes != m.bytes && ops.err == nil {
		m.release()
		if giveBack, err := p.Universe().Reserve(bytes); ops.Check(err) {
			*m = claim{bytes, giveBack}
		}
	}
	return ops.OK()
}

// buffers returns a check that claims some bytes, and twice those of buffers,
// which are copied as they grow.
func (ops *Ops) buffers(use Use, p pattern, bytes int64) objects.Check {
	return func(buffers int64) error {
		ops.Claim(use, p, bytes+2*buffers)
		return ops.err
	}
}

// NewSplitter returns one for p's rule that claims its buffers. Its errors are those of ops.
func (ops *Ops) NewSplitter(p pattern) *objects.Splitter {
	splitter := objects.NewSplitter(p.Rule())
	splitter.Check = ops.buffers(Splitting, p, 0)
	return splitter
}
