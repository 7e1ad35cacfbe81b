package command

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

type combineOptions struct{ op choice[setOperation] }

type setOperation func(p, q *hashlife.Pattern) (*hashlife.Pattern, error)

func combineCommand() frame.Command {
	var o combineOptions
	operations := []choice[setOperation]{
		{"or", (*hashlife.Pattern).Union},
		{"and", (*hashlife.Pattern).Intersect},
		{"xor", (*hashlife.Pattern).Xor},
		{"minus", (*hashlife.Pattern).Minus},
	}
	return frame.Command{
		Name:    "combine",
		Args:    "SOURCE[@X,Y[,T[,ORIENTATION]]]...",
		Summary: "put patterns together, or compare them",
		About: `Writes the union of the sources, or with --op another set operation taken
from left to right, to -o or stdout. @X,Y,T first advances that source by T
generations, then moves it by X,Y. T may be negative for a source that
repeats.

An ORIENTATION turns it after T, keeping the top-left corner of its box: rot90,
rot180 or rot270 (clockwise), flipx (left to right), flipy, swapxy (across the
diagonal from that corner) or swapxy180 (across the other). The words of
transform, such as 90 and x, mean the same.

The result has the first source's rule, with marks if any source has them. It
keeps the generation if all the parts agree on one, and otherwise starts from 0.

Where states meet, or gives the later source's and the others keep the
earlier's. Under History and Super, live cells meet only live cells and marks
only marks, and a live cell covers a mark or a wall.`,
		Examples: []string{
			"life combine gosper eater@49,36 -o closed.rle",
			"life combine glider blinker@8,9,1 | life jump - 100",
			"life combine glider@0,0,-8 glider@10,0,0,flipx",
			"life combine before.rle after.rle --op xor",
		},
		Flags:  []frame.Flag{frame.ChoiceFlag(&o.op, operations, "op", "or", "join the sources by `OP`")},
		Shared: frame.Runs | frame.Writes,
		Run:    files.With(o.run),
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
	n, err := units.ParseNumbers(strings.Join(words[:min(len(words), 3)], ","), form)
	if err == nil && len(words) == 4 {
		place.turn, err = frame.OneOf(slices.Concat(turns()))(strings.TrimSpace(words[3]))
	}
	if err != nil {
		return placement{}, frame.WithHint(frame.Usagef("%s: %w", arg, err), "a place is @X,Y or @X,Y,T or @X,Y,T,ORIENTATION")
	}
	n = append(n, new(big.Int))
	place.offset, place.generations = hashlife.Point{X: n[0], Y: n[1]}, n[2]
	return place, nil
}

func (o *combineOptions) run(c *files.Job) error {
	placements := make([]placement, len(c.Args))
	for i, arg := range c.Args {
		var err error
		if placements[i], err = parsePlacement(arg); err != nil {
			return err
		}
	}
	parts, err := placeAll(c, placements)
	if err != nil {
		return err
	}
	result := parts[0]
	for _, part := range parts[1:] {
		if result, err = join(c, o.op.value, result, part); err != nil {
			return err
		}
	}
	return c.Write(&formats.Document{Pattern: result})
}

// placeAll loads, advances and moves each part, under their common rule. A
// source is read once, so that stdin can be placed several times.
func placeAll(c *files.Job, placements []placement) ([]*hashlife.Pattern, error) {
	least := map[string]*big.Int{} // the fewest generations that each source is advanced by
	for _, place := range placements {
		if n := least[place.source]; n == nil || place.generations.Cmp(n) < 0 {
			least[place.source] = place.generations
		}
	}
	loaded, common := map[string]*hashlife.Pattern{}, rule.Rule{}
	for i, place := range placements {
		if loaded[place.source] != nil {
			continue
		}
		doc, err := c.LoadToAdvance(place.source, least[place.source])
		if err != nil {
			return nil, err
		}
		own := doc.Pattern.Rule()
		loaded[place.source] = doc.Pattern
		if i == 0 {
			common = own
		} else if own.Unmarked() == common.Unmarked().WithGrid(own.Grid()) && own.States() > common.States() {
			common = own.WithGrid(common.Grid()) // so that its marks are kept
		}
		if own.Unmarked() != common.Unmarked() {
			c.Warn("%s is in %s, but takes the first source's rule, %s", place.source, own, common)
		}
	}
	parts := make([]*hashlife.Pattern, len(placements))
	for i, place := range placements {
		p, err := convertWhole(loaded[place.source], common)
		if err == nil {
			parts[i], err = place.apply(c, p)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place.source, err)
		}
	}
	return parts, nil
}

// convertWhole gives p another rule, unless that would lose states which change how it runs.
func convertWhole(p *hashlife.Pattern, r rule.Rule) (*hashlife.Pattern, error) {
	own := p.Rule()
	losesWalls := own.Marked() && !r.Marked() && p.PopulationOf(rule.Wall).Sign() > 0
	losesStates := !own.Marked() && own.States() > 2 && r.States() == 2 && p.PopulationOf(hashlife.Alive).Cmp(p.Population()) != 0
	if losesWalls || losesStates {
		return nil, frame.WithHint(fmt.Errorf("it has states that %s lacks", r), "name it first, or give --rule")
	}
	return p.Convert(r)
}

func (place placement) apply(c *files.Job, p *hashlife.Pattern) (_ *hashlife.Pattern, err error) {
	if place.generations.Sign() != 0 {
		if p, err = p.WithContext(c.Ctx).Wrap(); err != nil {
			return nil, err
		}
		if place.generations.Sign() > 0 {
			p, err = c.Advance(p, place.generations)
		} else {
			p, err = analysis.Rewind(c.Ctx, p, new(big.Int).Neg(place.generations))
		}
		if err != nil {
			return nil, err
		}
	}
	if p, err = p.Shift(place.offset).Orient(place.turn.value); err != nil {
		return nil, err
	}
	return p.WithContext(c.Ctx).Wrap()
}

// join applies op to p and q. The result has the generation that they share, or else the
// earliest at which their cells keep their meaning.
func join(c *files.Job, op setOperation, p, q *hashlife.Pattern) (*hashlife.Pattern, error) {
	a, b := p.Generation(), q.Generation()
	if p.Rule().Alternates() && a.Bit(0) != b.Bit(0) {
		return nil, fmt.Errorf("under %s the background is live in odd generations, which cannot be combined with even ones", p.Rule())
	}
	if a.Cmp(b) != 0 {
		p = p.WithGeneration(files.EarliestLike(p))
	}
	return op(p.WithContext(c.Ctx), q)
}
