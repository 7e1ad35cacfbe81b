package explorer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/catalog"
)

// browser searches the catalog, with a preview of the highlighted entry.
type browser struct {
	verb    string
	choose  func(catalog.Entry)
	under   overlay
	search  field
	found   []catalog.Entry
	list    list
	preview preview
}

func (a *app) openCatalog() { a.browse("load", a.loadEntry) }
func (a *app) openStamps()  { a.browse("stamp", a.pickUpEntry) }

func (a *app) browse(verb string, choose func(catalog.Entry)) {
	b := &browser{verb: verb, choose: choose, under: a.overlay}
	a.overlay = b
	b.find(a)
}

// find lists the entry of that very name first, then those with the text in their title.
func (b *browser) find(a *app) {
	text := strings.ToLower(strings.TrimSpace(string(b.search.text)))
	exact, _ := catalog.Lookup(text)
	rank := func(entry catalog.Entry) int {
		switch {
		case entry.Name == exact.Name:
			return 0
		case strings.Contains(strings.ToLower(entry.Title), text):
			return 1
		}
		return 2
	}
	b.found = catalog.Search(text)
	slices.SortStableFunc(b.found, func(x, y catalog.Entry) int { return rank(x) - rank(y) })
	b.list = list{length: len(b.found)}
	b.highlighted(a)
}

func (b *browser) highlighted(a *app) {
	if b.preview.stop(); len(b.found) > 0 {
		b.preview.playEntry(a, b.found[b.list.current])
	}
}

func (b *browser) insert(a *app, text string) {
	b.search.insert(text)
	b.find(a)
}

func (b *browser) press(a *app, k key) {
	switch {
	case k == keyEsc:
		a.overlay = b.under
	case k == keyEnter:
		if len(b.found) > 0 {
			b.choose(b.found[b.list.current])
		}
	case b.list.press(k):
		b.highlighted(a)
	default:
		b.search.press(k)
		b.find(a)
	}
}

// click highlights an entry, or chooses it if it is highlighted already.
func (b *browser) click(a *app, x, y int) {
	switch i, ok := b.list.at(x, y); {
	case !ok:
	case i == b.list.current:
		b.choose(b.found[i])
	default:
		b.list.current = i
		b.highlighted(a)
	}
}

func (b *browser) draw(a *app, c *canvas) {
	const listWidth = 32
	t := a.theme
	c.fill(a.stage(), t.text)
	inside := c.card(a.stage().centred(120, 36), t, " Catalog ", fmt.Sprintf(" %d found ", len(b.found))).inset(1, 0, 1, 0)
	b.search.draw(c, inside.row(0), t, "Search: ", "a name, a kind or a discoverer")
	body := inside.inset(0, 2, 0, 0)
	b.list.draw(c, body.inset(0, 0, max(body.width-listWidth, 0), 0), t, func(i int) line { return line{{b.found[i].Title, t.text}} })
	if side := body.inset(listWidth+2, 0, 0, 0); len(b.found) > 0 {
		facts := describe(b.found[b.list.current], side.width, t)
		c.lines(side, facts)
		b.preview.draw(a, c, side.inset(0, len(facts)+1, 0, 0))
	}
	a.drawHints(c, "type to search", "arrows choose", "Enter "+b.verb, "Esc back")
}

func describe(entry catalog.Entry, width int, t theme) []line {
	kind := entry.Kind.String()
	if entry.Period > 1 {
		kind += fmt.Sprintf(", period %d", entry.Period)
	}
	if !isLife(entry.Rule) {
		kind += ", in " + entry.Rule.String()
	}
	return slices.Concat(wrap(entry.Title, width, t.heading), wrap(kind, width, t.faint),
		wrap(credit(entry), width, t.faint), wrap(entry.Description, width, t.text))
}
