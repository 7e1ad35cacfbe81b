package workbench

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// clipboardCells is the most cells that are also offered to other programs.
const clipboardCells = 20_000

// A clipping is cells to paste.
type clipping struct {
	cells    *hashlife.Pattern // as a stamp
	rule     rule.Rule         // that they are meant for
	warnings []formats.Warning
	// state was being drawn when they were copied, so that picking another since then colours them.
	// It is 1 for text of two states, and 0 for text that has colours of its own.
	state hashlife.State
}

// clip makes a clipping of what was read.
func clip(d *formats.Document) (clipping, error) {
	stamp, err := asStamp(d.Pattern)
	c := clipping{cells: stamp, rule: d.Pattern.Rule(), warnings: d.Warnings}
	if c.rule.Plain() {
		c.state = hashlife.Alive
	}
	return c, err
}

// Copy keeps the selection for Paste, and with cut deletes it.
func (e *Editor) Copy(cut bool) {
	b := e.bench
	if e.Anchor == nil {
		b.say(nothingSelected, "Select some cells first.")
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
			e.copied, e.copiedText = clipping{cells: stamp, rule: onPlane(w.Rule()), state: e.Species}, text
			b.view.Share(text)
			b.say(cellsCopied, "Copied "+units.Plural(population, "cell")+".")
			if cut {
				e.Erase()
			}
			e.PutDown()
		}, err
	})
}

// clipboardText returns p as RLE. If it is too large, a note takes its place, or an older copy would stay to be pasted.
func clipboardText(p *hashlife.Pattern) string {
	if p.Population().Cmp(big.NewInt(clipboardCells)) <= 0 {
		var text bytes.Buffer
		if _, err := formats.Write(&text, withCells(formats.Document{}, p), formats.RLE); err == nil {
			return text.String()
		}
	}
	return fmt.Sprintf("This copy is too large for the clipboard. Only the life that made it can paste it (%s).\n", rand.Text())
}

// CanPaste reports whether anything has been copied.
func (e *Editor) CanPaste() bool { return e.copied.cells != nil }

// Paste picks up what was last copied.
func (e *Editor) Paste() {
	if !e.CanPaste() {
		e.bench.say(nothingCopied, "Nothing has been copied.")
		return
	}
	e.hold(e.copied.cells)
	e.colourPasted(e.copied)
}

func (e *Editor) colourPasted(c clipping) {
	if c.state != 0 && c.state != e.Species {
		e.colourStamp()
	}
}

// Reader returns one that picks up a pattern in any text format; with anew, for a blank world. It knows
// the text of the last copy, and answers that with the copy itself, which may hold more.
func (e *Editor) Reader(name string, anew bool) Reader {
	decoder, own, ownText := formats.Decoder{Name: name, Library: &e.bench.Rules.library}, e.copied, e.copiedText
	return func(ctx context.Context, r io.Reader) (func(), error) {
		text := bufio.NewReaderSize(r, 2*len(ownText)+1) // the system may change the ends of lines
		head, err := text.Peek(text.Size())
		if err == io.EOF && own.cells != nil && slices.Equal(strings.Fields(string(head)), strings.Fields(ownText)) {
			return func() { e.receive(own, anew) }, nil
		} else if err != nil && err != io.EOF {
			return nil, err
		}
		d, err := decoder.Read(ctx, e.bench.Universe, text)
		if err != nil {
			return nil, err
		}
		c, err := clip(d)
		return func() { e.receive(c, anew) }, err
	}
}

// PasteText picks up a pattern in any text format; with anew, for a blank world.
func (e *Editor) PasteText(text string, anew bool) {
	read := e.Reader("pasted text", anew)
	e.bench.perform("Reading", func(ctx context.Context) (func(), error) { return read(ctx, strings.NewReader(text)) })
}

// receive picks up a clipping that brings its own rule.
func (e *Editor) receive(c clipping, anew bool) {
	b := e.bench
	news := b.Rules.prepareFor(c.rule, anew)
	if len(c.warnings) > 0 {
		news.Text, news.Tone = "Note: "+remarks("", c.warnings)+". "+news.Text, Warning
	}
	e.hold(c.cells)
	b.view.ShowStamp()
	if news.Text != "" {
		b.view.Tell(news)
	}
	e.colourPasted(c)
}
