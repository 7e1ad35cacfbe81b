package picture

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
)

// Text describes a picture made of characters. In the ASCII style at full scale
// and without colour, its rows are those of a .cells file; under a rule of
// more than two states but Immigration, they have the letters A to Z, and then ?.
type Text struct {
	Style         Style
	Columns, Rows int            // the most characters to use; 0 means 200
	View          *hashlife.Rect // the cells to show; nil means all
	Color         bool           // show shade and species with ANSI colours
}

const defaultTextSide = 200

// Check reports whether t is within the limits, without drawing anything.
func (t Text) Check() error {
	return cmp.Or(checkView(t.View), checkSize(t.Columns, t.Rows), checkSize(t.pixels()))
}

func (t Text) pixels() (width, height int) {
	across, down := t.Style.Pixels()
	return across * cmp.Or(t.Columns, defaultTextSide), down * cmp.Or(t.Rows, defaultTextSide)
}

// Window returns what Write shows of p: the view if there is one; else p's
// whole grid if it is bounded and that loses no detail; else p's live cells.
// An empty pattern on an endless plane gets a single cell.
func (t Text) Window(p *hashlife.Pattern) hashlife.Window {
	width, height := t.pixels()
	if t.View != nil {
		return fitAtCorner(*t.View, width, height)
	}
	box, ok := p.Bounds()
	if !ok {
		box = hashlife.Box(0, 0, 1, 1)
	}
	w := Fit(box, width, height)
	grid, bounded := board(p)
	switch all := fitAtCorner(grid.Union(box), width, height); {
	case !bounded || all.Scale != w.Scale:
		return w
	case t.Style == ASCII || all.Width+2 > width || all.Height+2 > height:
		return all
	default: // the styles that leave dead cells blank need the grid's edge, to show how large it is
		return Centre(all, all.Width+2, all.Height+2)
	}
}

// Write draws p, a line for each row of characters.
func (t Text) Write(w io.Writer, p *hashlife.Pattern) error {
	if err := t.Check(); err != nil {
		return err
	}
	window, hold := t.Window(p), budget.NewHold(p.Universe())
	defer hold.Release()
	at := framing{window, image.Pt(window.Width, window.Height), t.View}
	p, err := at.cropped(context.Background(), p)
	if err = cmp.Or(err, hold.Cover(at.frameBytes())); err != nil {
		return err
	}
	frame := at.capture(p)
	across, down := t.Style.Pixels()
	// One species at full scale looks best in the terminal's own colour.
	colored := t.Color && (window.Scale > 0 || !p.Rule().Plain() || p.Rule().Grid().Bounded())
	out := textWriter{Writer: bufio.NewWriter(w), colored: colored}
	for row := 0; row*down < window.Height; row++ {
		for column := 0; column*across < window.Width; column++ {
			g := frame.Glyph(t.Style, column, row)
			if t.Style == ASCII && !g.Fore.Live() {
				g = singleColor('.', Pixel{}) // .cells has no mark for the edge of a grid
			}
			out.put(g)
		}
		out.put(singleColor('\n', Pixel{}))
	}
	return out.Flush()
}

// A textWriter writes glyphs, with an escape wherever the colours change.
type textWriter struct {
	*bufio.Writer
	colored    bool
	fore, back terminalColor
}

func (w *textWriter) put(g Glyph) {
	if !w.colored {
		w.WriteRune(g.Plain)
		return
	}
	if fore, back := terminalColorOf(g.Fore), terminalColorOf(g.Back); fore != w.fore || back != w.back {
		w.fore, w.back = fore, back
		w.WriteString("\x1b[0")
		if fore != terminalDefault {
			fmt.Fprintf(w, ";38;5;%d", fore)
		}
		if back != terminalDefault {
			fmt.Fprintf(w, ";48;5;%d", back)
		}
		w.WriteByte('m')
	}
	w.WriteRune(g.Rune)
}

// A terminalColor is an entry in the 256-colour table of xterm.
type terminalColor uint8

const terminalDefault terminalColor = 0

// terminalColorOf keeps to middle tones, since the background is not known.
func terminalColorOf(p Pixel) terminalColor {
	ambers := [...]terminalColor{94, 130, 172, 214}
	blues := [...]terminalColor{24, 25, 32, 39}
	const grey = 244
	if p.Color != (color.RGBA{}) {
		const cube, sides = 16, 6 // after the basic colours come 6x6x6, spaced 0, 95, 135 and so on
		strength := int(p.Shade)/2 + 128
		step := func(channel uint8) terminalColor { return terminalColor(max(int(channel)*strength/255-35, 0) / 40) }
		return cube + (step(p.Color.R)*sides+step(p.Color.G))*sides + step(p.Color.B)
	}
	switch p.Ink {
	case First:
		return ambers[p.level(len(ambers))]
	case Second:
		return blues[p.level(len(blues))]
	case Edge:
		return grey
	}
	return terminalDefault
}
