package explorer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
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

// browser returns an action that opens the catalog to choose from.
func (a *app) browser(verb string, choose func(catalog.Entry)) func() {
	return func() {
		b := &browser{verb: verb, choose: choose, under: a.overlay}
		a.overlay = b
		b.find(a)
	}
}

func (b *browser) find(a *app) {
	b.found = workbench.Search(string(b.search.text))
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
	c.fill(a.view.stage(), t.text)
	inside := c.card(a.view.stage().centred(120, 36), t, " Catalog ", fmt.Sprintf(" %d found ", len(b.found))).inset(1, 0, 1, 0)
	b.search.draw(c, inside.row(0), t, "Search: ", "a name, a kind or a discoverer")
	body := inside.inset(0, 2, 0, 0)
	b.list.draw(c, body.inset(0, 0, max(body.width-listWidth, 0), 0), t, func(i int) line { return line{{b.found[i].Title, t.text}} })
	if side := body.inset(listWidth+2, 0, 0, 0); len(b.found) > 0 {
		facts := describe(b.found[b.list.current], side.width, t)
		c.lines(side, facts)
		b.preview.draw(a, c, side.inset(0, len(facts)+1, 0, 0))
	}
	a.panels.drawHints(c, "type to search", "arrows choose", "Enter "+b.verb, "Esc back")
}

func describe(entry catalog.Entry, width int, t theme) []line {
	return slices.Concat(wrap(entry.Title, width, t.heading), wrap(workbench.Nature(entry), width, t.faint),
		wrap(workbench.Credit(entry), width, t.faint), wrap(entry.Description, width, t.text))
}

const (
	previewDelay  = 100 * time.Millisecond
	previewLength = 240 // generations, before it starts over
)

// A preview plays a pattern in a corner of an overlay. Drawing one generation
// orders the next, so it stops by itself when it is out of sight.
type preview struct {
	job     *workbench.Job   // the next generation, if it is on its way
	first   workbench.Moment // no pattern until it has loaded
	now     workbench.Moment
	margin  int
	camera  camera
	area    rect
	scenery scenery
}

// A previewSource makes the next pattern to show. If it fails, the preview just stops.
type previewSource func(context.Context) (*hashlife.Pattern, error)

func (p *preview) stop() {
	p.job.Stop()
	p.job, p.first, p.now, p.area = nil, workbench.Moment{}, workbench.Moment{}, rect{}
}

func (p *preview) play(a *app, margin int, load previewSource) {
	p.stop()
	p.margin = margin
	p.order(a, 0, load)
}

func (p *preview) playEntry(a *app, entry catalog.Entry) {
	p.playDocument(a, workbench.ElbowRoom(entry)/2, func(context.Context) (*formats.Document, error) { return entry.Load(a.bench.Universe) })
}

func (p *preview) playDocument(a *app, margin int, read func(context.Context) (*formats.Document, error)) {
	p.play(a, margin, func(ctx context.Context) (*hashlife.Pattern, error) {
		document, err := read(ctx)
		if err != nil {
			return nil, err
		}
		return document.Pattern, nil
	})
}

func (p *preview) order(a *app, wait time.Duration, next previewSource) {
	p.job = a.bench.Start(wait, func(ctx context.Context) func() {
		pattern, err := next(ctx)
		if err != nil {
			return func() {}
		}
		m := workbench.Measure(pattern)
		return func() {
			if p.now, p.job = m, nil; p.first.Pattern == nil {
				p.first = m
			}
		}
	})
}

func (p *preview) draw(a *app, c *canvas, area rect) {
	if p.now.Pattern == nil || p.first.Empty() || area.empty() {
		return
	}
	if area != p.area {
		p.area, p.camera = area, framing(p.first.Box.Grow(int64(p.margin)), area, zoomSquares)
	}
	b := a.brush(p.now.Rule())
	b.grid = false
	b.paint(c, p.scenery.scene(a, shot{subject: workbench.Subject{Pattern: p.now.Pattern}, camera: p.camera, area: area}))
	if p.job != nil || a.bench.Clock.Motion == workbench.Paused {
		return
	}
	from := p.now
	if from.Empty() || !p.camera.on(area).showsAny(from.Box) || difference(from.Generation(), p.first.Generation()).Int64() >= previewLength {
		from = p.first
	}
	p.order(a, previewDelay, func(ctx context.Context) (*hashlife.Pattern, error) { return from.Advance(ctx, one()) })
}
