package explorer

import (
	"strings"

	"github.com/gdamore/tcell/v2"
)

type tone uint8

const (
	calm tone = iota
	warning
	failure
)

// A notice stands on the last row until the next key.
type notice struct {
	text string
	tone tone
}

func (a *app) say(text string)  { a.notice = notice{text, calm} }
func (a *app) warn(text string) { a.notice = notice{text, warning} }

func (a *app) fail(err error) {
	a.notice = notice{err.Error(), failure}
	a.retry.failed = true
}

func (a *app) report(err error) {
	if err != nil {
		a.fail(err)
	}
}

// drawFooter shows the most pressing news on the last row, and above it if it is long.
func (a *app) drawFooter(c *canvas) {
	news := a.news()
	if news.text == "" {
		if !a.settings.bare {
			c.write(c.bounds().row(c.height-1), a.hints(c.width))
		}
		return
	}
	style := [...]tcell.Style{calm: a.theme.accent, warning: a.theme.caution, failure: a.theme.bad}[news.tone]
	if news.tone == failure {
		news.text = "Error: " + news.text
	}
	lines := wrap(news.text, c.width-2, style)
	lines = lines[:min(len(lines), max(c.height/3, 1))]
	last := c.bounds().row(c.height - 1)
	if len(lines) > 1 { // stand clear of the figures
		last = a.stage().row(a.stage().height - 1)
	}
	area := rect{0, last.y + 1 - len(lines), c.width, len(lines)}
	c.fill(area, style)
	c.lines(area.inset(1, 0, 1, 0), lines)
}

func (a *app) news() notice {
	switch f := a.world.fate; {
	case a.task != nil && a.task.slow:
		return notice{text: a.task.doing + "... Esc cancels."}
	case a.notice.text != "" || a.overlay != nil:
		return a.notice
	case a.busy() && a.clock.goal != nil:
		return notice{text: "Going to generation " + number(a.clock.goal) + "... Space stops."}
	case a.busy():
		return notice{text: "This step is taking a while. Space stops it, < makes it smaller."}
	case f.final() && !a.editor.open:
		return notice{f.String() + ". R restarts, m opens the menu.", warning}
	}
	return notice{}
}

// hints lists as many of the most useful keys as fit, after any remark on the world.
func (a *app) hints(width int) line {
	if a.overlay != nil {
		return nil
	}
	l := line{{" ", a.theme.text}}
	if remark := a.remark(); remark != "" {
		l = append(l, span{remark, a.theme.heading}, span{"  ", a.theme.text})
	}
	last := a.hintLine("? keys", "q quit")
	for _, hint := range a.usefulKeys() {
		if next := a.hintLine(hint); l.width()+next.width()+last.width()-2 <= width {
			l = append(l, next...)
		}
	}
	last[len(last)-1].text = strings.TrimRight(last[len(last)-1].text, " ")
	return append(l, last...)
}

// hintLine styles hints, each a key and then what it does.
func (a *app) hintLine(hints ...string) line {
	var l line
	for _, hint := range hints {
		k, does, _ := strings.Cut(hint, " ")
		l = append(l, span{k, a.theme.accent}, span{" " + does + "  ", a.theme.faint})
	}
	return l
}

func (a *app) remark() string {
	now := a.world.now
	switch {
	case a.editor.open:
		return a.editorRemark()
	case !now.lifeless() && !a.viewport().showsAny(now.box):
		return "Out of sight: f follows"
	}
	return a.world.fate.String()
}

func (a *app) usefulKeys() []string {
	space := "Space run"
	if a.clock.motion == running {
		space = "Space pause"
	}
	switch {
	case a.editor.open:
		return a.editorHints()
	case a.world.now.lifeless():
		return []string{"e draw", "s soup", "1-9 classics", "l catalog", "Ctrl+O open"}
	}
	return []string{space, "+/- zoom", "[/] speed", "e edit", "m menu", "f follow", "n step", "R restart", "</> step size", "g go to", "s soup", "l catalog"}
}

// drawHints gives an overlay the last row, unless there is news.
func (a *app) drawHints(c *canvas, hints ...string) {
	if row := c.bounds().row(c.height - 1); a.news().text == "" && !a.settings.bare {
		c.write(row.inset(1, 0, 0, 0), a.hintLine(hints...))
	}
}
