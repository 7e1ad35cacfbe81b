package catalog

import (
	"context"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// ByApgcode returns the still life, oscillator, spaceship or switch engine that has
// the given canonical apgcode under r. A bounded grid in r is ignored, and Immigration
// counts as Life.
func ByApgcode(r rule.Rule, code string) (Entry, bool) {
	for _, candidate := range records() {
		if code == "" || candidate.apgcode != code {
			continue
		}
		if e := candidate.entry(); e.Rule == listedUnder(r) {
			return e, true
		}
	}
	return Entry{}, false
}

// Recognize returns the entry for what [analysis.Identify] found p to be or to
// become, in any phase, place and orientation: a still life, oscillator or
// spaceship by its apgcode, and a gun or puffer by its engine. Rules match as in
// [ByApgcode]. It fails only if ctx ends or memory runs out.
func Recognize(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (entry Entry, found bool, err error) {
	r := listedUnder(p.Rule())
	if id.Engines != 1 {
		entry, found = ByApgcode(r, id.Apgcode)
		return entry, found, nil
	}
	for _, e := range All() {
		grows := e.Kind == Gun || e.Kind == Puffer || e.Kind == Rake
		if !grows || e.Rule != r || int64(e.Period) != id.Period || (e.Kind == Gun) != (id.Kind == analysis.Gun) {
			continue
		}
		doc, err := e.Load(p.Universe())
		if err != nil {
			return Entry{}, false, err
		}
		if same, err := id.SameEngine(ctx, doc.Pattern); err != nil {
			return Entry{}, false, err
		} else if same {
			return e, true, nil
		}
	}
	return Entry{}, false, nil
}

// listedUnder returns the rule under which the catalog lists what lives under r.
func listedUnder(r rule.Rule) rule.Rule {
	if r.Species() > 1 {
		return rule.Rule{} // Immigration is Life in two colours
	}
	return r.WithGrid(rule.Grid{})
}
