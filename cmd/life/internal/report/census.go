package report

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// Census is what a pattern leaves.
type Census struct {
	Lifespan   Decimal         `json:"lifespan"`
	Population Decimal         `json:"population"`
	Objects    []CountedObject `json:"objects"`
}

// A CountedObject is all the copies of one object.
type CountedObject struct {
	Apgcode *string  `json:"apgcode"`
	Name    *string  `json:"name"`
	Count   *big.Int `json:"count"`
	Kind    string   `json:"kind"`
	Period  Decimal  `json:"period"`
	Cells   Decimal  `json:"cells"`
}

// NewCensus names the objects as under r.
func NewCensus(ash analysis.Ash, r rule.Rule) Census {
	result := Census{Big(ash.Lifespan), Big(ash.Population), nil}
	if ash.Objects != nil {
		result.Objects = make([]CountedObject, len(ash.Objects))
	}
	for i, object := range ash.Objects {
		result.Objects[i] = CountedObject{
			Apgcode: OrNull(object.Apgcode), Name: OrNull(NameOf(r, object.Apgcode)), Count: object.Count,
			Kind: object.Kind.String(), Period: Int(object.Period), Cells: Big(object.Cells),
		}
	}
	return result
}

// NameOf returns what the catalog calls an object under r, or "".
func NameOf(r rule.Rule, apgcode string) string {
	entry, _ := catalog.ByApgcode(r, apgcode)
	return entry.Name
}

func (r Census) Brief() string {
	return fmt.Sprintf("%-8s %-8s %-30s", r.Lifespan, r.Population, Sum(r.Objects))
}

// Sum spells objects as one word, such as 2*block+glider.
func Sum(objects []CountedObject) string {
	var terms []string
	for _, object := range objects {
		term := briefName(object.Name, object.Apgcode)
		if object.Count.BitLen() > 1 {
			term = fmt.Sprintf("%v*%s", object.Count, term)
		}
		terms = append(terms, term)
	}
	return cmp.Or(strings.Join(terms, "+"), "nothing")
}

func (r Census) Print(page *frame.Page) {
	total := new(big.Int)
	for _, object := range r.Objects {
		total.Add(total, object.Count)
	}
	page.Field("lifespan", r.Lifespan.String())
	page.Field("population", r.Population.String())
	page.Field("objects", total.String())
	printObjects(page, r.Objects)
}

func printObjects(page *frame.Page, objects []CountedObject) {
	frame.Table(page, "COUNT NAME KIND APGCODE", slices.Values(objects), func(object CountedObject) []string {
		kind := object.Kind
		if kind != analysis.StillLife.String() {
			kind = fmt.Sprintf("p%v %s", object.Period, kind)
		}
		return []string{object.Count.String(), orDash(object.Name), kind, orDash(object.Apgcode)}
	})
}

// briefName is one word for an object: its name, or else an apgcode that fits a table.
func briefName(name, code *string) string {
	const longest = 40
	if name == nil && len(orDash(code)) > longest {
		return (*code)[:longest-3] + "..."
	}
	return orDash(cmp.Or(name, code))
}
