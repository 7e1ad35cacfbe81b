package command

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"text/tabwriter"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife/analysis"
)

func censusCommand() command {
	var o searchOptions
	return command{
		name:    "census",
		args:    "SOURCE",
		summary: "run a pattern until it settles and count what is left",
		about: `Runs SOURCE until only still lifes, oscillators and escaping ships are left.
Prints the first generation at which that is so, its population, and the
objects, commonest first. A ship that will yet hit something has not escaped.

A gun, a puffer, or a pattern that has not settled by the limit is an error.`,
		examples: []string{"life census r-pentomino", "life soup --seed 1 | life census - --json", "life census slow.rle --limit 1e9"},
		flags:    o.flags(),
		shared:   reads | printsJSON,
		run:      o.census,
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

func (o *searchOptions) census(c *invocation) error {
	doc, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	options, stop := o.watched(c, doc.Pattern)
	ash, err := analysis.Census(c.ctx, doc.Pattern, options)
	stop()
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		if unsettled.Kind == analysis.Unknown {
			return withHint(err, "a larger --limit searches further")
		}
		return withHint(err, "life identify describes it")
	} else if err != nil {
		return err
	}
	result := censusResult{decimal{ash.Lifespan}, decimal{ash.Population}, make([]censusObject, len(ash.Objects))}
	for i, object := range ash.Objects {
		entry, _ := catalog.ByApgcode(doc.Pattern.Rule(), object.Apgcode)
		result.Objects[i] = censusObject{
			Apgcode: orNull(object.Apgcode), Name: orNull(entry.Name), Count: object.Count,
			Kind: object.Kind.String(), Period: decimal{big.NewInt(object.Period)}, Cells: decimal{object.Cells},
		}
	}
	return printResult(c, result, result)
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
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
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
