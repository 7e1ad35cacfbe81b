package command

import (
	"fmt"
	"image/color"
	"io"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

type renderOptions struct {
	picture.Animation
	output     typedOutput
	size       pictureSize
	colors     []color.RGBA
	background *color.RGBA
	past       picture.Past
}

func renderCommand() command {
	var o renderOptions
	return command{
		name:    "render",
		args:    "SOURCE [COUNT]",
		summary: "draw a pattern as a PNG, an SVG or an animated GIF",
		about: `Draws SOURCE after COUNT generations into the file named by -o: cell by cell
if it is small, and shaded by density if it is large.

A GIF goes on from there. Without --frames, an oscillator or a spaceship loops
seamlessly and anything else gets 120 frames, or fewer if it settles. The frames
share one window that holds them all, unless they --follow the pattern.`,
		examples: []string{
			"life render gosper 1e18 -o far.png",
			"life render pulsar --dots --color teal --background white -o pulsar.svg",
			"life render r-pentomino 200 --ages --trails -o history.png",
			"life render glider --grid -o glider.gif",
			"life render acorn --frames 200 --step 25 --follow -o acorn.gif",
		},
		flags: append(o.output.flags(pngFile, svgFile, gifFile), []cli.Flag{
			viewFlag(&o.View),
			valueFlag(&o.size, parsePictureSize, "size", "", "make the picture `WxH` pixels"),
			valueFlag(&o.Cell, parseAmount, "cell", "", "make each cell `PIXELS` wide"),
			switchFlag(&o.Grid, "grid", "draw lines between the cells"),
			switchFlag(&o.Dots, "dots", "draw cells as dots"),
			switchFlag(&o.past.Ages, "ages", "colour cells by how long they have lived"),
			switchFlag(&o.past.Trails, "trails", "let the cells that die fade away"),
			valueFlag(&o.colors, parseSpeciesColors, "color", "", "draw live cells in `COLOR`, a name or #rrggbb; for two species or states, COLOR,COLOR"),
			valueFlag(&o.background, optional(parseBackground), "background", "", "draw on `COLOR`, which may be transparent"),
			valueFlag(&o.Frames, parseAmount, "frames", "", "give a GIF `N` frames"),
			stepFlag(&o.Step),
			valueFlag(&o.Delay, parseFrameDelay, "delay", "100ms", "show each frame for `DURATION`; a whole number is milliseconds"),
			switchFlag(&o.Follow, "follow", "keep the pattern in the middle of each frame"),
		}...),
		shared: reads,
		run:    o.run,
	}
}

func parseFrameDelay(text string) (time.Duration, error) {
	delay, err := units.ParseDelay(text)
	if err == nil && delay == 0 {
		return 0, fmt.Errorf("%q must be more than 0", text)
	}
	return delay, err
}

func (o *renderOptions) run(c *invocation) error {
	if err := o.prepare(c); err != nil {
		return err
	}
	doc, err := o.load(c)
	if err != nil {
		return err
	}
	o.Title, o.Palette = doc.Name, choosePalette(doc.Pattern.Rule(), o.colors, o.background)
	var result picture.Result
	err = o.output.write(c, func(w io.Writer) (err error) {
		result, err = o.draw(c, w, doc.Pattern)
		return err
	})
	if err == nil {
		o.describe(c, result)
	}
	return err
}

// load carries out SOURCE [COUNT]. For ages and trails it takes the last steps one by one, and keeps them.
func (o *renderOptions) load(c *invocation) (*formats.Document, error) {
	if !o.past.Ages && !o.past.Trails {
		return c.loadAdvanced(0)
	}
	doc, n, err := c.loadCounted(0)
	if err != nil {
		return nil, err
	}
	steps := 0
	for ; steps < picture.MaxAge && n.Cmp(o.Step) >= 0; steps++ {
		n.Sub(n, o.Step)
	}
	for err = c.advanceDocument(doc, n); err == nil && steps > 0; steps-- {
		o.past.Patterns = append(o.past.Patterns, doc.Pattern)
		err = c.advanceDocument(doc, o.Step)
	}
	o.Past = &o.past
	return doc, err
}

// prepare checks all that can be checked without the pattern.
func (o *renderOptions) prepare(c *invocation) error {
	if o.output.path == "" && o.output.kind == "" {
		return usagef("render needs -o FILE, ending in .png, .svg or .gif")
	}
	if c.isSet("size") && c.isSet("cell") {
		return usagef("give --size or --cell, not both")
	}
	if err := o.output.resolve(c, pngFile); err != nil {
		return err
	}
	for _, flag := range []string{"frames", "step", "delay", "follow"} {
		if c.isSet(flag) && o.output.kind != gifFile {
			return usagef("--%s is for an animation, which needs a .gif", flag)
		}
	}
	o.Width, o.Height = o.size.width, o.size.height
	return o.Check()
}

func (o *renderOptions) draw(c *invocation, w io.Writer, p *hashlife.Pattern) (picture.Result, error) {
	var percent atomic.Int32
	defer c.progress(func() string {
		if o.output.kind != gifFile {
			return "drawing"
		}
		return fmt.Sprintf("drawing frames, %d%%", percent.Load())
	})()
	switch o.output.kind {
	case pngFile:
		return o.WritePNG(w, p)
	case svgFile:
		return o.WriteSVG(w, p)
	}
	o.Progress = func(done float64) { percent.Store(int32(100 * done)) }
	return o.WriteGIF(c.ctx, w, p)
}

func (o *renderOptions) describe(c *invocation, r picture.Result) {
	if (o.Grid || o.Dots) && r.Cell < picture.MinDetailCell {
		c.note("--grid and --dots need cells of %d pixels or more; try --cell or --view", picture.MinDetailCell)
	}
	if isStdout(o.output.path) {
		return
	}
	facts := fmt.Sprintf("%dx%d", r.Width, r.Height)
	if r.Cell > 0 {
		facts += ", " + plural(r.Cell, "pixel") + " a cell"
	} else {
		facts += ", zoomed out"
	}
	if o.output.kind == gifFile {
		facts += ", " + plural(r.Frames, "frame")
	}
	if r.Loops && r.Frames > 1 {
		facts += " in a seamless loop"
	}
	c.note("wrote %s: %s", o.output.path, facts)
}
