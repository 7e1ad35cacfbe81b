package workbench

import (
	"cmp"
	"fmt"
	"image/color"
	"strconv"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Palette returns the colours for a rule, with the user's own for the first state if there is one.
func Palette(r rule.Rule, first *color.RGBA) picture.Palette {
	p := picture.DefaultPalette()
	p.First = *cmp.Or(first, &p.First)
	return p
}

// An Ink is a state that can be drawn.
type Ink struct {
	Name   string
	Colour color.RGBA
}

// States returns those that can be drawn under a rule, from state 1 on.
func States(r rule.Rule, p picture.Palette) []Ink {
	return []Ink{{"species 1", p.First}, {"species 2", p.Second}}
}

// PickState sets the state to draw, by its number.
func (e *Editor) PickState(text string) error {
	n, _ := strconv.Atoi(text)
	if n < 1 || n > 2 {
		return fmt.Errorf("%q is not a state of this rule: give one from 1 to %d", text, 2)
	}
	e.Species = hashlife.State(n)
	return nil
}

// NudgeState picks the next state to draw, or with -1 the one before, going round.
func (e *Editor) NudgeState(by int) {
	e.Species = hashlife.State((int(e.Species)-1+by+2)%2 + 1)
}
