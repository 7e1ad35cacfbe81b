package explorer

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// panels are the rows above and below the stage.
type panels struct {
	*app
	notice workbench.Notice // stands on the last row until the next key
	offer  string           // stands beside it, from the start
	frames []time.Time      // of the last second
}

func (p *panels) dismiss() { p.notice, p.offer = workbench.Notice{}, "" }

func (p *panels) draw(c *canvas) {
	p.frames = append(slices.DeleteFunc(p.frames, func(t time.Time) bool { return time.Since(t) >= time.Second }), time.Now())
	if p.bench.Aids.Graph && p.overlay == nil {
		p.drawGraph(c)
	}
	if p.bench.Report != nil && p.overlay == nil {
		p.drawReport(c, p.bench.Report)
	}
	if !p.bare {
		p.drawTitle(c, c.bounds().row(0))
		p.drawFigures(c, c.bounds().row(c.height-2))
	}
	p.drawFooter(c)
}

func (p *panels) drawTitle(c *canvas, row rect) {
	t, w := p.theme, p.bench.World
	left := line{p.badge(), {" " + w.Title(), t.barValue}}
	if p.bench.Unsaved() {
		left = append(left, span{"*", t.barAccent})
	}
	var right line
	if p.ctl.Following && p.bench.Aids.FollowCore {
		right = append(right, span{"follow core  ", t.barAccent})
	} else if p.ctl.Following {
		right = append(right, span{"follow  ", t.barAccent})
	}
	right = append(right, p.figure("rule", units.Shortened(w.Rule().String(), row.width/3))...)
	right = append(right, p.figure(" delay", p.bench.Clock.Delay.String())...)
	if credited := append(left, span{"  " + w.Credit, t.barLabel}); credited.width()+right.width() < row.width {
		left = credited
	}
	c.fill(row, t.bar)
	c.writeEnds(row, left, right)
}

func (p *panels) badge() span {
	_, inMenu := p.overlay.(*menu)
	switch t := p.theme; {
	case inMenu:
		return span{" MENU    ", t.editing}
	case p.bench.Clock.Busy():
		return span{" WORKING ", t.caution}
	case p.editor.Open:
		return span{" EDITOR  ", t.editing}
	case p.bench.Clock.Motion == workbench.Running:
		return span{" RUNNING ", t.good}
	default:
		return span{" PAUSED  ", t.caution}
	}
}

func (p *panels) figure(label, value string) line {
	return line{{label + " ", p.theme.barLabel}, {value + " ", p.theme.barValue}}
}

// drawFigures shortens the numbers until they fit. If nothing does, generation and population come first.
func (p *panels) drawFigures(c *canvas, row rect) {
	c.fill(row, p.theme.bar)
	var left, right line
	for _, digits := range []int{40, 21, 15, 12, 9, 6} {
		for _, withTotal := range []bool{true, false} {
			left, right = p.counts(digits, withTotal), p.pace()
			if left.width()+right.width() < row.width {
				c.writeEnds(row, left, right)
				return
			}
		}
	}
	c.write(row, append(left, right...))
}

// counts gives the generation and the population, which for two species is a sum.
func (p *panels) counts(digits int, withTotal bool) line {
	now := p.bench.World.Now
	l := append(p.figure(" generation", units.Spell(now.Generation(), digits)), span{" population ", p.theme.barLabel})
	total := span{units.Spell(now.Population, digits) + " ", p.theme.barValue}
	if now.Species == nil {
		return append(l, total)
	}
	if withTotal {
		l = append(l, total, span{"= ", p.theme.barLabel})
	}
	first := span{units.Spell(now.Species[0], digits), p.theme.barValue}
	second := span{units.Spell(now.Species[1], digits), p.theme.barValue}
	if p.theme.shaded {
		first.style = first.style.Foreground(terminalColour(p.ctl.Palette().First))
		second.style = second.style.Foreground(terminalColour(picture.DefaultPalette().Second))
	}
	return append(l, first, span{" + ", p.theme.barLabel}, second, span{" ", p.theme.bar})
}

func (p *panels) pace() line {
	fps := 0
	if p.bench.Clock.Motion == workbench.Running {
		fps = len(p.frames)
	}
	return slices.Concat(p.figure("step", units.Spell(p.bench.Clock.Step, 6)), p.figure(" scale", p.ctl.Pose.Zoom.Spell(4)),
		line{{fmt.Sprintf(" %2d", fps), p.theme.barValue}, {" fps ", p.theme.barLabel}})
}

// drawFooter shows news on the last row. What is long, or comes second, stands clear of the figures.
func (p *panels) drawFooter(c *canvas) {
	all, last := p.news(), c.bounds().row(c.height-1)
	if len(all) == 0 && !p.bare {
		c.write(last, p.hints(c.width))
	}
	stage := p.stage()
	bottom := stage.y + stage.height
	for i, news := range all {
		style := [...]tcell.Style{workbench.Calm: p.theme.accent, workbench.Warning: p.theme.caution, workbench.Failure: p.theme.bad}[news.Tone]
		lines := wrap(news.String()+news.Advice.Keys, c.width-2, style)
		lines = lines[:min(len(lines), max(c.height/3, 1))]
		area := rect{0, bottom - len(lines), c.width, len(lines)}
		if i == 0 && len(lines) == 1 {
			area = last
		}
		c.fill(area, style)
		c.lines(area.inset(1, 0, 1, 0), lines)
		bottom = min(bottom, area.y)
	}
}

// news returns what there is to say, the most pressing first. No notice hides that the world has stopped.
func (p *panels) news() []workbench.Notice {
	news := []workbench.Notice{p.notice, {Text: p.offer}}
	switch condition := p.bench.Condition(); {
	case p.bench.Task.Slow():
		news[0] = condition
	case p.overlay == nil && (condition.Tone == workbench.Warning || p.notice.Text == ""):
		news = slices.Insert(news, 0, condition)
	}
	return slices.DeleteFunc(news, func(n workbench.Notice) bool { return n.Text == "" })
}

// hints lists as many of the most useful keys as fit, after any remark on the world.
func (p *panels) hints(width int) line {
	if p.overlay != nil {
		return nil
	}
	l := line{{" ", p.theme.text}}
	if remark := p.remark(); remark != "" {
		l = append(l, span{remark, p.theme.heading}, span{"  ", p.theme.text})
	}
	last := p.hintLine("? keys", "q quit")
	for _, hint := range p.usefulKeys() {
		if next := p.hintLine(hint); l.width()+next.width()+last.width()-2 <= width {
			l = append(l, next...)
		}
	}
	last[len(last)-1].text = strings.TrimRight(last[len(last)-1].text, " ")
	return append(l, last...)
}

// hintLine styles hints, each a key and then what it does.
func (p *panels) hintLine(hints ...string) line {
	var l line
	for _, hint := range hints {
		k, does, _ := strings.Cut(hint, " ")
		l = append(l, span{k, p.theme.accent}, span{" " + does + "  ", p.theme.faint})
	}
	return l
}

func (p *panels) remark() string {
	switch shown := p.capturer.last; {
	case p.editor.Open:
		return p.editorRemark()
	case p.ctl.OutOfSight():
		return "Out of sight: f follows"
	case p.bench.Aids.Teaching && !p.ctl.Taught():
		return "Zoom in to see the neighbours"
	case shown != nil && shown.subject.Taught && shown.lesson == nil:
		return "Too many cells to teach"
	case p.bench.Aids.Teaching && !p.ctl.Numbered():
		return "No counts in this rule: + is born, x dies"
	case p.bench.Aids.Teaching:
		return "Neighbours: + is born, x dies"
	}
	return p.bench.World.Outcome.String()
}

func (p *panels) usefulKeys() []string {
	space := "Space run"
	if p.bench.Clock.Motion == workbench.Running {
		space = "Space pause"
	}
	switch {
	case p.editor.Open:
		return p.editorHints()
	case p.bench.World.Now.Empty():
		return []string{"e draw", "s soup", "1-9 classics", "l catalog", "Ctrl+O open"}
	}
	return []string{space, "+/- zoom", "[/] speed", "e edit", "m menu", "f follow", "n step", "R restart", "</> step size", "g go to", "L teach", "s soup", "l catalog"}
}

// drawHints gives an overlay the last row, unless there is news.
func (p *panels) drawHints(c *canvas, hints ...string) {
	if row := c.bounds().row(c.height - 1); len(p.news()) == 0 && !p.bare {
		c.write(row.inset(1, 0, 0, 0), p.hintLine(hints...))
	}
}

func (p *panels) editorRemark() string {
	e := p.editor
	if e.Anchor != nil {
		box := e.Selection()
		return fmt.Sprintf("Selected %sx%s", units.Spell(box.Width, 9), units.Spell(box.Height, 9))
	}
	remark := workbench.Place(e.Cursor, 9)
	if r := p.bench.World.Rule(); e.Species > hashlife.Alive || r.States() > 2 {
		remark += " " + workbench.StateName(r, e.Species)
	}
	return remark
}

func (p *panels) editorHints() []string {
	switch e := p.editor; {
	case e.Stamp != nil:
		return []string{"Enter/click place", "t turn", "m mirror", "Esc done", "M flip"}
	case e.Anchor != nil:
		return []string{"drag select", "c copy", "X cut", "x delete", "Esc done", "arrows extend"}
	case e.Tool == workbench.Pen:
		return []string{"arrows draw", "d lift the pen", "Space run"}
	case e.Tool == workbench.Eraser:
		return []string{"arrows erase", "x lift the eraser", "Space run"}
	}
	if r := p.bench.World.Rule(); r.HasStates() || r.HasFile() {
		return []string{",/. state", "click/Enter draw", "Space run", "p stamp", "s select", "u undo", "Esc leave"}
	}
	return []string{"click/Enter draw", "Space run", "p stamp", "s select", "u undo", "Esc leave", "right-click erase", "d pen", "Ctrl+S save"}
}
