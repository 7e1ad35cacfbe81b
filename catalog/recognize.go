package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// ByApgcode returns the still life, oscillator, spaceship or switch engine that has the given
// canonical apgcode under r. It knows the objects of the Life Lexicon too, which [All] does not list.
// One that goes through the same cells as an object of Life has that entry, unless it has its own.
// A bounded grid in r is ignored, Immigration counts as Life, and History and Super as the rule beneath.
func ByApgcode(r rule.Rule, code string) (Entry, bool) {
	r = listedUnder(r)
	if e, found := listed(r, code); found || r == life {
		return e, found
	}
	// A rule that is not isotropic may spell an object in another orientation than Life does.
	// Looking into that for every large one would make a search slow to print.
	const longestTurned = 16
	if _, found := listed(life, code); !found && (len(code) > longestTurned || r.Isotropic()) {
		return Entry{}, false
	}
	u, err := scratch()
	if err != nil {
		return Entry{}, false
	}
	p, err := apgcode.Decode(u, r, code)
	if err != nil { // such as the code of an engine, which has no cells
		return Entry{}, false
	}
	e, found, _ := asInLife(context.Background(), p, apgcode.Period(code)) // what does not fit has no name
	return e, found
}

var life rule.Rule

// scratch is for the objects that are given only by their codes.
var scratch = sync.OnceValues(func() (*hashlife.Universe, error) {
	return hashlife.New(hashlife.Options{Memory: 4 << 20, Threads: 1})
})

// listed returns the entry that has a code under r itself.
func listed(r rule.Rule, code string) (Entry, bool) {
	if code == "" {
		return Entry{}, false
	}
	for candidate := range records {
		if candidate.apgcode != code {
			continue
		}
		if e := candidate.entry(); e.Rule == r {
			return e, true
		}
	}
	if r == life {
		return inLexicon(code)
	}
	return Entry{}, false
}

// asInLife returns the entry of p, which has the given period, if it goes through the same cells under Life.
func asInLife(ctx context.Context, p *hashlife.Pattern, period int) (_ Entry, found bool, err error) {
	own, twin := p.WithRule(listedUnder(p.Rule())), p.WithRule(life)
	if period < 1 || !twin.Equal(own) || p.Rule().Alternates() || p.Rule().Triangular() {
		return Entry{}, false, nil
	}
	for range period {
		var twinErr error
		own, err = own.WithContext(ctx).Step(1)
		twin, twinErr = twin.WithContext(ctx).Step(1)
		if err := cmp.Or(err, twinErr); err != nil || !twin.Equal(own) {
			return Entry{}, false, err
		}
	}
	if _, repeats := apgcode.Displacement(p.WithRule(life), twin); !repeats {
		return Entry{}, false, nil
	}
	code, err := apgcode.Encode(ctx, twin, period)
	if errors.Is(err, apgcode.ErrTooLarge) {
		err = nil
	}
	e, found := listed(life, code)
	return e, found, err
}

// Recognize returns the entry for what [analysis.Identify] found p to be or to become, in any
// phase, place and orientation: a still life, oscillator or spaceship by its apgcode, and a gun or puffer
// by its engine. Failing that, it returns the entry that has p's own cells, such as a methuselah's.
// Rules match as in [ByApgcode]. It fails only if ctx ends or memory runs out.
func Recognize(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (entry Entry, found bool, err error) {
	switch {
	case id.Engines == 1:
		entry, found, err = byEngine(ctx, p, id)
	case id.Activity != nil && listedUnder(p.Rule()).States() > 2:
		entry, found, err = byPhases(ctx, p, id)
	default:
		entry, found = ByApgcode(p.Rule(), id.Apgcode)
	}
	if found || err != nil {
		return entry, found, err
	}
	return byCells(p.WithContext(ctx))
}

func byEngine(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (Entry, bool, error) {
	candidates := slices.DeleteFunc(withPeriod(id.Period), func(e Entry) bool {
		grows := e.Kind == Gun || e.Kind == Puffer || e.Kind == Rake
		return !grows || (e.Kind == Gun) != (id.Kind == analysis.Gun)
	})
	return first(p.Universe(), listedUnder(p.Rule()), candidates, func(known *hashlife.Pattern) (bool, error) { return id.SameEngine(ctx, known) })
}

func withPeriod(period int64) []Entry {
	want := fmt.Sprint(period)
	return matching(func(r *record) bool { return r.period == want })
}

// first returns the first of some entries that is of the rule r, and whose pattern fits.
func first(u *hashlife.Universe, r rule.Rule, entries []Entry, fits func(*hashlife.Pattern) (bool, error)) (Entry, bool, error) {
	for _, e := range entries {
		if e.Rule != r {
			continue
		}
		doc, err := e.Load(u)
		if err != nil {
			return Entry{}, false, err
		}
		if same, err := fits(doc.Pattern); err != nil {
			return Entry{}, false, err
		} else if same {
			return e, true, nil
		}
	}
	return Entry{}, false, nil
}

// byPhases is for a cycle under a rule that has no apgcodes.
func byPhases(ctx context.Context, p *hashlife.Pattern, id analysis.Identity) (Entry, bool, error) {
	const mostCells = 10_000 // more than any named object has
	if id.Figures.MaxPopulation.Cmp(big.NewInt(mostCells)) > 0 {
		return Entry{}, false, nil
	}
	phase, err := p.Advance(ctx, id.Start)
	if err != nil {
		return Entry{}, false, err
	}
	for n, candidates := int64(0), withPeriod(id.Period); n < id.Period && len(candidates) > 0; n++ {
		if e, found, err := among(candidates, phase.WithRule(listedUnder(p.Rule()))); found || err != nil {
			return e, found, err
		}
		if phase, err = phase.WithContext(ctx).Step(1); err != nil {
			return Entry{}, false, err
		}
	}
	return asInLife(ctx, phase, int(id.Period))
}

// byCells reads only the entries that are of p's size. On a bounded grid the same cells may do something else.
func byCells(p *hashlife.Pattern) (Entry, bool, error) {
	hasWalls := p.Rule().Marked() && p.PopulationOf(rule.Wall).Sign() > 0
	for _, r := range []rule.Rule{p.Rule(), listedUnder(p.Rule())} {
		cells, err := p.Convert(r)
		if err != nil || r != p.Rule() && (hasWalls || p.Rule().Grid().Bounded()) {
			return Entry{}, false, err
		}
		box, _ := cells.Bounds()
		size, turned := fmt.Sprintf("x = %v, y = %v", box.Width, box.Height), fmt.Sprintf("x = %v, y = %v", box.Height, box.Width)
		if e, found, err := among(matching(func(r *record) bool { return r.size == size || r.size == turned }), cells); found || err != nil {
			return e, found, err
		}
	}
	return Entry{}, false, nil
}

// among returns the first of some entries that has the rule of p, and its cells. They may be turned if the rule is isotropic.
func among(entries []Entry, p *hashlife.Pattern) (Entry, bool, error) {
	return first(p.Universe(), p.Rule(), entries, func(known *hashlife.Pattern) (bool, error) {
		isotropic := p.Rule().Isotropic()
		for _, o := range hashlife.Orientations() {
			turned, err := known.Orient(o)
			if err != nil {
				return false, err
			}
			if _, same := apgcode.Displacement(turned, p); same || !isotropic {
				return same, nil
			}
		}
		return false, nil
	})
}

// listedUnder returns the rule under which the catalog lists what lives under r.
func listedUnder(r rule.Rule) rule.Rule {
	if r.HasSpecies() {
		return life // Immigration is Life in two colours
	}
	return r.Unmarked().WithGrid(rule.Grid{})
}
