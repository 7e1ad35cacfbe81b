package command

import (
	"context"
	"errors"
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

// watched runs an analysis and shows its progress. If it is stopped, the error says how far it got.
func watched[T any](q batch.Input, o analysis.Options, analyse func(context.Context, *hashlife.Pattern, analysis.Options) (T, error)) (T, error) {
	var reached atomic.Pointer[hashlife.Pattern]
	var known atomic.Pointer[string]
	reached.Store(q.Pattern)
	known.Store(new(""))
	o.Reached, o.Learned = reached.Store, func(clause string) { known.Store(new("; " + clause)) }
	status := func() string {
		return "generation " + units.Brief(new(big.Int).Sub(reached.Load().Generation(), q.Pattern.Generation())) + *known.Load()
	}
	defer q.Progress(status)()
	result, err := analyse(q.Ctx, q.Pattern, o)
	if err != nil && q.Ctx.Err() != nil {
		err = context.Cause(q.Ctx)
	} else if !errors.As(err, new(*hashlife.MemoryError)) {
		return result, err
	}
	return result, fmt.Errorf("%w, at %s", err, status())
}
