package explorer

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A list is a column of choices with one highlighted.
type list struct {
	length, current int
	top             int  // the first in sight
	area            rect // as last drawn
}

// press moves the highlight, and reports whether k is a key that does so.
func (l *list) press(k key) bool {
	moves := map[key]int{keyUp: -1, keyDown: 1, keyPageUp: -l.area.height, keyPageDown: l.area.height}
	move, ok := moves[k]
	l.current = max(0, min(l.current+move, l.length-1))
	return ok
}

// at returns the choice under a character.
func (l *list) at(x, y int) (int, bool) {
	i := l.top + y - l.area.y
	return i, l.area.contains(x, y) && i < l.length
}

func (l *list) draw(c *canvas, area rect, t theme, choice func(i int) line) {
	l.area, l.top = area, max(0, min(l.top, l.current), l.current-area.height+1)
	for i := l.top; i < min(l.length, l.top+area.height); i++ {
		row, text := area.row(i-l.top), append(line{{"  ", t.text}}, choice(i)...)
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

// A menuItem is one way to begin.
type menuItem struct {
	key           key
	title, detail string
	about         string
	entry         *catalog.Entry // to preview; nil for a soup
	rule          rule.Rule      // of that soup
	choose        func()
	rescued       string // the file to preview, if it recovers a drawing
}

// menu explains the game and offers the ways to begin.
type menu struct {
	items   []menuItem
	list    list
	preview preview
}

func (a *app) openMenu() {
	m := &menu{items: a.menuItems()}
	m.list.length = len(m.items)
	a.overlay = m
	m.highlighted(a)
}

func (a *app) menuItems() []menuItem {
	items := []menuItem{{key: "s", title: "Random soup", about: "Order out of noise, different every time.", choose: func() { a.do("soup", "") }}}
	if all := a.bench.Rescued(); len(all) > 0 {
		items = slices.Insert(items, 0, a.recoveryItem(all[0], len(all)-1))
	}
	for i, entry := range workbench.Classics() {
		items = append(items, menuItem{
			key: key(strconv.Itoa(i + 1)), title: entry.Title, detail: workbench.Credit(entry), about: entry.Description,
			entry: &entry, choose: func() { a.do("load", entry.Name) },
		})
	}
	for i, class := range workbench.Classrooms() {
		items = append(items, menuItem{
			key: key(class.Key), title: class.Title, detail: class.Detail, about: class.About,
			rule: class.Rule, choose: func() { a.do("classroom", strconv.Itoa(i+1)) },
		})
	}
	return append(items,
		menuItem{key: "l", title: "Catalog", detail: strconv.Itoa(len(catalog.All())) + " patterns", about: "Search the famous patterns.", choose: func() { a.openBrowser("load") }},
		menuItem{key: "e", title: "Draw your own", about: "Click cells to life, then press Space.", choose: func() { a.do("blank", "") }},
	)
}

func (a *app) recoveryItem(newest workbench.Rescued, older int) menuItem {
	about := "It was rescued, unsaved, when the explorer was cut short. x deletes it."
	if older > 0 {
		about += fmt.Sprintf(" Behind it: %d more.", older)
	}
	return menuItem{
		key: "r", title: "Recover your drawing", detail: newest.Time.Format("Jan 2 15:04"), about: about,
		rescued: newest.Path, choose: func() { a.bench.Recover(newest.Path) },
	}
}

func (m *menu) highlighted(a *app) {
	switch item, u := m.items[m.list.current], a.bench.Universe; {
	case item.rescued != "":
		m.preview.play(a, 2, func(ctx context.Context) (*hashlife.Pattern, error) {
			return workbench.PatternOf(formats.Decoder{}.ReadFile(ctx, u, item.rescued))
		})
	case item.entry != nil:
		m.preview.playEntry(a, *item.entry)
	default:
		options := hashlife.SoupOptions{Width: 24, Height: 18, Density: a.bench.Soups.Rate, Seed: rand.Text()}
		m.preview.play(a, 0, func(ctx context.Context) (*hashlife.Pattern, error) { return u.Soup(ctx, item.rule, options) })
	}
}

func (m *menu) press(a *app, k key) {
	for _, item := range m.items {
		if item.key == k {
			item.choose()
			return
		}
	}
	switch path := m.items[m.list.current].rescued; {
	case k == "x" && path != "":
		a.confirm("Delete the rescued drawing for good?", func() {
			a.bench.Discard(path)
			a.openMenu()
		})
	case m.list.press(k):
		m.highlighted(a)
	case k == keyEnter || k == keySpace:
		m.items[m.list.current].choose()
	case k == "?" || k == "q" || k == keyOpen:
		a.command(k)
	case k == keyEsc || k == keyDelete || k == keySave:
		a.overlay = nil
		a.command(k)
	}
}

func (m *menu) click(a *app, x, y int) {
	if i, ok := m.list.at(x, y); ok {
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
	about := wrap(m.items[m.list.current].about, body.width, t.faint)
	choices := body.intersect(rect{body.x, body.y, listWidth, min(len(m.items), max(body.height-len(about), 1))})
	m.list.draw(c, choices, t, func(i int) line {
		item := m.items[i]
		return line{{string(item.key) + "  ", t.accent}, {padded(item.title, 23), t.text}, {item.detail, t.faint}}
	})
	m.preview.draw(a, c, body.inset(listWidth+1, 0, 0, 2+gap))
	c.lines(body.inset(0, max(body.height-max(len(about), 1+gap), choices.height), 0, 0), about)
	if a.overlay == m {
		a.panels.drawHints(c, "Enter start", "arrows choose", "Ctrl+O open a file", "? keys", "q quit")
	}
}
