package command

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

func censusCommand() command {
	var o proofOptions
	return command{
		name:    "census",
		args:    "SOURCE...",
		summary: "run a pattern until it settles and count what is left",
		about: `Runs SOURCE until only still lifes, oscillators and escaping ships are left.
Prints the first generation at which that is so, its population, and the
objects, commonest first. A ship that will yet hit something has not escaped.

A gun, a puffer, or a pattern that has not settled by the limit is an error.

` + aboutBatches,
		examples: []string{"life census r-pentomino", "life soup --seed 1 | life census - --json", "life census slow.rle --limit 1e9"},
		flags:    o.flags("lifespan, population and objects"),
		shared:   reads | printsJSON,
		run:      func(c *invocation) error { return o.answer(c, o.census) },
	}
}

type censusResult struct {
	Lifespan   decimal        `json:"lifespan"`
	Population decimal        `json:"population"`
	Objects    []censusObject `json:"objects"`
}

type censusObject struct {
	Apgcode *string  `json:"apgcode"`
	Name    *string  `json:"name"`
	Count   *big.Int `json:"count"`
	Kind    string   `json:"kind"`
	Period  decimal  `json:"period"`
	Cells   decimal  `json:"cells"`
}

func (o *proofOptions) census(q question) (answer, error) {
	options, stop := o.watched(q)
	defer stop()
	ash, err := analysis.Census(q.ctx, q.Pattern, options)
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		if unsettled.Kind == analysis.Unknown {
			return nil, withHint(err, "a larger --limit searches further")
		}
		return nil, withHint(err, "life identify describes it")
	}
	return newCensusResult(ash, q.Pattern.Rule()), err
}

func newCensusResult(ash analysis.Ash, r rule.Rule) censusResult {
	result := censusResult{decimal{ash.Lifespan}, decimal{ash.Population}, make([]censusObject, len(ash.Objects))}
	for i, object := range ash.Objects {
		entry, _ := catalog.ByApgcode(r, object.Apgcode)
		result.Objects[i] = censusObject{
			Apgcode: orNull(object.Apgcode), Name: orNull(entry.Name), Count: object.Count,
			Kind: object.Kind.String(), Period: decimal{big.NewInt(object.Period)}, Cells: decimal{object.Cells},
		}
	}
	return result
}

func (r censusResult) brief() string {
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
	var f fields
	f.add("lifespan", r.Lifespan.String())
	f.add("population", r.Population.String())
	f.add("objects", total.String())
	var text strings.Builder
	text.WriteString(f.String())
	if len(r.Objects) == 0 {
		return text.String()
	}
	table := newTable(&text)
	fmt.Fprint(table, "\nCOUNT\tNAME\tKIND\tAPGCODE\n")
	for _, object := range r.Objects {
		kind := object.Kind
		if kind != analysis.StillLife.String() {
			kind = fmt.Sprintf("p%v %s", object.Period, kind)
		}
		fmt.Fprintf(table, "%v\t%s\t%s\t%s\n", object.Count, *cmp.Or(object.Name, new("-")), kind, *cmp.Or(object.Apgcode, new("-")))
	}
	table.Flush()
	return text.String()
}
