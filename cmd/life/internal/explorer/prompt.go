package explorer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A field is a line of text being typed.
type field struct {
	text     []rune
	caret    int
	proposed bool // the text is a suggestion, which typing replaces
}

func (f *field) set(text string) {
	f.text = []rune(text)
	f.caret, f.proposed = len(f.text), false
}

func (f *field) insert(text string) {
	if f.proposed {
		f.set("")
	}
	f.text = slices.Insert(f.text, f.caret, []rune(text)...)
	f.caret += len([]rune(text))
}

func (f *field) press(k key) {
	switch k {
	case keyClearLine:
		f.set("")
	case keyLeft:
		f.caret = max(f.caret-1, 0)
	case keyRight:
		f.caret = min(f.caret+1, len(f.text))
	case keyHome:
		f.caret = 0
	case keyEnd:
		f.caret = len(f.text)
	case keyBackspace:
		if f.caret > 0 {
			f.caret--
			f.press(keyDelete)
		}
	case keyDelete:
		f.text = slices.Delete(f.text, f.caret, min(f.caret+1, len(f.text)))
	default:
		if text := k.text(); text != "" {
			f.insert(text)
		}
		return
	}
	f.proposed = false
}

// draw shows a label and the text, scrolled so that the caret is in sight, and a hint if there is room.
func (f *field) draw(c *canvas, row rect, t theme, label, hint string) {
	style := t.text
	if f.proposed {
		style = t.chosen
	}
	start := max(f.caret-row.width, 0)
	before := func() int { return textWidth(label) + textWidth(string(f.text[start:f.caret])) }
	for start < f.caret && before() >= row.width {
		start++
	}
	left, right := line{{label, t.accent}, {string(f.text[start:]), style}}, line{{hint, t.faint}}
	if left.width()+right.width()+2 > row.width {
		right = nil
	}
	c.writeEnds(row, left, right)
	c.caret = row.intersect(rect{row.x + before(), row.y, 1, 1})
}

// A question is what a prompt asks.
type question struct {
	label  string
	answer string // proposed
	hint   string
	tab    func(*prompt) // what Tab does, if anything
	toggle *bool         // what Up and Down flip, if anything
	above  func() []line // shows that choice
}

// A prompt asks for a line of text on the last row.
type prompt struct {
	question
	field   field
	matches []string // listed above it, after Tab
	under   overlay
	accept  func(text string) error
}

// retry is the last answer given, to offer again for correction if it failed.
type retry struct {
	label, answer string
	failed        bool
}

func (a *app) ask(q question, accept func(text string) error) {
	p := &prompt{question: q, under: a.overlay, accept: accept}
	p.field.set(q.answer)
	if a.retry.label == q.label && a.retry.failed {
		p.field.set(a.retry.answer)
	}
	p.field.proposed = true
	a.overlay = p
}

func (p *prompt) insert(_ *app, text string) { p.field.insert(text) }

func (p *prompt) press(a *app, k key) {
	p.matches = nil
	switch k {
	case keyUp, keyDown:
		if p.toggle != nil {
			*p.toggle = !*p.toggle
		}
	case keyEsc:
		a.overlay = p.under
	case keyEnter:
		a.overlay = p.under
		if text := strings.TrimSpace(string(p.field.text)); text != "" {
			a.retry = retry{label: p.label, answer: text}
			a.ctl.Fail(p.accept(text))
		}
	case keyTab:
		if p.tab != nil {
			p.tab(p)
		}
	default:
		p.field.press(k)
	}
}

func (p *prompt) draw(a *app, c *canvas) {
	if p.under != nil {
		p.under.draw(a, c)
	}
	row := c.bounds().row(c.height - 1)
	c.fill(row, a.theme.text)
	p.field.draw(c, row.inset(1, 0, 1, 0), a.theme, p.label+": ", p.hint)
	stage := a.stage().intersect(c.bounds().inset(0, 0, 0, 1))
	lines := columns(p.matches, stage.width-2, stage.height/2, a.theme.text)
	if p.above != nil {
		lines = append(lines, p.above()...)
	}
	above := stage.inset(0, max(stage.height-len(lines), 0), 0, 0)
	c.fill(above, a.theme.text)
	c.lines(above.inset(1, 0, 1, 0), lines)
}

// columns lays out as many names as fit in so many rows, and counts the rest.
func columns(names []string, width, rows int, style tcell.Style) []line {
	pitch := 1
	for _, name := range names {
		pitch = max(pitch, textWidth(name)+2)
	}
	across := max(width/pitch, 1)
	if room := max(across*rows, 1); len(names) > room {
		names = append(names[:room-1:room-1], fmt.Sprintf("and %d more", len(names)-room+1))
	}
	var lines []line
	for row := range slices.Chunk(names, across) {
		var text string
		for i, name := range row {
			text = padded(text, i*pitch) + name
		}
		lines = append(lines, line{{text, style}})
	}
	return lines
}

// A confirmation asks for y or n on the last row.
type confirmation struct {
	text  string
	under overlay
	yes   func()
}

func (a *app) confirm(text string, yes func()) { a.overlay = &confirmation{text, a.overlay, yes} }

func (q *confirmation) press(a *app, k key) {
	switch k {
	case "y", "Y":
		a.overlay = q.under
		q.yes()
	case "n", "N", keyEsc, keyEnter:
		a.overlay = q.under
	}
}

func (q *confirmation) draw(a *app, c *canvas) {
	if q.under != nil {
		q.under.draw(a, c)
	}
	lines := wrap(q.text+" (y/n)", max(c.width-2, 1), a.theme.caution)
	lines = lines[max(len(lines)-c.height, 0):]
	rows := c.bounds().inset(0, c.height-len(lines), 0, 0)
	c.fill(rows, a.theme.caution)
	c.lines(rows.inset(1, 0, 1, 0), lines)
}
