package workbench

import (
	"context"
	"errors"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife"
)

// StampBox returns where the cells of the stamp lie, or an empty box if there is none.
func (e *Editor) StampBox() hashlife.Rect {
	if e.Stamp == nil {
		return hashlife.Rect{}
	}
	box, _ := e.Stamp.Bounds() // known since it was picked up
	return box.Corner().Add(e.Cursor).Box(box.Size())
}

// stamping returns the edit that places the stamp.
func (e *Editor) stamping() edit {
	placed := e.Stamp.Shift(e.Cursor)
	ctx := e.bench.ctx
	return func(p *hashlife.Pattern) (*hashlife.Pattern, error) {
		cells, _, err := adapted(ctx, placed, p.Rule())
		if err != nil {
			return nil, err
		}
		// Cells come round onto a torus that can hold them, and otherwise stay where they are.
		if wrapped, err := cells.WithContext(ctx).Wrap(); err == nil {
			cells = wrapped
		} else if !errors.Is(err, hashlife.ErrOffGrid) {
			return nil, err
		}
		return p.Union(cells)
	}
}

// asStamp centres p on 0,0, under its drawingRule.
func asStamp(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	box, ok := p.Bounds()
	if !ok {
		return nil, errors.New("there are no live cells in it")
	}
	stamp := p.WithRule(drawingRule(p.Rule())).Shift(hashlife.Point{}.Sub(box.Middle()))
	stamp.Bounds() // so that the loop need not work them out
	return stamp, nil
}

func (e *Editor) hold(stamp *hashlife.Pattern) { e.Tool, e.Anchor, e.Stamp = NoTool, nil, stamp }

// changeStamp edits the stamp as a task.
func (e *Editor) changeStamp(doing string, change func(context.Context, *hashlife.Pattern) (*hashlife.Pattern, error)) {
	before := e.Stamp
	e.bench.perform(doing, func(ctx context.Context) (func(), error) {
		stamp, err := change(ctx, before)
		if err == nil {
			stamp, err = asStamp(stamp)
		}
		return func() { e.hold(stamp) }, err
	})
}

// OrientStamp turns or mirrors the stamp.
func (e *Editor) OrientStamp(o hashlife.Orientation) {
	if e.Stamp == nil {
		e.bench.say(noStamp, "There is no stamp to turn.")
		return
	}
	e.changeStamp("Turning", func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
		return p.WithContext(ctx).Orient(o)
	})
}

// PickUpEntry picks up a pattern of the catalog.
func (e *Editor) PickUpEntry(entry catalog.Entry) {
	e.bench.perform("Loading", func(context.Context) (func(), error) {
		d, err := entry.Load(e.bench.Universe)
		if err != nil {
			return nil, err
		}
		c, err := clip(d)
		if !takesSpecies(entry.Rule) {
			return func() { e.receive(c, false) }, err
		}
		return func() {
			e.hold(c.cells)
			e.bench.view.ShowStamp()
			e.colourStamp()
		}, err
	})
}

// colourStamp gives any stamp the state being drawn, unless it has several.
func (e *Editor) colourStamp() {
	r, state := drawingRule(e.bench.World.Rule()), e.Species
	if e.Stamp == nil {
		return
	}
	e.changeStamp("Colouring", func(ctx context.Context, p *hashlife.Pattern) (*hashlife.Pattern, error) {
		if states := statesIn(p); len(states) > 1 || states[0] == state && p.Rule() == r {
			return p, nil
		}
		return inState(ctx, p.WithRule(r), state)
	})
}
