package workbench

import (
	"context"
	"math"
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// A Tool is what the cursor does to the cells it passes.
type Tool uint8

const (
	NoTool Tool = iota
	Pen
	Eraser
)

// An Editor changes cells. At most one of Tool, Anchor and Stamp is set.
type Editor struct {
	Open    bool
	Cursor  hashlife.Point // the view moves it
	Species hashlife.State // to draw; the view picks it
	Tool    Tool
	Anchor  *hashlife.Point   // the corner of the selection opposite the cursor
	Stamp   *hashlife.Pattern // floats at the cursor, centred on 0,0

	bench      *Bench
	copied     clipping
	copiedText string // stands for it on the system's clipboard
	inStroke   bool   // the last change to undo is the start of the stroke under way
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
func (e *Editor) PutDown() { e.hold(nil) }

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
// One that changes nothing is no edit: it leaves Undo and Redo as they are.
func (e *Editor) edit(continued bool, apply edit, then ...func()) {
	b := e.bench
	b.Clock.halt()
	before := b.World
	e.inStroke = e.inStroke && continued && before.edit == b.history.edits && before.AsDrawn()
	b.perform("Editing", func(ctx context.Context) (func(), error) {
		w, changed, err := before.edited(ctx, apply)
		speciesLost := changed && before.hidesSpecies() && !before.AsDrawn() && !isLife(before.Rule())
		return func() {
			advice := noAdvice
			if changed {
				advice = cellsDropped
				e.record(w)
			}
			for _, call := range then {
				call()
			}
			if speciesLost {
				b.warn(advice, "Only Life's rule carries species through time, so species 2 became species 1.")
			}
			b.warnOfLosses(w, advice)
		}, err
	})
}

// record makes an edited world the present.
func (e *Editor) record(w World) {
	b := e.bench
	w.edit, w.randomSpecies = b.history.nextEdit(), w.randomSpecies && e.Species != hashlife.Second
	b.supersede(w)
	if e.inStroke {
		b.history.merge()
	}
	e.inStroke = true
}

// Delete erases the selection if there is one, and otherwise clears the world.
func (e *Editor) Delete() {
	if e.Anchor != nil {
		e.Erase()
	} else {
		e.bench.Clear()
	}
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
		e.bench.say(noAdvice, "There is nothing to select.")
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
