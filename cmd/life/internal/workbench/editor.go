package workbench

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/big"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A Tool is what the cursor does to the cells it passes.
type Tool uint8

const (
	NoTool Tool = iota
	Pen
	Eraser
)

// clipboardCells is the most cells that are also offered to other programs.
const clipboardCells = 20_000

// An Editor changes cells. At most one of Tool, Anchor and Stamp is set.
type Editor struct {
	Open    bool
	Cursor  hashlife.Point // the view moves it
	Species hashlife.State // to draw; the view picks it
	Tool    Tool
	Anchor  *hashlife.Point   // the corner of the selection opposite the cursor
	Stamp   *hashlife.Pattern // floats at the cursor, centred on 0,0

	bench     *Bench
	clipboard *hashlife.Pattern
}

// Enter stops time and opens the editor.
func (e *Editor) Enter(cursor hashlife.Point) {
	e.bench.Clock.halt()
	e.Open, e.Cursor = true, cursor
}

// Leave closes the editor.
func (e *Editor) Leave() {
	e.PutDown()
	e.Open = false
}

// PutDown puts down the tool, the selection or the stamp.
func (e *Editor) PutDown() { e.Tool, e.Anchor, e.Stamp = NoTool, nil, nil }

// BackOut puts down a stamp or a selection, and otherwise leaves the editor.
func (e *Editor) BackOut() {
	if e.Stamp == nil && e.Anchor == nil {
		e.Leave()
	}
	e.PutDown()
}

// ToggleSelection begins a selection at the cursor, or drops it.
func (e *Editor) ToggleSelection() {
	if e.Anchor != nil {
		e.PutDown()
		return
	}
	e.Select()
}

// Apply places the stamp if there is one, and otherwise flips the cell at the cursor.
func (e *Editor) Apply() {
	switch now := e.bench.World.Now; {
	case e.Stamp != nil:
		e.edit(false, e.stamping())
	case now.At(e.Cursor) == hashlife.Dead || !takesSpecies(now.Rule()) && now.At(e.Cursor) != e.Species:
		e.Stroke(e.Cursor, Pen, false)
	default:
		e.Stroke(e.Cursor, Eraser, false)
	}
}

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
		if err == nil {
			cells, err = wrapped(ctx, cells)
		}
		if err != nil {
			return nil, err
		}
		return p.Union(cells)
	}
}

// ToggleTool takes up a tool and uses it at the cursor, or puts it down.
func (e *Editor) ToggleTool(t Tool) {
	held := e.Tool
	e.PutDown()
	if held != t {
		e.Tool = t
		e.Stroke(e.Cursor, t, false)
	}
}

// Stroke draws or erases a line from a cell in sight to the cursor. One that
// continues another is undone together with it.
func (e *Editor) Stroke(from hashlife.Point, t Tool, continued bool) {
	to, species := e.Cursor.Sub(from), e.Species
	e.edit(continued, func(p *hashlife.Pattern) (*hashlife.Pattern, error) {
		cells, err := straightLine(p, to.X.Int64(), to.Y.Int64(), species)
		if err != nil {
			return nil, err
		}
		cells = cells.Shift(from)
		painted, err := p.Paint(cells)
		if t != Eraser || err != nil {
			return painted, err
		}
		return painted.Minus(cells) // which takes marks and live cells alike, now that they are of its kind
	})
}

// straightLine returns the unbroken line of cells from 0,0 to dx,dy, to be joined with p.
func straightLine(p *hashlife.Pattern, dx, dy int64, state hashlife.State) (*hashlife.Pattern, error) {
	builder := p.Universe().NewBuilder(onPlane(p.Rule()))
	steps := max(dx, -dx, dy, -dy, 1)
	for i := range steps + 1 {
		along := func(length int64) int64 { return int64(math.Round(float64(length*i) / float64(steps))) }
		if err := builder.Add(hashlife.Run{X: along(dx), Y: along(dy), Length: 1, State: state}); err != nil {
			return nil, err
		}
	}
	return builder.Pattern()
}

// edit changes the cells, which become what Restart returns to, and then makes any further calls.
func (e *Editor) edit(continued bool, apply edit, then ...func()) {
	b := e.bench
	b.Clock.halt()
	continued = continued && b.World.edit == b.history.edits && b.World.AsDrawn()
	b.changeWorld("Editing", func(ctx context.Context, w World) (World, error) { return w.edited(ctx, apply) }, func() {
		b.countEdit()
		b.World.randomSpecies = b.World.randomSpecies && e.Species != hashlife.Second
		if continued {
			b.history.merge()
		}
		for _, call := range then {
			call()
		}
	})
}

// Select begins a selection at the cursor.
func (e *Editor) Select() {
	e.PutDown()
	e.Anchor = new(e.Cursor)
}

// SelectAll selects the box of the live cells.
func (e *Editor) SelectAll() {
	now := e.bench.World.Now
	if now.Empty() {
		e.bench.say(General, "There is nothing to select.")
		return
	}
	e.Cursor = now.Box.Corner()
	e.Select()
	e.Cursor = e.Cursor.Add(now.Box.Size()).Sub(hashlife.Pt(1, 1))
}

// CursorBox returns the box of the cell at the cursor.
func (e *Editor) CursorBox() hashlife.Rect { return e.Cursor.Box(hashlife.Pt(1, 1)) }

// Selection returns the box from the Anchor, which must be set, to the cursor.
func (e *Editor) Selection() hashlife.Rect {
	return e.Anchor.Box(hashlife.Pt(1, 1)).Union(e.CursorBox())
}

// Erase deletes the selection if there is one, and otherwise takes up the eraser.
func (e *Editor) Erase() {
	if e.Anchor == nil {
		e.ToggleTool(Eraser)
		return
	}
	box := e.Selection()
	e.PutDown()
	e.edit(false, func(p *hashlife.Pattern) (*hashlife.Pattern, error) { return p.Erase(box) })
}

// Copy keeps the selection for Paste, and with cut deletes it.
func (e *Editor) Copy(cut bool) {
	b := e.bench
	if e.Anchor == nil {
		b.say(NothingSelected, "Select some cells first")
		return
	}
	w, box := b.World, e.Selection()
	b.perform("Copying", func(ctx context.Context) (func(), error) {
		cells, err := w.cells(ctx)
		if err == nil {
			cells, err = cells.WithContext(ctx).Crop(box)
		}
		if err != nil {
			return nil, err
		}
		stamp, err := asStamp(cells)
		population, text := cells.Population(), clipboardText(cells.WithRule(w.Rule()))
		return func() {
			e.clipboard = stamp
			if text != nil {
				b.view.Share(text)
			}
			b.say(Copied, "Copied "+units.Plural(population, "cell")+".")
			if cut {
				e.Erase()
			}
			e.PutDown()
		}, err
	})
}

// clipboardText returns p as RLE, or nil if it is too large to share.
func clipboardText(p *hashlife.Pattern) []byte {
	if p.Population().Cmp(big.NewInt(clipboardCells)) > 0 {
		return nil
	}
	var text bytes.Buffer
	if _, err := formats.Write(&text, &formats.Document{Pattern: p, EmbedRule: !(rule.Library{}).Knows(p.Rule())}, formats.RLE); err != nil {
		return nil
	}
	return text.Bytes()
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

// CanPaste reports whether anything has been copied.
func (e *Editor) CanPaste() bool { return e.clipboard != nil }

// Paste picks up what was last copied.
func (e *Editor) Paste() {
	if e.clipboard == nil {
		e.bench.say(NothingCopied, "Nothing has been copied.")
		return
	}
	e.PutDown()
	e.Stamp = e.clipboard
}

// PasteText picks up a pattern in any text format; with anew, for a blank world.
func (e *Editor) PasteText(text string, anew bool) {
	u, decoder := e.bench.Universe, e.bench.Rules.Decoder("pasted text", true)
	e.PasteDocument(anew, func(ctx context.Context) (*formats.Document, error) {
		return decoder.Read(ctx, u, strings.NewReader(text))
	})
}

// PasteDocument is PasteText for a pattern from any source, which is read away from the loop.
func (e *Editor) PasteDocument(anew bool, read func(context.Context) (*formats.Document, error)) {
	b := e.bench
	var document *formats.Document
	e.pickUp("Reading", func() {
		stamp := e.Stamp // which a new world puts down
		news := b.Rules.prepareFor(document.Pattern.Rule(), anew)
		if len(document.Warnings) > 0 {
			news.Text, news.Tone = "Note: "+remarks("", document.Warnings)+". "+news.Text, Warning
		}
		e.Stamp = stamp
		b.view.ShowStamp()
		if news.Text != "" {
			b.view.Tell(news)
		}
	}, func(ctx context.Context) (p *hashlife.Pattern, err error) {
		if document, err = read(ctx); err != nil {
			return nil, err
		}
		return document.Pattern, nil
	})
}

// PickUpEntry picks up a pattern of the catalog, in the species being drawn.
func (e *Editor) PickUpEntry(entry catalog.Entry) {
	u, r, species := e.bench.Universe, drawingRule(e.bench.World.Rule()), e.Species
	if !takesSpecies(entry.Rule) { // it brings its own
		e.PasteDocument(false, func(context.Context) (*formats.Document, error) { return entry.Load(u) })
		return
	}
	e.pickUp("Loading", e.bench.view.ShowStamp, func(context.Context) (*hashlife.Pattern, error) {
		document, err := entry.Load(u)
		if err != nil {
			return nil, err
		}
		return recoloured(u, document.Pattern, r, func(hashlife.State) hashlife.State { return species })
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

// Place spells a cell's coordinates in so many digits each, without the commas that would confuse the pair.
func Place(p hashlife.Point, digits int) string {
	signed := func(n *big.Int) string {
		text := strings.ReplaceAll(units.Spell(new(big.Int).Abs(n), digits), ",", "")
		if n.Sign() < 0 {
			return "-" + text
		}
		return text
	}
	return signed(p.X) + "," + signed(p.Y)
}
