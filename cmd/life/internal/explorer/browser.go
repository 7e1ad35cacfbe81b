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
	list
	verb   control.Verb // what choosing an entry does
	under  overlay
	search field
}

func (a *app) openBrowser(verb control.Verb) {
	b := &browser{verb: verb, under: a.overlay}
	a.overlay = b
	b.find(a)
}

func (b *browser) find(a *app) {
	b.items = nil
	for _, entry := range catalog.Search(string(b.search.text)) {
		b.items = append(b.items, a.entryItem(entry, b.verb))
	}
	b.highlight(a, 0)
}

func (b *browser) insert(a *app, text string) {
	b.search.insert(text)
	b.find(a)
}

func (b *browser) press(a *app, k key) {
	if k == keyEsc {
		a.overlay = b.under
	} else if !b.list.press(a, k) {
		b.search.press(k)
		b.find(a)
	}
}

// click highlights an entry, or chooses it if it is highlighted already.
func (b *browser) click(a *app, x, y int) {
	if i, ok := b.at(x, y); ok && i == b.current {
		b.items[i].choose()
	} else if ok {
		b.highlight(a, i)
	}
}

func (b *browser) draw(a *app, c *canvas) {
	const listWidth = 32
	t := a.theme
	c.fill(a.stage(), t.text)
	inside := c.card(a.stage().centred(120, 36), t, " Catalog ", fmt.Sprintf(" %d found ", len(b.items))).inset(1, 0, 1, 0)
	b.search.draw(c, inside.row(0), t, "Search: ", "a name, a kind, a period or a discoverer")
	body := inside.inset(0, 2, 0, 0)
	b.list.draw(c, body.inset(0, 0, max(body.width-listWidth, 0), 0), t, func(it item) line { return line{{it.Title, t.text}} })
	if side := body.inset(listWidth+2, 0, 0, 0); len(b.items) > 0 {
		it, width := b.items[b.current], side.width
		facts := slices.Concat(wrap(it.Title, width, t.heading), wrap(it.Detail, width, t.faint), wrap(it.Credit, width, t.faint), wrap(it.About, width, t.text))
		c.lines(side, facts)
		b.preview.draw(a, c, side.inset(0, len(facts)+1, 0, 0))
	}
	a.panels.drawHints(c, "type to search", "arrows choose", "Enter "+string(b.verb), "Esc back")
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
	pose     control.Pose // that frames the first
	area     rect         // that the pose is for
	capturer capturer
}

// A previewSource makes the next pattern to show. If it fails, the preview just stops.
type previewSource func(context.Context) (*hashlife.Pattern, error)

func (p *preview) play(a *app, it item) {
	p.job.Stop()
	p.first, p.now, p.area, p.margin = workbench.Moment{}, workbench.Moment{}, rect{}, it.margin
	p.order(a, 0, it.sample)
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
