package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// A Report is the answer to a question about the world, or its selection. Time
// and input go on while it is worked out.
type Report struct {
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Facts   []Fact `json:"facts"`
	Pending bool   `json:"pending"`

	job *Job
}

// A Fact is a row of a Report.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

func (r *Report) add(label, value string) {
	if value != "" {
		r.Facts = append(r.Facts, Fact{label, value})
	}
}

// Identify reports what the cells are or become.
func (b *Bench) Identify() { b.startReport("Identify", identify) }

// Census reports what the cells leave when they have settled.
func (b *Bench) Census() { b.startReport("Census", census) }

// Figures reports the generation and the population in all their digits, as they can be typed.
func (b *Bench) Figures() {
	b.CloseReport()
	now := b.World.Now
	b.Report = &Report{Title: "Exact figures", Facts: []Fact{{"generation", now.Generation().String()}, {"population", now.Population.String()}}}
	if now.Species != nil {
		b.Report.add("species 2", now.Species[1].String())
	}
}

// CloseReport drops the report, finished or not.
func (b *Bench) CloseReport() {
	if b.Report != nil {
		b.Report.job.Stop()
		b.Report = nil
	}
}

func (b *Bench) startReport(title string, answer func(context.Context, *hashlife.Pattern) (Report, error)) {
	b.CloseReport()
	p, selection := b.World.Now.Pattern, hashlife.Rect{}
	if b.Editor.Anchor != nil {
		title, selection = title+" the selection", b.Editor.Selection()
	}
	b.Report = &Report{Title: title, Summary: "Running it ahead...", Pending: true, job: b.Start(0, func(ctx context.Context) func() {
		var r Report
		var err error
		if !selection.Empty() {
			p, err = p.WithContext(ctx).Crop(selection)
		}
		if err == nil {
			r, err = answer(ctx, p)
		}
		r.Title = title
		if err != nil {
			r.Summary = sentence(err.Error())
		}
		return func() { b.Report = &r }
	})}
}

// sentence makes one of a clause.
func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

var generationInReason = regexp.MustCompile(`\bgeneration \d+`)

// generationAfter gives the world's number to a generation that an analysis of p has counted from p.
func generationAfter(p *hashlife.Pattern, n *big.Int) string {
	return "generation " + units.Number(new(big.Int).Add(p.Generation(), n))
}

// datedFrom does so for each generation in a reason.
func datedFrom(p *hashlife.Pattern, reason string) string {
	return generationInReason.ReplaceAllStringFunc(reason, func(found string) string {
		n, _ := new(big.Int).SetString(strings.TrimPrefix(found, "generation "), 10)
		return generationAfter(p, n)
	})
}

func kindName(k analysis.Kind) string { return strings.ReplaceAll(k.String(), "-", " ") }

func identify(ctx context.Context, p *hashlife.Pattern) (r Report, err error) {
	id, err := analysis.Identify(ctx, p, analysis.Options{})
	if err != nil {
		return r, err
	}
	if id.Kind == analysis.Unknown {
		return Report{Summary: sentence("unknown: " + datedFrom(p, id.Reason))}, nil
	}
	entry, _, err := catalog.Recognize(ctx, p, id)
	if err != nil {
		return r, err
	}
	r.add("name", entry.Title)
	if id.Kind == analysis.Settles {
		r.Summary = "It settles into objects that move apart, at " + generationAfter(p, id.Ash.Lifespan) + "."
		return r, nil
	}
	r.Summary = "It is " + cmp.Or(map[analysis.Kind]string{analysis.Empty: "empty", analysis.Oscillator: "an oscillator"}[id.Kind], "a "+kindName(id.Kind))
	if id.Start.Sign() > 0 {
		r.Summary += " from " + generationAfter(p, id.Start) + " on"
	}
	r.Summary += "."
	if id.Period > 1 {
		r.add("period", units.Number(big.NewInt(id.Period)))
	}
	r.add("speed", id.Speed())
	if id.Growth != nil {
		r.add("growth", units.Plural(id.Growth, "cell")+" a period")
	}
	if id.Activity != nil && id.Period > 1 {
		r.add("heat", fmt.Sprintf("%.1f changes a generation", id.Activity.Heat))
	}
	if len(id.Apgcode) <= longestCode {
		r.add("apgcode", id.Apgcode)
	}
	return r, nil
}

const (
	longestCode = 60  // of an apgcode that is worth showing
	mostObjects = 100 // kinds that a census lists
)

func census(ctx context.Context, p *hashlife.Pattern) (r Report, err error) {
	ash, err := analysis.Census(ctx, p, analysis.Options{})
	if unsettled, is := errors.AsType[*analysis.UnsettledError](err); is {
		return Report{Summary: sentence(datedFrom(p, unsettled.Error()))}, nil
	} else if err != nil {
		return r, err
	}
	total := new(big.Int)
	for i, object := range ash.Objects {
		total.Add(total, object.Count)
		if i < mostObjects {
			r.add(units.Number(object.Count), objectName(p, object))
		}
	}
	if more := len(ash.Objects) - mostObjects; more > 0 {
		r.add("", fmt.Sprintf("and %d rarer kinds", more))
	}
	r.Summary = "It has settled"
	if ash.Lifespan.Sign() > 0 {
		r.Summary = "It settles at " + generationAfter(p, ash.Lifespan)
	}
	r.Summary += ", with " + units.Plural(ash.Population, "cell") + " in " + units.Plural(total, "object") + "."
	return r, nil
}

func objectName(p *hashlife.Pattern, o analysis.Object) string {
	entry, _ := catalog.ByApgcode(p.Rule(), o.Apgcode)
	kind, code := kindName(o.Kind), o.Apgcode
	if o.Period > 1 {
		kind = fmt.Sprintf("p%d %s", o.Period, kind)
	}
	if len(code) > longestCode {
		code = ""
	}
	return cmp.Or(entry.Title, code, "Unnamed") + ", " + kind
}
