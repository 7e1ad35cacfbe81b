package command

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

type combineOptions struct{ op setOperation }

// setOperation is a value of --op.
type setOperation struct {
	name  string
	apply func(p, q *hashlife.Pattern) (*hashlife.Pattern, error)
}

func (op setOperation) String() string { return op.name }

// join keeps marks apart from live cells, so that those come out as they would without any.
func (op setOperation) join(p, q *hashlife.Pattern) (*hashlife.Pattern, error) {
	if !p.Rule().Marked() {
		return op.apply(p, q)
	}
	pLive, pMarks, pErr := splitMarks(p)
	qLive, qMarks, qErr := splitMarks(q)
	if err := cmp.Or(pErr, qErr); err != nil {
		return nil, err
	}
	live, liveErr := op.apply(pLive, qLive)
	marks, marksErr := op.apply(pMarks, qMarks)
	if err := cmp.Or(liveErr, marksErr); err != nil {
		return nil, err
	}
	return marks.Union(live)
}

func splitMarks(p *hashlife.Pattern) (live, marks *hashlife.Pattern, err error) {
	if live, err = p.Convert(p.Rule().Unmarked()); err != nil {
		return nil, nil, err
	}
	if marks, err = p.Minus(live); err != nil {
		return nil, nil, err
	}
	live, err = p.Intersect(live)
	return live, marks, err
}

func combineCommand() command {
	var o combineOptions
	operations := []setOperation{
		{"or", (*hashlife.Pattern).Union},
		{"and", (*hashlife.Pattern).Intersect},
		{"xor", (*hashlife.Pattern).Xor},
		{"minus", (*hashlife.Pattern).Minus},
	}
	return command{
		name:    "combine",
		args:    "SOURCE[@X,Y[,T[,ORIENTATION]]]...",
		summary: "put patterns together, or compare them",
		about: `Writes the union of the sources, or with --op another set operation taken
from left to right, to -o or stdout. @X,Y,T first advances that source by T
generations, then moves it by X,Y. T may be negative for a source that
repeats.

An ORIENTATION turns it after T, keeping the top-left corner of its box: rot90,
rot180 or rot270 (clockwise), flipx (left to right), flipy, swapxy (across the
diagonal from that corner) or swapxy180 (across the other).

The result has the first source's rule. It keeps the generation if all the
parts agree on one, and otherwise starts from 0.

Where states meet, or gives the later source's and the others keep the
earlier's. Under History and Super, live cells meet only live cells and marks
only marks, and a live cell covers a mark or a wall.`,
		examples: []string{
			"life combine gosper eater@49,36 -o closed.rle",
			"life combine glider blinker@8,9,1 | life jump - 100",
			"life combine glider@0,0,-8 glider@10,0,0,flipx",
			"life combine before.rle after.rle --op xor",
		},
		flags:  []cli.Flag{choiceFlag(&o.op, operations, "op", "or", "join the sources by `OP`")},
		shared: reads | writes,
		run:    o.run,
	}
}

// placement is one argument of combine.
type placement struct {
	source      string
	offset      hashlife.Point
	generations *big.Int
	turn        turn
}

func parsePlacement(arg string) (placement, error) {
	at := strings.LastIndex(arg, "@")
	if _, endsLikeFile := formats.FormatOf(arg); at <= 0 || endsLikeFile || source.IsFile(arg) || source.IsText(arg) {
		return placement{source: arg, generations: new(big.Int)}, nil
	}
	place, form, words := placement{source: arg[:at]}, "X,Y", strings.SplitN(arg[at+1:], ",", 4)
	if len(words) > 2 {
		form = "X,Y,T"
	}
	n, err := units.ParseNumbers(strings.Join(words[:min(len(words), 3)], ","), form, ",")
	if err == nil && len(words) == 4 {
		place.turn, err = oneOf(orientations)(strings.TrimSpace(words[3]))
	}
	if err != nil {
		return placement{}, withHint(usagef("%s: %w", arg, err), "a place is @X,Y or @X,Y,T or @X,Y,T,ORIENTATION")
	}
	n = append(n, new(big.Int))
	place.offset, place.generations = hashlife.Point{X: n[0], Y: n[1]}, n[2]
	return place, nil
}

func (o *combineOptions) run(c *invocation) error {
	placements := make([]placement, len(c.args))
	for i, arg := range c.args {
		var err error
		if placements[i], err = parsePlacement(arg); err != nil {
			return err
		}
	}
	dest, err := c.destination()
	if err != nil {
		return err
	}
	parts, err := placeAll(c, placements)
	if err != nil {
		return err
	}
	result, err := o.join(parts)
	if err != nil {
		return err
	}
	if result, err = c.clip(result); err != nil {
		return err
	}
	return c.write(dest, &formats.Document{Pattern: result})
}

// placeAll loads, advances and moves each part, under the rule of the first. A
// source is read once, so that stdin can be placed several times.
func placeAll(c *invocation, placements []placement) ([]*hashlife.Pattern, error) {
	loaded := map[string]*hashlife.Pattern{}
	var parts []*hashlife.Pattern
	for _, place := range placements {
		p := loaded[place.source]
		if p == nil {
			doc, err := c.load(place.source)
			if err != nil {
				return nil, err
			}
			if p = doc.Pattern; len(parts) > 0 && p.Rule() != parts[0].Rule() {
				c.warn("%s is in %s, but takes the first source's rule, %s%s", place.source, p.Rule(), parts[0].Rule(), lostUnder(parts[0].Rule(), p))
				if p, err = p.Convert(parts[0].Rule()); err != nil {
					return nil, fmt.Errorf("%s: %w", place.source, err)
				}
			}
			loaded[place.source] = p
		}
		p, err := place.apply(c, p)
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// lostUnder ends a warning with what r makes of the states of p, if that changes how it runs.
func lostUnder(r rule.Rule, p *hashlife.Pattern) string {
	switch own := p.Rule(); {
	case own.Marked() && !r.Marked() && p.PopulationOf(rule.Wall).Sign() > 0:
		return ", which has no walls"
	case !own.Marked() && own.States() > 2 && r.States() == 2:
		return ", under which all its states are live"
	}
	return ""
}

func (place placement) apply(c *invocation, p *hashlife.Pattern) (_ *hashlife.Pattern, err error) {
	if place.generations.Sign() != 0 {
		if p, err = c.clip(p); err != nil {
			return nil, err
		}
		if place.generations.Sign() > 0 {
			p, err = c.advance(p, place.generations)
		} else if p, err = analysis.Rewind(c.ctx, p, new(big.Int).Neg(place.generations)); err != nil {
			err = fmt.Errorf("%s: %w", place.source, err)
		}
		if err != nil {
			return nil, err
		}
	}
	return p.Shift(place.offset).Orient(place.turn.orientation)
}

func (o *combineOptions) join(parts []*hashlife.Pattern) (result *hashlife.Pattern, err error) {
	result = parts[0]
	for _, part := range parts[1:] {
		generation, err := commonGeneration(result, part)
		if err != nil {
			return nil, err
		}
		if result, err = o.op.join(result, part); err != nil {
			return nil, err
		}
		result = result.WithGeneration(generation)
	}
	return result, nil
}

// commonGeneration is the generation that p and q share, or else the earliest at
// which their cells keep their meaning.
func commonGeneration(p, q *hashlife.Pattern) (*big.Int, error) {
	a, b := p.Generation(), q.Generation()
	switch {
	case a.Cmp(b) == 0:
		return a, nil
	case p.Rule().Alternates() && a.Bit(0) != b.Bit(0):
		return nil, fmt.Errorf("under %s the background is live in odd generations, which cannot be combined with even ones", p.Rule())
	}
	return earliestLike(p), nil
}
