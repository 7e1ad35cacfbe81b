package command

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/analysis"
)

type identifyOptions struct {
	proofOptions
	ruleRange bool
}

func identifyCommand() frame.Command {
	var o identifyOptions
	return frame.Command{
		Name:    "identify",
		Args:    "SOURCE...",
		Summary: "say what a pattern is or becomes",
		About: `Runs SOURCE until it is proved to be empty, a still life, an oscillator, a
spaceship, a gun or a puffer, and prints its period, speed, name and other
measures. It never guesses: anything else is "unknown", with the reason.

Without --limit, a pattern that grows ever faster is given up early.

` + batch.About,
		Examples: []string{"life identify pulsar", "life identify mystery.rle --json", "life identify 'bo$2bo$3o!' --rule-range", "life identify soup.rle --limit 1e8", "life identify patterns --brief | sort -n", "life identify post.txt --each"},
		Flags:    append(o.flags("period, kind and name"), frame.SwitchFlag(&o.ruleRange, "rule-range", "also give the least and the greatest isotropic rule in which it does the same")),
		Shared:   frame.Reads | frame.PrintsJSON,
		Run:      o.Runner(o.identify),
	}
}

func (o *identifyOptions) identify(q batch.Input) (batch.Result, error) {
	options, stop := o.watched(q)
	defer stop()
	id, err := analysis.Identify(q.Ctx, q.Pattern, options)
	if err != nil {
		return nil, err
	}
	entry, _, err := catalog.Recognize(q.Ctx, q.Pattern, id)
	if err != nil {
		return nil, err
	}
	result := newIdentifyResult(id, entry.Name)
	if o.ruleRange {
		result.ruleRange, err = rangeOfRules(q, id)
		if result.MinRule != nil {
			result.text.Add("min rule", *result.MinRule)
			result.text.Add("max rule", *result.MaxRule)
		} else {
			result.text.Add("rule range", "not known, since the pattern does not repeat as a whole")
		}
	}
	return result, err
}

type ruleRange struct {
	MinRule *string `json:"min_rule"`
	MaxRule *string `json:"max_rule"`
}

// rangeOfRules is blank for a pattern that never repeats as a whole, since no
// stretch of its history is sure to show every neighbourhood.
func rangeOfRules(q batch.Input, id analysis.Identity) (*ruleRange, error) {
	if id.Kind == analysis.Unknown || id.Engines > 0 {
		return new(ruleRange), nil
	}
	span := new(big.Int).Add(id.Start, big.NewInt(id.Period))
	if span.Cmp(big.NewInt(analysis.DefaultLimit)) > 0 {
		return new(ruleRange), fmt.Errorf("--rule-range would follow %s generations one by one; its limit is %d", span, analysis.DefaultLimit)
	}
	least, most, err := analysis.RuleRange(q.Ctx, q.Pattern, span.Int64())
	return &ruleRange{new(least.String()), new(most.String())}, err
}

type identifyResult struct {
	Kind       string         `json:"kind"`
	Period     report.Decimal `json:"period"`
	DX         report.Decimal `json:"dx"`
	DY         report.Decimal `json:"dy"`
	Start      report.Decimal `json:"start"`
	Speed      *string        `json:"speed"`
	Apgcode    *string        `json:"apgcode"`
	Name       *string        `json:"name"`
	Mod        report.Decimal `json:"mod"`
	Heat       *float64       `json:"heat"`
	Volatility *float64       `json:"volatility"`
	Growth     report.Decimal `json:"growth"`
	Reason     *string        `json:"reason"`

	MinPopulation    report.Decimal `json:"min_population"`
	MaxPopulation    report.Decimal `json:"max_population"`
	StrictVolatility *float64       `json:"strict_volatility"`
	Rotor            report.Decimal `json:"rotor"`
	Symmetry         *string        `json:"symmetry"`
	Envelope         *report.Bounds `json:"envelope"`
	*ruleRange

	text frame.Fields
}

func newIdentifyResult(id analysis.Identity, name string) identifyResult {
	r := identifyResult{
		Kind: id.Kind.String(), Start: report.Big(id.Start), Speed: report.OrNull(id.Speed()), Apgcode: report.OrNull(id.Apgcode),
		Name: report.OrNull(name), Growth: report.Big(id.Growth), Reason: report.OrNull(id.Reason), Period: report.IntOrNull(id.Period), Mod: report.IntOrNull(id.Mod),
	}
	if id.Period > 0 && id.Engines <= 1 {
		r.DX, r.DY = report.Int(id.DX), report.Int(id.DY)
	}
	if id.Activity != nil {
		r.Heat = &id.Activity.Heat
		if id.Kind != analysis.Spaceship {
			r.Volatility = &id.Activity.Volatility
		}
	}
	if f := id.Figures; f != nil {
		r.MinPopulation, r.MaxPopulation, r.Rotor = report.Big(f.MinPopulation), report.Big(f.MaxPopulation), report.Big(f.Rotor)
		r.Envelope = report.NewBounds(f.Envelope)
		if id.Mod > 0 { // triangular cells have neither
			r.Symmetry = new(f.Symmetry.String())
		}
		if f.Rotor != nil {
			r.StrictVolatility = &f.StrictVolatility
		}
	}
	r.text = r.fields(id)
	return r
}

func (r identifyResult) String() string { return r.text.String() }

func (r identifyResult) Brief() string {
	return fmt.Sprintf("%-6s %-10s %-20s", r.Period.OrDash(), r.Kind, briefName(r.Name, r.Apgcode))
}

// fields leaves out what goes without saying, such as the period of a still life.
func (r identifyResult) fields(id analysis.Identity) frame.Fields {
	var f frame.Fields
	f.Add("kind", r.Kind)
	f.Add("reason", id.Reason)
	if r.Name != nil {
		f.Add("name", *r.Name)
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
	if id.Start != nil {
		f.Add("start", id.Start.String())
	}
	f.Add("apgcode", shortCode(id.Apgcode))
	if changes && id.Mod > 0 {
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
