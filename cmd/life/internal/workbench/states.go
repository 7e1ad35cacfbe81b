package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"strconv"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// takesSpecies reports whether what is drawn under r is one species or two, and not the rule's own states.
// Under a rule file it is states, even if there are only two.
func takesSpecies(r rule.Rule) bool { return r.Plain() || r.HasSpecies() }

// drawingRule returns a rule, on the plane, that holds all that can be drawn under r. Both species can under any plain rule.
func drawingRule(r rule.Rule) rule.Rule {
	if !takesSpecies(r) {
		return onPlane(r)
	}
	return immigration()
}

// adapted returns p under another rule. Species never become states, nor states species, and marks
// are dropped with their rule. If r lacks a state that p has, all cells are merged into state 1.
func adapted(ctx context.Context, p *hashlife.Pattern, r rule.Rule) (_ *hashlife.Pattern, merged bool, err error) {
	switch from := p.Rule(); {
	case takesSpecies(from) && takesSpecies(r):
		return p.WithRule(r), false, nil
	case takesSpecies(from):
		return p.WithRule(rule.Rule{}).WithRule(r), false, nil
	case takesSpecies(r):
		plain, err := p.WithContext(ctx).Convert(rule.Rule{})
		if err != nil {
			return nil, false, err
		}
		return plain.WithRule(r), !from.Marked() && !plain.Equal(p), nil
	}
	converted, err := p.WithContext(ctx).Convert(r)
	if _, full := errors.AsType[*hashlife.MemoryError](err); err == nil || full || ctx.Err() != nil {
		return converted, false, err
	}
	return p.WithRule(r), true, nil
}

// StateName says what a state that can be drawn under a rule is.
func StateName(r rule.Rule, s hashlife.State) string {
	if takesSpecies(r) {
		return fmt.Sprint("species ", s)
	}
	if name := r.StateName(uint8(s)); name != "" {
		return fmt.Sprintf("state %d: %s", s, name)
	}
	return fmt.Sprint("state ", s)
}

// StateColour returns the colour of a state that can be drawn under a rule.
func StateColour(r rule.Rule, p picture.Palette, s hashlife.State) color.RGBA {
	switch s {
	case hashlife.Alive:
		return p.First
	case hashlife.Second:
		return p.Second
	}
	return r.Color(uint8(s))
}

// LastState returns the highest state that can be drawn.
func (e *Editor) LastState() int { return drawingRule(e.bench.World.Rule()).States() - 1 }

// PickState sets the state to draw, by its number. A stamp of one state takes it too.
func (e *Editor) PickState(text string) error {
	n, _ := strconv.Atoi(text)
	if n < 1 || n > e.LastState() {
		return fmt.Errorf("%q is not a state to draw under this rule: give one from 1 to %d", text, e.LastState())
	}
	e.Species = hashlife.State(n)
	e.colourStamp()
	if n == 2 && e.bench.World.Rule().Plain() {
		e.bench.say(hiddenSpecies, "Species 2 gets its colour in conflict mode.")
	}
	return nil
}

// NudgeState picks the next state to draw, or with -1 the one before, going round.
func (e *Editor) NudgeState(by int) {
	_ = e.PickState(strconv.Itoa((int(e.Species)-1+by+e.LastState())%e.LastState() + 1)) // always in range
}

// statesIn lists those that some cell of p has, but for 0.
func statesIn(p *hashlife.Pattern) (states []hashlife.State) {
	for s := 1; s < p.Rule().States(); s++ {
		if p.PopulationOf(hashlife.State(s)).Sign() > 0 {
			states = append(states, hashlife.State(s))
		}
	}
	return states
}

// inState returns p, which has a drawingRule, with all its cells in one state. It costs the nodes, not the cells.
func inState(ctx context.Context, p *hashlife.Pattern, state hashlife.State) (*hashlife.Pattern, error) {
	builder, origin := p.Universe().NewTreeBuilder(p.Rule()), hashlife.Pt(0, 0)
	var failure error
	err := p.EachSquare(origin, func(s hashlife.Square) bool {
		for i := range s.States {
			s.States[i] = min(s.States[i], 1) * state
		}
		failure = cmp.Or(builder.Add(s), ctx.Err())
		return failure == nil
	})
	if err := cmp.Or(err, failure); err != nil {
		return nil, err
	}
	return builder.Pattern(origin)
}
