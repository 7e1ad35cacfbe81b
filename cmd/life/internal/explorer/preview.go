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

// A preview plays a pattern in a corner of an overlay.
type preview struct {
	job     *job
	first   moment // no pattern until it has loaded
	now     moment
	margin  int
	camera  camera
	area    rect
	scenery scenery
}

type previewSource func(context.Context, *hashlife.Universe) (*hashlife.Pattern, error)

func (p *preview) playEntry(a *app, owner overlay, entry catalog.Entry) {
	p.play(a, owner, elbowRoom(entry)/2, func(_ context.Context, u *hashlife.Universe) (*hashlife.Pattern, error) {
		document, err := entry.Load(u)
		if err != nil {
			return nil, err
		}
		return document.Pattern, nil
	})
}

func (p *preview) stop() {
	if p.job != nil {
		p.job.end()
	}
	p.job, p.first, p.now, p.area = nil, moment{}, moment{}, rect{}
}

// play loads a pattern, and runs it for as long as owner is the open overlay
// unless the user has paused. If anything fails, there is just no preview.
func (p *preview) play(a *app, owner overlay, margin int, load previewSource) {
	p.stop()
	j := a.newJob(0)
	p.job, p.margin = j, margin
	var show func(compute func() (*hashlife.Pattern, error))
	show = func(compute func() (*hashlife.Pattern, error)) {
		a.spawn(func() func() {
			pattern, err := compute()
			if err != nil {
				return nil
			}
			m := measure(pattern)
			return func() {
				if j.ended() {
					return
				}
				if from := p.arrive(m); a.overlay == owner && a.clock.motion != paused {
					show(func() (*hashlife.Pattern, error) {
						j.sleep(previewDelay)
						return from.Advance(j.ctx, one())
					})
				}
			}
		})
	}
	show(func() (*hashlife.Pattern, error) { return load(j.ctx, a.universe) })
}

// arrive shows a moment, and returns the one to go on from.
func (p *preview) arrive(m moment) moment {
	if p.first.Pattern == nil {
		p.first = m
	}
	p.now = m
	gone := m.lifeless() || !p.area.empty() && p.camera.on(p.area).place(m.box).intersect(p.area).empty()
	if gone || m.Generation().Int64() >= previewLength {
		return p.first
	}
	return m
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
}
