package command

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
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
		Shared:   frame.Reads | frame.PrintsJSON,
		Run:      o.Runner(o.census),
	}
}

type censusResult struct {
	Lifespan   report.Decimal `json:"lifespan"`
	Population report.Decimal `json:"population"`
	Objects    []censusObject `json:"objects"`
}

type censusObject struct {
	Apgcode *string        `json:"apgcode"`
	Name    *string        `json:"name"`
	Count   *big.Int       `json:"count"`
	Kind    string         `json:"kind"`
	Period  report.Decimal `json:"period"`
	Cells   report.Decimal `json:"cells"`
}

func (o *proofOptions) census(q batch.Input) (batch.Result, error) {
	options, stop := o.watched(q)
	defer stop()
	ash, err := analysis.Census(q.Ctx, q.Pattern, options)
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		if unsettled.Kind == analysis.Unknown {
			return nil, frame.WithHint(err, "a larger --limit searches further")
		}
		return nil, frame.WithHint(err, "life identify describes it")
	}
	return newCensusResult(ash, q.Pattern.Rule()), err
}

func newCensusResult(ash analysis.Ash, r rule.Rule) censusResult {
	result := censusResult{report.Big(ash.Lifespan), report.Big(ash.Population), make([]censusObject, len(ash.Objects))}
	for i, object := range ash.Objects {
		entry, _ := catalog.ByApgcode(r, object.Apgcode)
		result.Objects[i] = censusObject{
			Apgcode: report.OrNull(object.Apgcode), Name: report.OrNull(entry.Name), Count: object.Count,
			Kind: object.Kind.String(), Period: report.Int(object.Period), Cells: report.Big(object.Cells),
		}
	}
	return result
}

func (r censusResult) Brief() string {
	return fmt.Sprintf("%-8s %-8s %-30s", r.Lifespan, r.Population, r.sum())
}

// sum spells the objects as one word, such as 2*block+glider.
func (r censusResult) sum() string {
	var terms []string
	for _, object := range r.Objects {
		term := briefName(object.Name, object.Apgcode)
		if object.Count.BitLen() > 1 {
			term = fmt.Sprintf("%v*%s", object.Count, term)
		}
		terms = append(terms, term)
	}
	return cmp.Or(strings.Join(terms, "+"), "nothing")
}

func (r censusResult) String() string {
	total := new(big.Int)
	for _, object := range r.Objects {
		total.Add(total, object.Count)
	}
	var f frame.Fields
	f.Add("lifespan", r.Lifespan.String())
	f.Add("population", r.Population.String())
	f.Add("objects", total.String())
	return f.String() + frame.Table("\nCOUNT\tNAME\tKIND\tAPGCODE", r.Objects, func(object censusObject) string {
		kind := object.Kind
		if kind != analysis.StillLife.String() {
			kind = fmt.Sprintf("p%v %s", object.Period, kind)
		}
		return fmt.Sprintf("%v\t%s\t%s\t%s", object.Count, *cmp.Or(object.Name, new("-")), kind, *cmp.Or(object.Apgcode, new("-")))
	})
}
