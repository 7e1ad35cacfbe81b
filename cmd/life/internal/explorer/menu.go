package explorer

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An item is a row of a list.
type item struct {
	workbench.Choice
	choose func()
	sample previewSource
	margin int // round the sample
}

func (a *app) entryItem(entry catalog.Entry, verb control.Verb) item {
	sample := func(context.Context) (*hashlife.Pattern, error) {
		return workbench.PatternOf(entry.Load(a.bench.Universe))
	}
	return item{workbench.Describe(entry), func() { a.do(verb, entry.Name) }, sample, workbench.Margin(entry) / 2}
}

// A list is a column of items, with one highlighted and previewed.
type list struct {
	items        []item
	current, top int  // the highlighted one, and the first in sight
	area         rect // as last drawn
	preview      preview
}

func (l *list) highlight(a *app, i int) {
	l.current = max(0, min(i, len(l.items)-1))
	if len(l.items) > 0 {
		l.preview.play(a, l.items[l.current])
	}
}

// press moves the highlight or chooses it, and reports whether k is a key that does so.
func (l *list) press(a *app, k key) bool {
	move, moves := map[key]int{keyUp: -1, keyDown: 1, keyPageUp: -l.area.height, keyPageDown: l.area.height}[k]
	if moves {
		l.highlight(a, l.current+move)
	} else if k == keyEnter && len(l.items) > 0 {
		l.items[l.current].choose()
	}
	return moves || k == keyEnter
}

// at returns the item under a character.
func (l *list) at(x, y int) (int, bool) {
	i := l.top + y - l.area.y
	return i, l.area.contains(x, y) && i < len(l.items)
}

func (l *list) draw(c *canvas, area rect, t theme, spell func(item) line) {
	l.area, l.top = area, max(0, min(l.top, l.current), l.current-area.height+1)
	for i := l.top; i < min(len(l.items), l.top+area.height); i++ {
		row, text := area.row(i-l.top), append(line{{"  ", t.text}}, spell(l.items[i])...)
		if i == l.current {
			text[0].text = "> "
			c.fill(row, t.chosen)
			for j := range text {
				text[j].style = t.chosen
			}
		}
		c.write(row, text)
	}
}

// menu explains the game and offers the ways to begin.
type menu struct {
	list
	rescued string // the file that its first item recovers, if that does
}

func (a *app) openMenu() {
	m, u := new(menu), a.bench.Universe
	if all := a.bench.Rescued(); len(all) > 0 {
		c := workbench.Choice{Key: "r", Title: "Recover your drawing", Detail: all[0].Time.Format("Jan 2 15:04")}
		c.About = "It was rescued, unsaved, when the explorer was cut short. x deletes it."
		if len(all) > 1 {
			c.About += fmt.Sprintf(" Behind it: %d more.", len(all)-1)
		}
		m.rescued = all[0].Path
		m.items = []item{{c, func() { a.bench.Recover(m.rescued) }, func(ctx context.Context) (*hashlife.Pattern, error) {
			return workbench.PatternOf(formats.Decoder{}.ReadFile(ctx, u, m.rescued))
		}, 2}}
	}
	rate := a.bench.Soups.Rate
	add := func(c workbench.Choice, verb control.Verb, r rule.Rule) {
		soup := func(ctx context.Context) (*hashlife.Pattern, error) {
			return u.Soup(ctx, r, hashlife.SoupOptions{Width: 24, Height: 18, Density: rate, Seed: rand.Text()})
		}
		m.items = append(m.items, item{Choice: c, choose: func() { a.perform(verb, key(c.Text)) }, sample: soup})
	}
	add(workbench.Choice{Key: "s", Title: "Random soup", About: "Order out of noise, different every time."}, "soup", rule.Rule{})
	for i, entry := range workbench.Classics() {
		classic := a.entryItem(entry, "load")
		classic.Key, classic.Detail = strconv.Itoa(i+1), classic.Credit
		m.items = append(m.items, classic)
	}
	for _, class := range workbench.Classrooms() {
		add(class.Choice, "classroom", class.Rule)
	}
	add(workbench.Choice{Key: "l", Title: "Catalog", Detail: fmt.Sprint(len(catalog.All()), " patterns"), About: "Search the famous patterns."}, "load", rule.Rule{})
	add(workbench.Choice{Key: "e", Title: "Draw your own", About: "Click cells to life, then press Space."}, "blank", rule.Rule{})
	a.overlay = m
	m.highlight(a, 0)
}

func (m *menu) press(a *app, k key) {
	switch i := slices.IndexFunc(m.items, func(it item) bool { return key(it.Key) == k }); {
	case i >= 0:
		m.items[i].choose()
	case k == "x" && m.rescued != "" && m.current == 0:
		a.confirm("Delete the rescued drawing for good?", func() {
			a.bench.Discard(m.rescued)
			a.openMenu()
		})
	case m.list.press(a, k):
	case k == keySpace:
		m.items[m.current].choose()
	case k == "?" || k == "q" || k == keyOpen:
		a.command(k)
	case k == keyEsc || k == keyDelete || k == keySave:
		a.overlay = nil
		a.command(k)
	}
}

func (m *menu) click(a *app, x, y int) {
	if i, ok := m.at(x, y); ok {
		m.items[i].choose()
	}
}

func (m *menu) draw(a *app, c *canvas) {
	const listWidth = 48
	t := a.theme
	c.fill(a.stage(), t.text)
	inside := c.card(a.stage().centred(104, 28), t, " Conway's Game of Life ", "").inset(1, 0, 1, 0)
	rules := []line{
		{{"Each square is a cell, alive or dead, with eight neighbours. At every tick:", t.text}},
		{{"  a live cell with ", t.faint}, {"2 or 3", t.accent}, {" live neighbours ", t.faint}, {"survives", t.text}, {", and any other dies;", t.faint}},
		{{"  a dead cell with ", t.faint}, {"exactly 3", t.accent}, {" live neighbours ", t.faint}, {"comes to life", t.text}, {".", t.faint}},
	}
	gap := min(max(inside.height-len(rules)-len(m.items)-3, 0)/2, 1)
	c.lines(inside.inset(0, gap, 0, 0), rules)
	body := inside.inset(0, len(rules)+2*gap, 0, 0)
	about := wrap(m.items[m.current].About, body.width, t.faint)
	choices := body.intersect(rect{body.x, body.y, listWidth, min(len(m.items), max(body.height-len(about), 1))})
	m.list.draw(c, choices, t, func(it item) line {
		return line{{it.Key + "  ", t.accent}, {padded(it.Title, 23), t.text}, {it.Detail, t.faint}}
	})
	m.preview.draw(a, c, body.inset(listWidth+1, 0, 0, 2+gap))
	c.lines(body.inset(0, max(body.height-max(len(about), 1+gap), choices.height), 0, 0), about)
	if a.overlay == m {
		a.panels.drawHints(c, "Enter start", "arrows choose", "Ctrl+O open a file", "? keys", "q quit")
	}
}
