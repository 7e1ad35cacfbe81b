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

	Lifespan Decimal         `json:"lifespan"`
	Objects  []CountedObject `json:"objects"`
	*ruleRange

	text frame.Fields
}

// NewIdentity takes the name of the pattern, or "", and the rule under which its objects are named.
func NewIdentity(id analysis.Identity, name string, under rule.Rule) Identity {
	r := Identity{
		Kind: id.Kind.String(), Start: Big(id.Start), Speed: OrNull(id.Speed()), Apgcode: OrNull(id.Apgcode),
		Name: OrNull(name), Growth: Big(id.Growth), Reason: OrNull(id.Reason), Period: IntOrNull(id.Period), Mod: IntOrNull(id.Mod),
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
	r.text = r.fields(id, name)
	return r
}

func (r Identity) String() string { return r.text.String() + objectTable(r.Objects) }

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

// fields leaves out what goes without saying, such as the period of a still life.
func (r Identity) fields(id analysis.Identity, name string) frame.Fields {
	var f frame.Fields
	f.Add("kind", r.Kind)
	f.Add("reason", id.Reason)
	f.Add("name", name)
	if id.Ash != nil {
		f.Add("lifespan", r.Lifespan.String())
		f.Add("population", id.Ash.Population.String())
	}
	changes := id.Period > 0 && id.Kind != analysis.StillLife
	if changes {
		f.Add("period", r.Period.String())
	}
	if r.Speed != nil {
		f.Add("speed", *r.Speed)
		f.Add("moves", fmt.Sprintf("%d,%d per period", id.DX, id.DY))
	}
	if id.Engines > 1 {
		f.Add("engines", fmt.Sprintf("%d, moving apart", id.Engines))
	}
	f.Add("start", r.Start.String())
	f.Add("apgcode", shortCode(id.Apgcode))
	if changes {
		f.Add("mod", r.Mod.String())
	}
	if changes && r.Heat != nil {
		f.Add("heat", fmt.Sprintf("%.1f", *r.Heat))
	}
	if changes && r.Volatility != nil {
		f.Add("volatility", fmt.Sprintf("%.2f", *r.Volatility))
	}
	if changes && r.StrictVolatility != nil {
		f.Add("strict vol.", fmt.Sprintf("%.2f", *r.StrictVolatility))
		f.Add("rotor", units.Plural(r.Rotor.Int, "cell"))
	}
	if id.Figures != nil {
		f.Add("population", strings.Join(slices.Compact([]string{r.MinPopulation.String(), r.MaxPopulation.String()}), " to "))
		f.Add("envelope", r.Envelope.String())
	}
	if r.Symmetry != nil {
		f.Add("symmetry", *r.Symmetry)
	}
	if id.Period > 0 && id.Engines == 0 && id.Activity == nil {
		f.Add("measures", "left out, since they would take long; --measure gives them")
	}
	if id.Growth != nil {
		f.Add("growth", units.Plural(id.Growth, "cell")+" per period")
	} else if id.Engines > 0 {
		f.Add("growth", "varies by phase")
	}
	return f
}

// shortCode keeps the apgcode of a whole field of ash from filling the screen.
func shortCode(code string) string {
	const longest = 400
	if len(code) > longest {
		return fmt.Sprintf("(%d characters; --json gives it)", len(code))
	}
	return code
}

type ruleRange struct {
	MinRule *string `json:"min_rule"`
	MaxRule *string `json:"max_rule"`
}

// AddRuleRange adds the least and the greatest rule in which the pattern does the same.
func (r *Identity) AddRuleRange(least, most rule.Rule) {
	r.ruleRange = &ruleRange{new(least.String()), new(most.String())}
	r.text.Add("min rule", least.String())
	r.text.Add("max rule", most.String())
}

// AddUnknownRuleRange is AddRuleRange for a pattern that does not repeat as a whole.
func (r *Identity) AddUnknownRuleRange() {
	r.ruleRange = new(ruleRange)
	r.text.Add("rule range", "not known, since the pattern does not repeat as a whole")
}
