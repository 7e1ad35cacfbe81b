package command

import (
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

type transformOptions struct {
	crop         *hashlife.Rect
	flip, rotate turn
	origin       bool
	move         *hashlife.Point
}

// turns has the words for each orientation, which transform and combine share.
func turns() (rotations, flips []turn) {
	rotations = []turn{{"0", hashlife.Identity}, {"90", hashlife.Rotate90}, {"180", hashlife.Rotate180}, {"270", hashlife.Rotate270}}
	flips = []turn{{"x", hashlife.FlipX}, {"y", hashlife.FlipY}}
	for _, o := range hashlife.Orientations() {
		if o < hashlife.FlipX {
			rotations = append(rotations, turn{o.String(), o})
		} else {
			flips = append(flips, turn{o.String(), o})
		}
	}
	return rotations, flips
}

// turn is a word for an orientation. The zero value changes nothing.
type turn = choice[hashlife.Orientation]

func transformCommand() frame.Command {
	var o transformOptions
	rotations, flips := turns()
	return frame.Command{
		Name:    "transform",
		Args:    "SOURCE",
		Summary: "crop, flip, rotate and move a pattern",
		About: `Applies --crop, --flip, --rotate, --origin and --move, in that order wherever
they are typed, and writes the result to -o or stdout. Flipping and rotating
keep the top-left corner of the bounding box in place.`,
		Examples: []string{
			"life transform glider --rotate 90",
			"life transform big.mc --crop -50,-50,100,100 --origin -o middle.rle",
			"life transform gosper --flip x --move 10^12,-7",
		},
		Flags: []frame.Flag{
			frame.ValueFlag(&o.crop, frame.Optional(frame.ParseRect), "crop", "", "keep only the cells in the box `X,Y,W,H`"),
			frame.ChoiceFlag(&o.flip, flips, "flip", "", "mirror left to right (x), top to bottom (y) or in a diagonal, by `AXIS`"),
			frame.ChoiceFlag(&o.rotate, rotations, "rotate", "", "turn clockwise by `DEGREES`"),
			frame.SwitchFlag(&o.origin, "origin", "move the top-left corner to 0,0"),
			frame.ValueFlag(&o.move, frame.Optional(parsePoint), "move", "", "move right and down by `DX,DY`"),
		},
		Shared: frame.Runs | frame.Writes,
		Run:    files.With(o.run),
	}
}

func (o *transformOptions) run(c *files.Job) error {
	c.WillCrop = o.crop != nil
	doc, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	p := doc.Pattern
	if o.crop != nil {
		if p, err = p.Crop(*o.crop); err != nil {
			return err
		}
	}
	for _, t := range []turn{o.flip, o.rotate} {
		if p, err = p.Orient(t.value); err != nil {
			return err
		}
	}
	if o.origin {
		p = files.AtOrigin(p)
	}
	if o.move != nil {
		p = p.Shift(*o.move)
	}
	if doc.Pattern, err = p.WithContext(c.Ctx).Wrap(); err != nil {
		return err
	}
	return c.Write(doc.Document)
}

func parsePoint(text string) (hashlife.Point, error) {
	n, err := units.ParseNumbers(text, "X,Y")
	return hashlife.Point{X: n[0], Y: n[1]}, err
}
