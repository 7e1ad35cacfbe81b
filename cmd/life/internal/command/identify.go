package command

import (
	"fmt"
	"math/big"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
)

type identifyOptions struct {
	proofOptions
	period             int64
	measure, ruleRange bool
}

func identifyCommand() frame.Command {
	var o identifyOptions
	parsePeriod := frame.Bounded[int64](units.ParseCount, 1, 1<<62-1, "%s is not a period from 1 to below 2^62")
	return frame.Command{
		Name:    "identify",
		Args:    "SOURCE...",
		Summary: "say what a pattern is or becomes",
		About: `Runs SOURCE until it is proved to be empty, a still life, an oscillator, a
spaceship, a gun or a puffer, and prints its period, speed, name and other
measures. What settles into several objects that move apart gets its lifespan
and a census. It never guesses: anything else is "unknown", with the reason.

Without --limit, a pattern that grows ever faster is given up early.

` + batch.About,
		Examples: []string{"life identify pulsar", "life identify mystery.rle --json", "life identify 'bo$2bo$3o!' --rule-range", "life identify soup.rle --limit 1e8", "life identify ship.mc --period 438852", "life identify patterns --brief | sort -n", "life identify post.txt --each"},
		Flags: append(o.flags("period or lifespan, kind and name"),
			frame.ValueFlag(&o.period, parsePeriod, "period", "", "only check that it repeats after `N` generations, whatever the limit"),
			frame.SwitchFlag(&o.measure, "measure", "give heat, apgcode and the other measures however long they take"),
			frame.SwitchFlag(&o.ruleRange, "rule-range", "also give the least and the greatest isotropic rule in which it does the same"),
		),
		Shared: frame.Runs | frame.PrintsJSON,
		Run:    o.Runner(o.identify),
	}
}

func (o *identifyOptions) identify(q batch.Input) (batch.Result, error) {
	id, err := watched(q, analysis.Options{Limit: o.limit, Period: o.period, Measure: o.measure}, analysis.Identify)
	if err != nil {
		return nil, err
	}
	entry, _, err := catalog.Recognize(q.Ctx, q.Pattern, id)
	if err != nil {
		return nil, err
	}
	result := report.NewIdentity(id, entry.Name, q.Pattern.Rule())
	if o.ruleRange {
		result.RuleRange, err = ruleRange(q, id)
	}
	return result, err
}

func ruleRange(q batch.Input, id analysis.Identity) (*report.RuleRange, error) {
	if id.Start == nil || id.Engines > 0 { // no stretch of its history is sure to show every neighbourhood
		return new(report.RuleRange), nil
	}
	span := new(big.Int).Add(id.Start, big.NewInt(id.Period))
	if span.Cmp(big.NewInt(analysis.DefaultLimit)) > 0 {
		return nil, fmt.Errorf("--rule-range would follow %s generations one by one; its limit is %d", span, analysis.DefaultLimit)
	}
	least, most, err := analysis.RuleRange(q.Ctx, q.Pattern, span.Int64())
	return &report.RuleRange{MinRule: new(least.String()), MaxRule: new(most.String())}, err
}
