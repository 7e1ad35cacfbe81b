package command

import (
	"fmt"
	"image"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

type showOptions struct {
	text   picture.Text
	size   image.Point
	frames int
	step   *big.Int
}

func showCommand() frame.Command {
	var o showOptions
	return frame.Command{
		Name:    "show",
		Args:    "SOURCE [COUNT]",
		Summary: "print a pattern as text",
		About: `Prints SOURCE after COUNT generations. At full scale the ascii style is a
valid .cells file: O is a live cell, and * is one of the second species.
Under a rule of more states, they are the letters A to Z.

A pattern too large for the terminal, or for 200x200 characters in a pipe or a
file, is zoomed out by a power of two and shaded by density. The header gives
the scale.`,
		Examples: []string{
			"life show glider",
			"life show gosper 1e18 --style braille",
			"life show gosper 1e6 --view 0,0,60,30",
			"life show blinker --frames 3",
			"life show gosper 30 -o snap.txt",
		},
		Output: "write the text to `FILE`, without colours; - is stdout",
		Flags: []frame.Flag{
			viewFlag(&o.text.View),
			frame.ValueFlag(&o.size, parsePictureSize, "size", "", "use at most `WxH` characters (default: the terminal, or 200x200)"),
			frame.ChoiceFlag(&o.text.Style, []picture.Style{picture.ASCII, picture.Blocks, picture.Braille}, "style", "ascii", "draw in `STYLE`"),
			frame.ValueFlag(&o.frames, parseAmount, "frames", "1", "print `N` pictures"),
			stepFlag(&o.step),
		},
		Shared: frame.Runs,
		Run:    files.With(o.run),
	}
}

func (o *showOptions) run(c *files.Job) error {
	if c.IsSet("step") && !c.IsSet("frames") {
		return frame.Usagef("--step needs --frames")
	}
	if o.frames > picture.MaxFrames {
		return fmt.Errorf("the series would be over the limit of %d frames", picture.MaxFrames)
	}
	o.text.Columns, o.text.Rows = o.size.X, o.size.Y
	if err := o.text.Check(); err != nil {
		return err
	}
	if err := checkTextOutput(c); err != nil {
		return err
	}
	doc, err := c.LoadAdvanced(c.Args[0])
	if err != nil {
		return err
	}
	if o.frames > 1 && o.text.View == nil && !doc.Pattern.Rule().Grid().Bounded() {
		if o.text.View, err = o.sharedView(c, doc); err != nil {
			return err
		}
	}
	return c.WriteOutput(c.Ctx, func(w io.Writer) error {
		for frame := 1; ; frame++ {
			if err := o.print(c, w, doc); err != nil || frame == o.frames {
				return err
			}
			if err := c.AdvanceDocument(doc, o.step); err != nil {
				return err
			}
			fmt.Fprintln(w)
		}
	})
}

// checkTextOutput refuses an -o whose extension promises something that text is not.
func checkTextOutput(c *files.Job) error {
	_, isPattern := formats.FormatOf(c.Output)
	if t := fileTypeOf(c.Output); isPattern && t != "cells" || slices.Contains(imageFormats, t) {
		err := frame.Usagef("%s: show writes only text", c.Output)
		return frame.WithHint(err, "use .txt; 'life jump' writes pattern files, and 'life render' writes images")
	}
	return c.CheckWritable(c.Output)
}

// sharedView returns the box that holds every frame, so that motion shows, or nil
// if that box would have to be zoomed out.
func (o *showOptions) sharedView(c *files.Job, doc *formats.Document) (view *hashlife.Rect, err error) {
	p, text := doc.Pattern, o.text
	for frame := 1; !p.Empty(); frame++ {
		box, _ := p.Bounds()
		if text.View != nil {
			box = box.Union(*text.View)
		}
		text.View = &box
		if fitToTerminal(c, doc, text).Window(p).Scale > 0 {
			return nil, nil
		}
		if frame == o.frames {
			break
		}
		if p, err = c.Advance(p, o.step); err != nil {
			return nil, err
		}
	}
	return text.View, nil
}

func (o *showOptions) print(c *files.Job, w io.Writer, doc *formats.Document) error {
	text := fitToTerminal(c, doc, o.text)
	if _, isTerminal := c.Terminal(); isTerminal && !c.IsSet("size") && !c.IsSet("style") && o.frames == 1 && fitsOnlyInBraille(text, doc.Pattern) {
		c.Note("--style braille would show every cell")
	}
	fmt.Fprintln(w, strings.Join(showHeader(doc, text), "\n"))
	return text.Write(w, doc.Pattern)
}

// fitToTerminal gives text the colours of the output and, without --size, its room.
func fitToTerminal(c *files.Job, doc *formats.Document, text picture.Text) picture.Text {
	t, isTerminal := c.Terminal()
	text.Color = t.Color
	if isTerminal && !c.IsSet("size") {
		const fewestRows, promptRows = 8, 1
		text.Columns, text.Rows = t.Columns, max(fewestRows, t.Rows-promptRows)
		// Making room for the header may zoom out, and so lengthen the header.
		for range 2 {
			text.Rows = max(fewestRows, t.Rows-promptRows-rowsTaken(showHeader(doc, text), t.Columns))
		}
	}
	return text
}

func fitsOnlyInBraille(text picture.Text, p *hashlife.Pattern) bool {
	braille := text
	braille.Style = picture.Braille
	return text.Window(p).Scale > 0 && braille.Window(p).Scale == 0
}

func rowsTaken(lines []string, columns int) (rows int) {
	for _, line := range lines {
		rows += int(math.Ceil(float64(len([]rune(line))) / float64(columns)))
	}
	return rows
}

// showHeader returns the comment lines that say what the picture shows.
func showHeader(doc *formats.Document, text picture.Text) []string {
	var lines []string
	if doc.Name != "" {
		lines = append(lines, "!Name: "+formats.Printable(doc.Name))
	}
	s, window := report.Summarize(doc), text.Window(doc.Pattern)
	state := fmt.Sprintf("!Rule %s, generation %s, population %s", s.Rule, s.Generation, s.Population)
	if s.Species != nil {
		state += fmt.Sprintf(" (species %s and %s)", s.Species[0], s.Species[1])
	}
	shown := cellsOf(window)
	if text.View != nil {
		shown = *text.View
	}
	lines = append(lines, state, fmt.Sprintf("!View %s,%s,%s,%s", shown.X, shown.Y, shown.Width, shown.Height))
	if window.Scale > 0 {
		lines = append(lines, scaleLine(window.Scale, text.Style, s.Species != nil))
	}
	return lines
}

func cellsOf(w hashlife.Window) hashlife.Rect {
	cells := func(pixels int) *big.Int { return new(big.Int).Lsh(big.NewInt(int64(pixels)), uint(w.Scale)) }
	return hashlife.Rect{X: w.Corner.X, Y: w.Corner.Y, Width: cells(w.Width), Height: cells(w.Height)}
}

func scaleLine(scale hashlife.Level, style picture.Style, twoSpecies bool) string {
	side := fmt.Sprint("2^", scale)
	if scale <= 16 {
		side = fmt.Sprint(1 << scale)
	}
	pixel, key := "character", ", sparse +=oO dense"
	switch {
	case style == picture.Blocks:
		pixel, key = "half block", ""
	case style == picture.Braille:
		pixel, key = "dot", ""
	case twoSpecies:
		key = ", sparse +=oO and ~xX* dense"
	}
	return fmt.Sprintf("!Scale 1:%s, each %s is %[1]s x %[1]s cells%[3]s", side, pixel, key)
}
