package explorer

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// browser searches the catalog, with a preview of the highlighted entry.
type browser struct {
	verb    control.Verb // what choosing an entry does
	under   overlay
	search  field
	found   []catalog.Entry
	list    list
	preview preview
}

func (a *app) openBrowser(verb control.Verb) {
	b := &browser{verb: verb, under: a.overlay}
	a.overlay = b
	b.find(a)
}

func (b *browser) find(a *app) {
	b.found = catalog.Search(string(b.search.text))
	b.list = list{length: len(b.found)}
	b.highlighted(a)
}

func (b *browser) highlighted(a *app) {
	b.preview.stop()
	if len(b.found) > 0 {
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
			a.do(b.verb, b.found[b.list.current].Name)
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
		a.do(b.verb, b.found[i].Name)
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
	b.search.draw(c, inside.row(0), t, "Search: ", "a name, a kind, a period or a discoverer")
	body := inside.inset(0, 2, 0, 0)
	b.list.draw(c, body.inset(0, 0, max(body.width-listWidth, 0), 0), t, func(i int) line { return line{{b.found[i].Title, t.text}} })
	if side := body.inset(listWidth+2, 0, 0, 0); len(b.found) > 0 {
		facts := describe(b.found[b.list.current], side.width, t)
		c.lines(side, facts)
		b.preview.draw(a, c, side.inset(0, len(facts)+1, 0, 0))
	}
	a.panels.drawHints(c, "type to search", "arrows choose", "Enter "+string(b.verb), "Esc back")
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
	job      *workbench.Job   // the next generation, if it is on its way
	first    workbench.Moment // no pattern until it has loaded
	now      workbench.Moment
	margin   int
	pose     control.Pose
	area     rect
	capturer capturer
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
	p.play(a, workbench.Margin(entry)/2, func(context.Context) (*hashlife.Pattern, error) {
		return workbench.PatternOf(entry.Load(a.bench.Universe))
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
			p.now, p.job = m, nil
			if p.first.Pattern == nil {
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
		p.area, p.pose = area, stageOf(area).Framing(p.first.Box, p.margin, zoomSquares)
	}
	b := a.brush(p.now.Rule())
	b.grid = false
	b.paint(c, p.capturer.latest(a, captureSpec{subject: workbench.Subject{Pattern: p.now.Pattern}, pose: p.pose, area: area}))
	if p.job != nil || a.bench.Clock.Motion == workbench.Paused {
		return
	}
	from, v := p.now, control.Camera{Pose: p.pose, Stage: stageOf(area)}
	if from.Empty() || v.InSight(0).Intersect(from.Box).Empty() || new(big.Int).Sub(from.Generation(), p.first.Generation()).Int64() >= previewLength {
		from = p.first
	}
	p.order(a, previewDelay, func(ctx context.Context) (*hashlife.Pattern, error) { return from.Advance(ctx, big.NewInt(1)) })
}
