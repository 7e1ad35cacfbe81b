package catalog

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// ByApgcode returns the still life, oscillator, spaceship or switch engine that has
// the given canonical apgcode under r. A bounded grid in r is ignored, Immigration
// counts as Life, and History and Super as the rule beneath.
func ByApgcode(r rule.Rule, code string) (Entry, bool) {
	for candidate := range records {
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
// spaceship by its apgcode, and a gun or puffer by its engine. Under a rule that
// has no apgcodes, cells are compared. Rules match as in [ByApgcode]. It fails
// only if ctx ends or memory runs out.
func Recognize(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (entry Entry, found bool, err error) {
	r := listedUnder(p.Rule())
	if r.States() > 2 {
		return byCells(ctx, p, id)
	}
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

// byCells compares what p becomes with each phase of the entries of its period.
func byCells(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (Entry, bool, error) {
	for _, e := range All() {
		if e.Rule != listedUnder(p.Rule()) || e.Kind > Spaceship || int64(e.Period) != id.Period {
			continue
		}
		doc, err := e.Load(p.Universe())
		if err != nil {
			return Entry{}, false, err
		}
		for n := range id.Period {
			phase, err := p.Advance(ctx, new(big.Int).Add(id.Start, big.NewInt(n)))
			if err != nil {
				return Entry{}, false, err
			}
			for _, o := range hashlife.Orientations() {
				turned, err := doc.Pattern.Orient(o)
				if err != nil {
					return Entry{}, false, err
				}
				if _, same := apgcode.Displacement(turned, phase); same {
					return e, true, nil
				}
			}
		}
	}
	return Entry{}, false, nil
}

// listedUnder returns the rule under which the catalog lists what lives under r.
func listedUnder(r rule.Rule) rule.Rule {
	if r.HasSpecies() {
		return rule.Rule{} // Immigration is Life in two colours
	}
	return r.Unmarked().WithGrid(rule.Grid{})
}
