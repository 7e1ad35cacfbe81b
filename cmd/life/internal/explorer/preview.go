package explorer

import (
	"context"
	"time"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife"
)

const (
	previewDelay  = 100 * time.Millisecond
	previewLength = 240 // generations, before it starts over
)

// A preview plays a pattern in a corner of an overlay. Drawing one generation
// orders the next, so it stops by itself when it is out of sight.
type preview struct {
	job     *job
	first   moment // no pattern until it has loaded
	now     moment
	ordered bool // the next generation is on its way
	margin  int
	camera  camera
	area    rect
	scenery scenery
}

// A previewSource makes the next pattern to show. If it fails, the preview just stops.
type previewSource func(context.Context) (*hashlife.Pattern, error)

func (p *preview) stop() {
	if p.job != nil {
		p.job.end()
	}
	p.job, p.first, p.now, p.area = nil, moment{}, moment{}, rect{}
}

func (p *preview) play(a *app, margin int, load previewSource) {
	p.stop()
	p.job, p.margin = a.newJob(0), margin
	p.order(a, 0, load)
}

func (p *preview) playEntry(a *app, entry catalog.Entry) {
	p.play(a, elbowRoom(entry)/2, func(context.Context) (*hashlife.Pattern, error) {
		document, err := entry.Load(a.universe)
		if err != nil {
			return nil, err
		}
		return document.Pattern, nil
	})
}

func (p *preview) order(a *app, wait time.Duration, next previewSource) {
	j := p.job
	p.ordered = true
	a.spawn(func() func() {
		j.sleep(wait)
		pattern, err := next(j.ctx)
		if err != nil {
			return nil
		}
		m := measure(pattern)
		return func() {
			if j.ended() {
				return
			}
			if p.now, p.ordered = m, false; p.first.Pattern == nil {
				p.first = m
			}
		}
	})
}

func (p *preview) draw(a *app, c *canvas, area rect) {
	if p.now.Pattern == nil || p.first.lifeless() || area.empty() {
		return
	}
	if area != p.area {
		p.area, p.camera = area, framing(grown(p.first.box, p.margin), area, zoomSquares)
	}
	b := a.brush()
	b.grid = false
	b.paint(c, p.scenery.scene(a, shot{pattern: p.now.Pattern, camera: p.camera, area: area}))
	if p.ordered || a.clock.motion == paused {
		return
	}
	from := p.now
	if from.lifeless() || !p.camera.on(area).showsAny(from.box) || from.Generation().Int64() >= previewLength {
		from = p.first
	}
	p.order(a, previewDelay, func(ctx context.Context) (*hashlife.Pattern, error) { return from.Advance(ctx, one()) })
}
