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

// pickUp makes a pattern the stamp, and then calls show.
func (e *Editor) pickUp(doing string, show func(), get func(context.Context) (*hashlife.Pattern, error)) {
	e.bench.perform(doing, func(ctx context.Context) (func(), error) {
		p, err := get(ctx)
		if err != nil {
			return nil, err
		}
		stamp, err := asStamp(p)
		return func() {
			e.PutDown()
			e.Stamp = stamp
			show()
		}, err
	})
}

// OrientStamp turns or mirrors the stamp.
func (e *Editor) OrientStamp(o hashlife.Orientation) {
	stamp := e.Stamp
	if stamp == nil {
		e.bench.say(NoStamp, "There is no stamp to turn")
		return
	}
	e.pickUp("Turning", func() {}, func(ctx context.Context) (*hashlife.Pattern, error) {
		return stamp.WithContext(ctx).Orient(o)
	})
}

// PickUpEntry picks up a pattern of the catalog.
func (e *Editor) PickUpEntry(entry catalog.Entry) {
	load := func(context.Context) (*hashlife.Pattern, error) { return PatternOf(entry.Load(e.bench.Universe)) }
	if takesSpecies(entry.Rule) {
		e.pickUp("Loading", func() { e.bench.view.ShowStamp(); e.colourStamp() }, load)
		return
	}
	e.PasteFrom(false, func(ctx context.Context) (Clipping, error) { // it brings its own rule and states
		p, err := load(ctx)
		return Clipping{cells: p, rule: entry.Rule}, err
	})
}

// colourStamp gives any stamp the state being drawn, unless it has several.
func (e *Editor) colourStamp() {
	stamp, r, state := e.Stamp, drawingRule(e.bench.World.Rule()), e.Species
	if stamp == nil {
		return
	}
	e.pickUp("Colouring", func() {}, func(ctx context.Context) (*hashlife.Pattern, error) {
		if states := statesIn(stamp); len(states) > 1 || states[0] == state && stamp.Rule() == r {
			return stamp, nil
		}
		return inState(ctx, stamp.WithRule(r), state)
	})
}
