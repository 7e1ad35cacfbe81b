package command

import (
	"errors"

	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/hashlife/analysis"
)

func censusCommand() frame.Command {
	var o proofOptions
	return frame.Command{
		Name:    "census",
		Args:    "SOURCE...",
		Summary: "run a pattern until it settles and count what is left",
		About: `Runs SOURCE until only still lifes, oscillators and escaping ships are left.
Prints the first generation at which that is so, its population, and the
objects, commonest first. A ship that will yet hit something has not escaped.

A gun, a puffer, or a pattern that has not settled by the limit is an error.

` + batch.About,
		Examples: []string{"life census r-pentomino", "life soup --seed 1 | life census - --json", "life census slow.rle --limit 1e9"},
		Flags:    o.flags("lifespan, population and objects"),
		Shared:   frame.Runs | frame.PrintsJSON,
		Run:      o.Runner(o.census),
	}
}

func (o *proofOptions) census(q batch.Input) (batch.Result, error) {
	ash, err := watched(q, analysis.Options{Limit: o.limit}, analysis.Census)
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		if unsettled.Kind == analysis.Unknown {
			return nil, frame.WithHint(err, "a larger --limit searches further")
		}
		return nil, frame.WithHint(err, "life identify describes it")
	}
	return report.NewCensus(ash, q.Pattern.Rule()), err
}
