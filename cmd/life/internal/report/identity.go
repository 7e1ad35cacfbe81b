package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// Identity is what identify says about a pattern.
type Identity struct {
	Kind       string   `json:"kind"`
	Period     Decimal  `json:"period"`
	DX         Decimal  `json:"dx"`
	DY         Decimal  `json:"dy"`
	Start      Decimal  `json:"start"`
	Speed      *string  `json:"speed"`
	Apgcode    *string  `json:"apgcode"`
	Name       *string  `json:"name"`
	Mod        Decimal  `json:"mod"`
	Heat       *float64 `json:"heat"`
	Volatility *float64 `json:"volatility"`
	Growth     Decimal  `json:"growth"`
	Reason     *string  `json:"reason"`

	MinPopulation    Decimal  `json:"min_population"`
	MaxPopulation    Decimal  `json:"max_population"`
	StrictVolatility *float64 `json:"strict_volatility"`
	Rotor            Decimal  `json:"rotor"`
	Symmetry         *string  `json:"symmetry"`
	Envelope         *Bounds  `json:"envelope"`

	Lifespan   Decimal         `json:"lifespan"`
	Objects    []CountedObject `json:"objects"`
	*RuleRange                 // if it was asked for

	id analysis.Identity
}

// A RuleRange is the least and the greatest rule in which a pattern does the same.
// They are null if it does not repeat as a whole.
type RuleRange struct {
	MinRule *string `json:"min_rule"`
	MaxRule *string `json:"max_rule"`
}

// NewIdentity takes the name of the pattern, or "", and the rule under which its objects are named.
func NewIdentity(id analysis.Identity, name string, under rule.Rule) Identity {
	r := Identity{
		Kind: id.Kind.String(), Start: Big(id.Start), Speed: OrNull(id.Speed()), Apgcode: OrNull(id.Apgcode),
		Name: OrNull(name), Growth: Big(id.Growth), Reason: OrNull(id.Reason), Period: IntOrNull(id.Period), Mod: IntOrNull(id.Mod), id: id,
	}
	if id.Period > 0 && id.Engines <= 1 {
		r.DX, r.DY = Int(id.DX), Int(id.DY)
	}
	if id.Activity != nil {
		r.Heat = &id.Activity.Heat
		if id.Kind != analysis.Spaceship {
			r.Volatility = &id.Activity.Volatility
		}
	}
	if f := id.Figures; f != nil {
		r.MinPopulation, r.MaxPopulation, r.Rotor = Big(f.MinPopulation), Big(f.MaxPopulation), Big(f.Rotor)
		r.Envelope = newBounds(f.Envelope)
		if id.Mod > 0 { // triangular cells have neither
			r.Symmetry = new(f.Symmetry.String())
		}
		if f.Rotor != nil {
			r.StrictVolatility = &f.StrictVolatility
		}
	}
	if id.Ash != nil {
		left := NewCensus(*id.Ash, under)
		r.Lifespan, r.Objects = left.Lifespan, left.Objects
	}
	return r
}

// Brief is three words. What settles has its lifespan in the place of a period, and what it leaves after its name.
func (r Identity) Brief() string {
	what := briefName(r.Name, r.Apgcode)
	if r.Objects != nil && r.Name != nil {
		what += ":" + Sum(r.Objects)
	} else if r.Objects != nil {
		what = Sum(r.Objects)
	}
	return fmt.Sprintf("%-6s %-10s %-20s", cmp.Or(r.Lifespan, r.Period).OrDash(), r.Kind, what)
}

// Print leaves out what goes without saying, such as the period of a still life.
func (r Identity) Print(page *frame.Page) {
	id := r.id
	page.Field("kind", r.Kind)
	page.Field("reason", id.Reason)
	page.Field("name", *cmp.Or(r.Name, new("")))
	if id.Ash != nil {
		page.Field("lifespan", r.Lifespan.String())
		page.Field("population", id.Ash.Population.String())
	}
	changes := id.Period > 0 && id.Kind != analysis.StillLife
	if changes {
		page.Field("period", r.Period.String())
	}
	if r.Speed != nil {
		page.Field("speed", *r.Speed)
		page.Field("moves", fmt.Sprintf("%d,%d per period", id.DX, id.DY))
	}
	if id.Engines > 1 {
		page.Field("engines", fmt.Sprintf("%d, moving apart", id.Engines))
	}
	page.Field("start", r.Start.String())
	page.Field("apgcode", shortCode(id.Apgcode))
	if changes {
		page.Field("mod", r.Mod.String())
	}
	if changes && r.Heat != nil {
		page.Field("heat", fmt.Sprintf("%.1f", *r.Heat))
	}
	if changes && r.Volatility != nil {
		page.Field("volatility", fmt.Sprintf("%.2f", *r.Volatility))
	}
	if changes && r.StrictVolatility != nil {
		page.Field("strict vol.", fmt.Sprintf("%.2f", *r.StrictVolatility))
		page.Field("rotor", units.Plural(r.Rotor.Int, "cell"))
	}
	if id.Figures != nil {
		page.Field("population", strings.Join(slices.Compact([]string{r.MinPopulation.String(), r.MaxPopulation.String()}), " to "))
		page.Field("envelope", r.Envelope.String())
	}
	if r.Symmetry != nil {
		page.Field("symmetry", *r.Symmetry)
	}
	if id.Period > 0 && id.Engines == 0 && id.Activity == nil {
		page.Field("measures", "left out, since they would take long; --measure gives them")
	}
	if id.Growth != nil {
		page.Field("growth", units.Plural(id.Growth, "cell")+" per period")
	} else if id.Engines > 0 {
		page.Field("growth", "varies by phase")
	}
	if r.RuleRange != nil && r.MinRule != nil {
		page.Field("min rule", *r.MinRule)
		page.Field("max rule", *r.MaxRule)
	} else if r.RuleRange != nil {
		page.Field("rule range", "not known, since the pattern does not repeat as a whole")
	}
	printObjects(page, r.Objects)
}

// shortCode keeps the apgcode of a whole field of ash from filling the screen.
func shortCode(code string) string {
	const longest = 400
	if len(code) > longest {
		return fmt.Sprintf("(%d characters; --json gives it)", len(code))
	}
	return code
}
