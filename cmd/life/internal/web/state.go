package web

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A state is all that the page shows, spelt and placed. page/types.d.ts has the same shape.
type state struct {
	Handled int  `json:"handled"` // the number of the latest input that has had its effect
	Settled bool `json:"settled"` // nothing is being worked out, and the sheets are of the present

	// Text, Values and On go to the elements that name them in data-text, data-value and data-on or data-if.
	Text   map[string]string `json:"text"`
	Values map[string]string `json:"values"`
	On     map[string]bool   `json:"on"`

	Scene   scene             `json:"scene"`
	Ruler   ruler             `json:"ruler"`
	States  []ink             `json:"states"`
	Notice  notice            `json:"notice"`
	Report  *workbench.Report `json:"report"`
	Graph   *chart.Outline    `json:"graph"`
	Copied  string            `json:"copied"`
	Refusal refusal           `json:"refusal"`
}

// A scene is what the canvas shows.
type scene struct {
	Background string         `json:"background"`
	Cells      *image         `json:"cells"`
	Stamp      *image         `json:"stamp"`
	Unit       *control.Place `json:"unit"` // any one cell, to rule the grid by
	Board      *control.Place `json:"board"`
	Cursor     *control.Place `json:"cursor"`
	Selection  *control.Place `json:"selection"`
}

// An ink is a state that can be drawn.
type ink struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

func (s *session) state() state {
	b := s.bench
	st := state{
		Handled: s.page.handled,
		Settled: s.cells.current && s.stamp.current && b.Task == nil && b.Clock.Goal == nil && !s.ctl.Stale,
		Text:    s.texts(), Values: s.values(), On: s.switches(),
		Scene: s.scene(), Ruler: rulerAt(s.ctl.Pose.Zoom), Notice: s.news(), Report: b.Report, Copied: s.copied, Refusal: s.page.refusal,
	}
	r, palette := b.World.Rule(), s.ctl.Palette()
	for i := range s.editor.LastState() {
		state := hashlife.State(i + 1)
		st.States = append(st.States, ink{shortened(workbench.StateName(r, state), 60), hex(workbench.StateColour(r, palette, state))})
	}
	if b.Aids.Graph {
		st.Graph = new(b.Graph().Outline(4))
	}
	return st
}

const figureDigits = 19 // so that 10^18 is in full

func (s *session) texts() map[string]string {
	b := s.bench
	w, now := b.World, b.World.Now
	const longestName = 200
	text := map[string]string{
		"title":      shortened(w.Title(), longestName),
		"credit":     shortened(w.Credit, longestName),
		"rule":       w.Rule().String(),
		"generation": units.Spell(now.Generation(), figureDigits),
		"population": units.Spell(now.Population, figureDigits),
		"outcome":    w.Outcome.String(),
		"status":     s.status(),
		"speed":      spellSpeed(b.Clock.Delay),
		"scale":      s.ctl.Pose.Zoom.Spell(6),
		"position":   workbench.Place(s.pointedAt(), figureDigits),
	}
	if len(s.rescued) > 0 {
		text["rescued"] = s.rescued[0].Time.Format("Jan 2 15:04")
	}
	if now.Species != nil {
		text["first"] = units.Spell(now.Species[0], figureDigits)
		text["second"] = units.Spell(now.Species[1], figureDigits)
	}
	if s.editor.Anchor != nil {
		box := s.editor.Selection()
		text["selection"] = units.Spell(box.Width, 9) + " × " + units.Spell(box.Height, 9)
	}
	return text
}

// spellSpeed gives the most steps in a second.
func spellSpeed(delay time.Duration) string {
	if delay < time.Millisecond {
		return "top"
	}
	return strconv.FormatFloat(math.Round(100/delay.Seconds())/100, 'f', -1, 64) + "/s"
}

// typable spells a count as briefly as it can be read back exactly.
func typable(n *big.Int) string {
	if brief := units.Spell(n, 9); !strings.HasPrefix(brief, "~") {
		return brief
	}
	return n.String()
}

func shortened(text string, length int) string {
	return formats.Printable(units.Shortened(text, length))
}

func (s *session) pointedAt() hashlife.Point {
	switch {
	case s.pointer != nil:
		return s.ctl.Camera().CellAt(s.pointer[0], s.pointer[1])
	case s.editor.Open:
		return s.editor.Cursor
	}
	return s.ctl.Pose.Middle()
}

func (s *session) status() string {
	switch b := s.bench; {
	case b.Clock.Busy() || b.Task.Slow():
		return "Working"
	case b.Editor.Open:
		return "Editing"
	case b.Clock.Motion == workbench.Running:
		return "Running"
	}
	return "Paused"
}

func (s *session) values() map[string]string {
	b := s.bench
	speed, _ := slices.BinarySearch(workbench.Delays, b.Clock.Delay)
	return map[string]string{
		"step":         typable(b.Clock.Step),
		"speed":        fmt.Sprint(-speed),
		"rule":         b.World.Rule().String(),
		"boardSize":    b.Rules.BoardSize().String(),
		"soupSize":     b.Soups.Size().String(),
		"spawnRate":    units.Percent(b.Soups.Rate),
		"spawnPercent": fmt.Sprint(math.Round(100 * b.Soups.Rate)),
		"colour":       hex(s.ctl.Palette().First),
		"state":        fmt.Sprint(s.editor.Species),
	}
}

func (s *session) switches() map[string]bool {
	b, e, v := s.bench, s.editor, s.ctl
	r, now := b.World.Rule(), b.World.Now
	taught, counts, hues := v.Taught(), workbench.HasCounts(r), b.Aids.Ages && r.States() == 2
	undo, redo := b.Undoable()
	tooMuch := taught && s.cells.shown != nil && s.cells.shown.subject.Taught && !s.cells.shown.image.Taught
	return map[string]bool{
		"begun": v.Begun || undo, "rescued": len(s.rescued) > 0, "running": b.Clock.Motion == workbench.Running || b.Clock.Busy(),
		"unsaved": b.Unsaved(), "atRisk": b.Unsaved() || b.UnsavedEarlier(), "undoable": undo, "redoable": redo,
		"hasRun": !b.World.AsDrawn(), "vanished": b.World.Vanished(),
		"lost": v.OutOfSight(),

		"follow": v.Following && !b.Aids.FollowCore, "followCore": v.Following && b.Aids.FollowCore, "grid": v.Grid, "dots": v.Dots,
		"ages": b.Aids.Ages, "trails": b.Aids.Trails, "teach": b.Aids.Teaching, "graph": b.Aids.Graph,
		"taught": taught && !tooMuch, "numbered": v.Numbered() && !tooMuch, "tooMuchToTeach": tooMuch,
		"uncounted": b.Aids.Teaching && !counts, "tooFarToTeach": b.Aids.Teaching && !taught, "tooFarToCount": taught && counts && !v.Numbered(),
		"agesInHues": hues, "legend": b.Aids.Teaching || hues,

		"board": r.Grid().Bounded(), "conflict": now.Species != nil, "vonNeumann": r.Neighbourhood() == rule.VonNeumann,

		"editing": e.Open, "pen": e.Tool != workbench.Eraser && e.Anchor == nil && e.Stamp == nil,
		"eraser": e.Tool == workbench.Eraser, "selecting": e.Anchor != nil, "stamping": e.Stamp != nil, "pastable": e.CanPaste(),
	}
}

func (s *session) scene() scene {
	e, v := s.editor, s.onScreen()
	sc := scene{
		Background: hex(s.ctl.Palette().Background),
		Cells:      s.cells.placed(v), Stamp: s.stamp.placed(v), Unit: place(v, v.Middle().Box(hashlife.Pt(1, 1))),
	}
	if g := s.bench.World.Rule().Grid(); g.Bounded() {
		sc.Board = place(v, workbench.BoardAlong(g, v.InSight(control.OffStage)))
	}
	if e.Anchor != nil {
		sc.Selection = place(v, e.Selection())
	} else if e.Open && e.Stamp == nil {
		sc.Cursor = place(v, e.CursorBox())
	}
	return sc
}
