package command

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"sync/atomic"
	"time"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

var imageFormats = []fileType{pngFile, svgFile, gifFile}

type renderOptions struct {
	picture.Animation
	format     fileType
	size       image.Point
	colors     []color.RGBA
	background *color.RGBA
	past       picture.Past
}

func renderCommand() frame.Command {
	var o renderOptions
	lattices := []picture.Lattice{picture.SquareLattice, picture.HexagonalLattice}
	return frame.Command{
		Name:    "render",
		Args:    "SOURCE [COUNT]",
		Summary: "draw a pattern as a PNG, an SVG or an animated GIF",
		About: `Draws SOURCE after COUNT generations into the file named by -o: cell by cell
if it is small, and shaded by density if it is large.

A GIF goes on from there. Without --frames, an oscillator or a spaceship loops
seamlessly and anything else gets 120 frames, or fewer if it settles. The frames
share one window that holds them all, unless they --follow the pattern.`,
		Examples: []string{
			"life render gosper 1e18 -o far.png",
			"life render pulsar --dots --color teal --background white -o pulsar.svg",
			"life render r-pentomino 200 --ages --trails -o history.png",
			"life render glider --grid -o glider.gif",
			"life render acorn --frames 200 --step 25 --follow -o acorn.gif",
		},
		Output: typedOutputUsage,
		Flags: []frame.Flag{
			formatFlag(&o.format, imageFormats),
			viewFlag(&o.View),
			frame.ValueFlag(&o.size, parsePictureSize, "size", "", "make the picture `WxH` pixels"),
			frame.ValueFlag(&o.Cell, parseAmount, "cell", "", "make each cell `PIXELS` wide"),
			frame.SwitchFlag(&o.Grid, "grid", "draw lines between the cells"),
			frame.SwitchFlag(&o.Dots, "dots", "draw cells as dots"),
			frame.ChoiceFlag(&o.Lattice, lattices, "lattice", "", "arrange the cells on another `LATTICE` than the rule's"),
			frame.SwitchFlag(&o.past.Ages, "ages", "colour cells by how long they have lived"),
			frame.SwitchFlag(&o.past.Trails, "trails", "let the cells that die fade away"),
			frame.ValueFlag(&o.colors, parseSpeciesColors, "color", "", "draw live cells in `COLOR`, a name or #rrggbb; for two species or states, COLOR,COLOR"),
			frame.ValueFlag(&o.background, frame.Optional(parseBackground), "background", "", "draw on `COLOR`, which may be transparent"),
			frame.ValueFlag(&o.Frames, parseAmount, "frames", "", "give a GIF `N` frames"),
			stepFlag(&o.Step),
			frame.ValueFlag(&o.Delay, parseFrameDelay, "delay", "100ms", "show each frame for `DURATION`; a whole number is milliseconds"),
			frame.SwitchFlag(&o.Follow, "follow", "keep the pattern in the middle of each frame"),
		},
		Shared: frame.Runs,
		Run:    files.With(o.run),
	}
}

func parseFrameDelay(text string) (time.Duration, error) {
	delay, err := units.ParseDelay(text)
	if err == nil && delay == 0 {
		return 0, fmt.Errorf("%q must be more than 0", text)
	}
	return delay, err
}

func (o *renderOptions) run(c *files.Job) error {
	if err := o.prepare(c); err != nil {
		return err
	}
	doc, err := o.load(c)
	if err != nil {
		return err
	}
	o.Title, o.Palette = doc.Name, choosePalette(doc.Pattern.Rule(), o.colors, o.background)
	var result picture.Result
	err = c.WriteOutput(c.Ctx, func(w io.Writer) (err error) {
		result, err = o.draw(c, w, doc.Pattern)
		return err
	})
	if err == nil {
		o.describe(c, result, doc.Pattern.Rule())
	}
	return err
}

// load carries out SOURCE [COUNT]. For ages and trails it takes the last steps one by one, and keeps them.
func (o *renderOptions) load(c *files.Job) (*formats.Document, error) {
	if !o.past.Ages && !o.past.Trails {
		return c.LoadAdvanced(c.Args[0])
	}
	loaded, err := c.Load(c.Args[0])
	if err != nil {
		return nil, err
	}
	doc, n, steps := loaded.Document, c.Count, 0
	for ; steps < picture.MaxAge && n.Cmp(o.Step) >= 0; steps++ {
		n.Sub(n, o.Step)
	}
	for err = c.AdvanceDocument(doc, n); err == nil && steps > 0; steps-- {
		o.past.Patterns = append(o.past.Patterns, doc.Pattern)
		err = c.AdvanceDocument(doc, o.Step)
	}
	o.Past = &o.past
	return doc, err
}

// prepare checks all that can be checked without the pattern.
func (o *renderOptions) prepare(c *files.Job) error {
	if c.Output == "" && o.format == "" {
		return frame.Usagef("render needs -o FILE, ending in .png, .svg or .gif")
	}
	if c.IsSet("size") && c.IsSet("cell") {
		return frame.Usagef("give --size or --cell, not both")
	}
	if err := o.format.resolve(c, imageFormats, pngFile); err != nil {
		return err
	}
	for _, flag := range []string{"frames", "step", "delay", "follow"} {
		if c.IsSet(flag) && o.format != gifFile {
			return frame.Usagef("--%s is for an animation, which needs a .gif", flag)
		}
	}
	o.Width, o.Height = o.size.X, o.size.Y
	return o.Check()
}

func (o *renderOptions) draw(c *files.Job, w io.Writer, p *hashlife.Pattern) (picture.Result, error) {
	var percent atomic.Int32
	defer c.Progress(func() string {
		if o.format != gifFile {
			return "drawing"
		}
		return fmt.Sprintf("drawing frames, %d%%", percent.Load())
	})()
	switch o.format {
	case pngFile:
		return o.WritePNG(w, p)
	case svgFile:
		return o.WriteSVG(w, p)
	}
	o.Progress = func(done float64) { percent.Store(int32(100 * done)) }
	return o.WriteGIF(c.Ctx, w, p)
}

func (o *renderOptions) describe(c *files.Job, r picture.Result, under rule.Rule) {
	if under.Triangular() && !c.IsSet("lattice") {
		c.Note("the rule's triangular cells are drawn as squares")
	}
	if (o.Grid || o.Dots) && r.Cell < picture.MinDetailCell {
		c.Note("--grid and --dots need cells of %d pixels or more; try --cell or --view", picture.MinDetailCell)
	}
	if frame.IsStdout(c.Output) {
		return
	}
	facts := fmt.Sprintf("%dx%d", r.Width, r.Height)
	if r.Cell > 0 {
		facts += ", " + frame.Plural(r.Cell, "pixel") + " a cell"
	} else {
		facts += ", zoomed out"
	}
	if o.format == gifFile {
		facts += ", " + frame.Plural(r.Frames, "frame")
	}
	if r.Loops && r.Frames > 1 {
		facts += " in a seamless loop"
	}
	c.Note("wrote %s: %s", c.Output, facts)
}
