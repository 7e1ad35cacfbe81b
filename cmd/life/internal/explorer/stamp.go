package explorer

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

type orientation = hashlife.Orientation

const (
	turn   = hashlife.Rotate90
	mirror = hashlife.FlipX
	flip   = hashlife.FlipY
)

// clipboardCells is the most cells that are also offered to the terminal's clipboard.
const clipboardCells = 20_000

func (e *editor) dropAnchor() {
	corner := e.cursor
	e.emptyHands()
	e.anchor = &corner
}

func (e *editor) selection() hashlife.Rect { return cellBox(*e.anchor).Union(cellBox(e.cursor)) }

func (a *app) toggleSelection() {
	if a.editor.anchor != nil {
		a.editor.emptyHands()
		return
	}
	a.editor.dropAnchor()
}

func (a *app) selectAll() {
	if a.world.now.lifeless() {
		a.say("There is nothing to select.")
		return
	}
	e, box := &a.editor, a.world.now.box
	e.cursor = box.Corner()
	e.dropAnchor()
	e.cursor = hashlife.Point{X: plus(sum(box.X, box.Width), -1), Y: plus(sum(box.Y, box.Height), -1)}
}

func (a *app) deleteSelection() {
	box := a.editor.selection()
	a.editor.emptyHands()
	a.edit(false, func(p *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Erase(box) })
}

func (a *app) copySelection(cut bool) {
	if a.editor.anchor == nil {
		a.say("Select some cells first: s, then drag or use the arrows.")
		return
	}
	w, box := a.world, a.editor.selection()
	a.perform("Copying", func(context.Context) (func(), error) {
		cells, err := w.cells().Crop(box)
		if err != nil {
			return nil, err
		}
		stamp, err := asStamp(cells)
		if err != nil {
			return nil, err
		}
		population, text := cells.Population(), clipboardText(cells.WithRule(w.rule()))
		return func() {
			a.editor.clipboard = stamp
			if text != nil {
				a.screen.SetClipboard(text)
			}
			a.say("Copied " + quantity(population, "cell") + ". v pastes.")
			if cut {
				a.deleteSelection()
			}
			a.editor.emptyHands()
		}, nil
	})
}

// clipboardText returns p as RLE, or nil if it is too large for a terminal's clipboard.
func clipboardText(p *hashlife.Pattern) []byte {
	if p.Population().Cmp(big.NewInt(clipboardCells)) > 0 {
		return nil
	}
	var text bytes.Buffer
	if _, err := formats.Write(&text, &formats.Document{Pattern: p}, formats.RLE); err != nil {
		return nil
	}
	return text.Bytes()
}

// asStamp centres p on 0,0, on the plane and with both species.
func asStamp(p *hashlife.Pattern) (*hashlife.Pattern, error) {
	box, ok := p.Bounds()
	if !ok {
		return nil, errors.New("there are no live cells in it")
	}
	centre := middle(box)
	back := hashlife.Point{X: new(big.Int).Neg(centre.X), Y: new(big.Int).Neg(centre.Y)}
	return p.WithRule(immigration()).Shift(back), nil
}

// pickUp makes a pattern the stamp, in the editor.
func (a *app) pickUp(doing string, get func(context.Context) (*hashlife.Pattern, error)) {
	a.perform(doing, func(ctx context.Context) (func(), error) {
		p, err := get(ctx)
		if err != nil {
			return nil, err
		}
		stamp, err := asStamp(p)
		return func() {
			if !a.editor.open {
				a.enterEditor()
			}
			a.editor.emptyHands()
			a.editor.stamp, a.overlay = stamp, nil
		}, err
	})
}

func (a *app) pasteClipboard() {
	if a.editor.clipboard == nil {
		a.say("Nothing has been copied. The terminal's own paste takes RLE text.")
		return
	}
	a.editor.emptyHands()
	a.editor.stamp = a.editor.clipboard
}

// pasteText picks up a pattern that the terminal pasted.
func (a *app) pasteText(text string) {
	a.pickUp("Reading", func(ctx context.Context) (*hashlife.Pattern, error) {
		document, err := formats.Decoder{Name: "pasted text"}.Read(ctx, a.universe, strings.NewReader(text))
		if err != nil {
			return nil, err
		}
		return document.Pattern, nil
	})
}

// pickUpEntry picks up a pattern of the catalog, in the species being drawn.
func (a *app) pickUpEntry(entry catalog.Entry) {
	species := a.editor.species()
	a.pickUp("Loading", func(context.Context) (*hashlife.Pattern, error) {
		document, err := entry.Load(a.universe)
		if err != nil {
			return nil, err
		}
		builder := a.universe.NewBuilder(immigration())
		for run := range document.Pattern.Runs() {
			run.State = species
			if err := builder.Add(run); err != nil {
				return nil, err
			}
		}
		return builder.Pattern()
	})
}

func (a *app) orientStamp(o orientation) {
	stamp := a.editor.stamp
	if stamp == nil {
		a.say("There is no stamp to turn: p picks one, v pastes one.")
		return
	}
	a.pickUp("Turning", func(context.Context) (*hashlife.Pattern, error) { return stamp.Orient(o) })
}

func (a *app) placeStamp() {
	placed := a.editor.stamp.Shift(a.editor.cursor)
	a.edit(false, func(p *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Union(placed) })
}
