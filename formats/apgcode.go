package formats

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// readApgcode reads the first apgcode of a file.
func readApgcode(d *decoding) (*hashlife.Pattern, error) {
	var code, ruleText string
	var at Location
	d.readBody(body{accepts: syntax.IsApgcode, take: func(l *text.Line) {
		switch {
		case !syntax.IsApgcode(l.Text):
			d.malformed("%s is not an apgcode; a code must be whole, on one line", excerpt(l.Text))
		case code != "":
			d.warnOfSecondPattern()
		default:
			code, ruleText = apgcode.Split(string(l.Text))
			at = d.here()
			d.setRule(ruleText)
		}
	}})
	own := d.ownRule().Unmarked()
	if own.HasStates() {
		return nil, at.unsupported("an apgcode has two states, and the rule %s has %d", own, own.States())
	}
	p, err := apgcode.Decode(d.universe, own, code)
	if _, ok := errors.AsType[*apgcode.SyntaxError](err); ok {
		return nil, &SyntaxError{at, err}
	}
	const problem = "under %s the cells do not recur as the apgcode says: it may be cut short, or meant for another rule"
	switch {
	case err != nil || !contradictsPeriod(d.ctx, code, own):
	case d.Rule == nil:
		return nil, at.malformed(problem, own)
	default: // the caller may want to see what another rule makes of them
		d.warn(at.Line, problem, own)
	}
	return p, cmp.Or(err, d.ctx.Err()) // a check that was cut short has proved nothing
}

// contradictsPeriod runs a small oscillator or spaceship for one period, which
// is the only check that its code has. It uses a Universe of its own, so as not
// to wait for a long Advance in the caller's.
func contradictsPeriod(ctx context.Context, code string, under rule.Rule) bool {
	const longestPeriod, longestCode, memory = 256, 10_000, 4 << 20
	period := apgcode.Period(code)
	if period < 2 || period > longestPeriod || len(code) > longestCode {
		return false
	}
	u, err := hashlife.New(hashlife.Options{Memory: memory, Threads: 1})
	if err != nil {
		return false
	}
	p, err := apgcode.Decode(u, under.WithGrid(rule.Grid{}), code)
	if err != nil {
		return false
	}
	later, err := p.Advance(ctx, big.NewInt(int64(period)))
	if err != nil {
		return false
	}
	_, recurs := apgcode.Displacement(p, later)
	return !recurs
}

func planApgcode(e *encoding) {
	r := e.pattern.Rule()
	code, err := e.apgcodeOf(e.pattern.WithRule(r.WithGrid(rule.Grid{})))
	if errors.Is(err, apgcode.ErrTooLarge) {
		err = e.tooLargeForFlat("the code would be over the limit of 1,000,000 characters")
	}
	e.fail(err)
	canonical, err := apgcode.Decode(e.pattern.Universe(), r, code)
	e.fail(err)
	if e.err != nil {
		return
	}
	_, same := apgcode.Displacement(e.pattern, canonical)
	e.loseIf(r.Grid().Bounded(), "the rule's grid (%s)", r.Grid())
	e.losePosition()
	e.loseGeneration()
	e.loseIf(!same, "the phase or orientation")
	e.loseIf(e.doc.Name != "", "the name")
	e.loseIf(e.doc.Author != "", "the author")
	e.loseIf(len(e.doc.Comments) > 0, "the comments")
	e.printf("%s%s\n", code, catagolueSuffix(r.WithGrid(rule.Grid{})))
}

// apgcodeOf tries fewer generations the larger p is, so that a refusal is quick.
func (e *encoding) apgcodeOf(p *hashlife.Pattern) (string, error) {
	const mostCells, work, fewest, most = 5_000_000, 20_000_000, 8, 10_000
	population := p.Population()
	if p.Rule().FillsSpace() {
		return "", e.file.unsupported("an apgcode cannot hold the grid that the rule %s needs", e.pattern.Rule())
	} else if population.Cmp(big.NewInt(mostCells)) > 0 {
		return "", apgcode.ErrTooLarge
	}
	cells := population.Int64()
	limits := apgcode.Limits{Generations: int(min(max(work/(cells+1), fewest), most)), Population: 4*cells + 2000}
	cycle, found, err := apgcode.FindCycle(e.ctx, p, limits)
	const only = "only a still life, an oscillator or a spaceship has an apgcode"
	switch {
	case err != nil:
		return "", err
	case !found:
		return "", e.file.unsupported("%s, and this pattern grows or does not recur within %d generations", only, limits.Generations)
	case cycle.Start > 0 && cycle.First.Empty():
		return "", e.file.unsupported("%s, and this pattern dies out", only)
	case cycle.Start > 0:
		return "", e.file.unsupported("%s, and this pattern only becomes one at generation %d", only, plus(p.Generation(), int64(cycle.Start)))
	}
	return apgcode.Encode(e.ctx, p, cycle.Period)
}

// catagolueSuffix is empty for Life, and writes B36/S23 as /b36s23 if that reads back the same.
func catagolueSuffix(r rule.Rule) string {
	if r == (rule.Rule{}) {
		return ""
	}
	short := strings.ToLower(strings.Replace(r.String(), "/", "", 1))
	if again, err := rule.Parse(short); err == nil && again == r {
		return "/" + short
	}
	return "/" + r.String()
}
