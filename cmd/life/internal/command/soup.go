package command

import (
	"errors"
	"fmt"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/search"
)

type soupOptions struct {
	hashlife.SoupOptions
	size      units.Size
	catagolue *search.Recipe
}

func soupCommand() frame.Command {
	var o soupOptions
	symmetries := []hashlife.Symmetry{
		hashlife.C1, hashlife.C2, hashlife.C4, hashlife.D2, hashlife.D2Diagonal, hashlife.D4, hashlife.D4Diagonal, hashlife.D8,
	}
	return frame.Command{
		Name:    "soup",
		Summary: "make a random pattern",
		About: `Writes a random pattern to -o or stdout. A seed gives the same cells on every
machine and in every version; without --seed one is chosen. A comment in the
pattern holds the command that makes it again. At the default size, density
and symmetry, a seed from Catagolue gives Catagolue's soup.

C2 and C4 are half and quarter turns. D2 mirrors left to right, D4 also top
to bottom, and D8 every way; D2_x and D4_x mirror in the diagonals. C4, D8
and the diagonal symmetries need a square.`,
		Examples: []string{
			"life soup --seed abc | life census -",
			"life soup --rule B3/S23:P100,50 | life show - 100",
			"life soup --size 31x31 --density 0.35 --symmetry D8 -o flake.rle",
			"life soup --catagolue D8_1 --seed life42 | life show -",
		},
		Flags: []frame.Flag{
			frame.ValueFlag(&o.size, units.ParseSize, "size", "", "fill a box of `WxH` cells (default: the rule's grid, or 16x16)"),
			frame.ValueFlag(&o.Density, units.ParseShare, "density", "0.5", "make each cell alive with this `CHANCE`, from 0 to 1 or a percentage"),
			frame.ValueFlag(&o.Seed, frame.AnyText, "seed", "", "draw the cells from `TEXT` (default: a new one)"),
			frame.WithChoices(symmetries, frame.ValueFlag(&o.Symmetry, hashlife.ParseSymmetry, "symmetry", "C1", "give the soup a `SYMMETRY`")),
			frame.WithChoices(search.Recipes(), frame.ValueFlag(&o.catagolue, frame.Optional(search.ParseRecipe), "catagolue", "", "make the soup that Catagolue and 'life search' make for a `SYMMETRY`")),
		},
		Shared: frame.Runs | frame.Writes,
		Run:    files.With(o.run),
	}
}

func (o *soupOptions) run(c *files.Job) error {
	o.Width, o.Height = o.size.Width, o.size.Height
	if !c.IsSet("seed") {
		o.Seed = newSeed()
	}
	p, err := o.make(c)
	if err != nil && c.Ctx.Err() == nil && !errors.As(err, new(*hashlife.MemoryError)) {
		return frame.Usagef("%w", err)
	} else if err != nil {
		return err
	}
	again := "life soup --seed " + frame.ShellQuote(append([]string{o.Seed}, c.TypedFlags("size", "density", "symmetry", "catagolue", "rule")...)...)
	if c.History {
		again += " --history"
	}
	return c.Write(&formats.Document{Pattern: p, Name: "Soup", Comments: []string{again}})
}

func (o *soupOptions) make(c *files.Job) (*hashlife.Pattern, error) {
	r := c.RuleForNew()
	if o.catagolue == nil {
		return c.Universe.Soup(c.Ctx, r, o.SoupOptions)
	}
	if typed := c.TypedFlags("size", "density", "symmetry"); typed != nil {
		return nil, fmt.Errorf("--catagolue is a whole recipe, and does not go with %s", typed[0])
	}
	return o.catagolue.Soup(c.Universe, r, o.Seed)
}
