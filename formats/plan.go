package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/output"
	"github.com/life/life/hashlife"
)

// An encoding is a file that has been planned: its limits are checked and its
// losses known, so that writing it can only fail in the writer.
type encoding struct {
	ctx    context.Context
	format Format
	file   Location
	doc    *Document

	pattern *hashlife.Pattern
	box     hashlife.Rect // 0 x 0 at 0,0 for the empty pattern

	head     []byte
	hold     *budget.Hold // for head, until it is written
	body     output.Body
	tail     string
	lost     []string
	warnings []Warning
}

func plan(ctx context.Context, doc *Document, f Format, file Location) (*encoding, error) {
	if doc == nil || doc.Pattern == nil {
		return nil, errors.New("the document has no pattern")
	}
	p, err := doc.Pattern.WithContext(ctx).Wrap()
	if errors.Is(err, hashlife.ErrOffGrid) {
		return nil, &LimitError{file, err}
	} else if err != nil {
		return nil, err
	}
	e := &encoding{ctx: ctx, format: f, file: file, doc: doc, pattern: p, box: hashlife.Box(0, 0, 0, 0), hold: budget.NewHold(p.Universe())}
	if f != RLE && f != Macrocell {
		if err := e.loseStates(); err != nil {
			return nil, err
		}
	}
	if box, ok := e.pattern.Bounds(); ok {
		e.box = box
	}
	if err := cmp.Or(e.planFormat(), ctx.Err()); err != nil {
		e.hold.Release()
		return nil, err
	}
	if n := len(e.lost); n > 0 {
		list := e.lost[n-1]
		if n > 1 {
			list = strings.Join(e.lost[:n-1], ", ") + " or " + list
		}
		e.warnings = append(e.warnings, Warning{file, f.names().title + " cannot hold " + list})
	}
	return e, nil
}

func (e *encoding) planFormat() error {
	switch e.format {
	case RLE:
		return e.planRLE()
	case Cells:
		return e.planCells()
	case Life105:
		return e.planLife("1.05", output.Life105)
	case Life106:
		return e.planLife("1.06", output.Life106)
	case Macrocell:
		return e.planMacrocell()
	case Apgcode:
		return e.planApgcode()
	}
	return e.file.unsupported("the format %s cannot be written", e.format)
}

func (e *encoding) displaced() bool { return e.box.X.Sign() != 0 || e.box.Y.Sign() != 0 }

// edges returns the x and y of the box's first cell, and then of its last.
func (e *encoding) edges() [4]*big.Int {
	b := e.box
	return [...]*big.Int{b.X, b.Y, plus(new(big.Int).Add(b.X, b.Width), -1), plus(new(big.Int).Add(b.Y, b.Height), -1)}
}

// checkFlat applies the limits of the formats that list cells at coordinates.
func (e *encoding) checkFlat() error {
	population := new(big.Int) // marks included
	for state := 1; state < e.pattern.Rule().States(); state++ {
		population.Add(population, e.pattern.PopulationOf(hashlife.State(state)))
	}
	if population.Cmp(big.NewInt(maxFlat)) > 0 {
		return e.tooLargeForFlat("%s live cells are over the limit of 10^9", roughly(population))
	}
	for _, edge := range e.edges() {
		if tooLarge(edge) {
			return e.tooLargeForFlat("a coordinate is over the limit of 10^%d", maxExponent)
		}
	}
	return nil
}

func (e *encoding) tooLargeForFlat(format string, args ...any) error {
	return e.file.overLimit("too large for %s: %s; save it as macrocell (.mc)", e.format.names().title, fmt.Sprintf(format, args...))
}

func (e *encoding) checkGeneration() error {
	switch generation := e.pattern.Generation(); {
	case generation.Sign() < 0:
		return e.file.unsupported("a file cannot hold a negative generation")
	case tooLarge(generation):
		return e.file.overLimit("the generation is over the limit of 10^%d", maxExponent)
	}
	return nil
}

// loseIf adds to the list of what the format cannot hold.
func (e *encoding) loseIf(lost bool, what string) {
	if lost {
		e.lost = append(e.lost, what)
	}
}

func (e *encoding) losePosition() {
	e.loseIf(e.displaced(), fmt.Sprintf("the position (%s,%s)", roughly(e.box.X), roughly(e.box.Y)))
}

func (e *encoding) loseGeneration() {
	e.loseIf(e.pattern.Generation().Sign() != 0, fmt.Sprintf("the generation (%s)", roughly(e.pattern.Generation())))
}

// roughly prints n in full if it is short, and otherwise as in 1.7e99.
func roughly(n *big.Int) string {
	sign, digits := "", new(big.Int).Abs(n).String()
	if n.Sign() < 0 {
		sign = "-"
	}
	if len(digits) <= 24 {
		return sign + digits
	}
	return fmt.Sprintf("about %s%s.%se%d", sign, digits[:1], digits[1:3], len(digits)-1)
}
