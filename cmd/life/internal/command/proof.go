package command

import (
	"fmt"
	"math/big"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// proofOptions are the flags that identify and census share.
type proofOptions struct {
	batch.Options
	limit *big.Int
}

func (o *proofOptions) flags(brief string) []frame.Flag {
	return append([]frame.Flag{limitFlag(&o.limit)}, o.Options.Flags(brief)...)
}

func limitFlag(dest **big.Int) frame.Flag {
	usage := fmt.Sprintf("give up on a pattern that has not settled after `COUNT` generations (default: %s)", humanize.Comma(analysis.DefaultLimit))
	return frame.ValueFlag(dest, units.ParseCount, "limit", "", usage)
}

// watched returns the options for a search that shows its progress until stop.
func (o *proofOptions) watched(q batch.Input) (options analysis.Options, stop func()) {
	var reached atomic.Pointer[hashlife.Pattern]
	reached.Store(q.Pattern)
	stop = q.Progress(func() string {
		p := reached.Load()
		return fmt.Sprintf("searching: generation %s, %s", units.Brief(p.Generation()), units.Plural(p.Population(), "cell"))
	})
	return analysis.Options{Limit: o.limit, Reached: reached.Store}, stop
}

// briefName is one word for an object: its name, or else an apgcode that fits a table.
func briefName(name, code *string) string {
	const longest = 40
	switch {
	case name != nil:
		return *name
	case code == nil:
		return "-"
	case len(*code) > longest:
		return (*code)[:longest-3] + "..."
	}
	return *code
}
