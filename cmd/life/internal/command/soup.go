package command

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

type soupOptions struct {
	hashlife.SoupOptions
	size      units.Size
	catagolue *search.Symmetry
}

func soupCommand() command {
	var o soupOptions
	symmetries := []hashlife.Symmetry{
		hashlife.C1, hashlife.C2, hashlife.C4, hashlife.D2, hashlife.D2Diagonal, hashlife.D4, hashlife.D4Diagonal, hashlife.D8,
	}
	return command{
		name:    "soup",
		summary: "make a random pattern",
		about: `Writes a random pattern to -o or stdout. A seed gives the same cells on every
machine and in every version; without --seed one is chosen. A comment in the
pattern holds the command that makes it again. At the default size, density
and symmetry, a seed from Catagolue gives Catagolue's soup.

C2 and C4 are half and quarter turns. D2 mirrors left to right, D4 also top
to bottom, and D8 every way; D2_x and D4_x mirror in the diagonals. C4, D8
and the diagonal symmetries need a square.`,
		examples: []string{
			"life soup --seed abc | life census -",
			"life soup --rule B3/S23:P100,50 | life show - 100",
			"life soup --size 31x31 --density 0.35 --symmetry D8 -o flake.rle",
			"life soup --catagolue D8_1 --seed life42 | life show -",
		},
		flags: []cli.Flag{
			valueFlag(&o.size, units.ParseSize, "size", "", "fill a box of `WxH` cells (default: the rule's grid, or 16x16)"),
			valueFlag(&o.Density, units.ParseShare, "density", "0.5", "make each cell alive with this `CHANCE`, from 0 to 1 or a percentage"),
			valueFlag(&o.Seed, anyText, "seed", "", "draw the cells from `TEXT` (default: a new one)"),
			offering(symmetries, valueFlag(&o.Symmetry, hashlife.ParseSymmetry, "symmetry", "C1", "give the soup a `SYMMETRY`")),
			offering(search.Symmetries(), valueFlag(&o.catagolue, optional(search.ParseSymmetry), "catagolue", "", "make the soup that Catagolue and 'life search' make for a `SYMMETRY`")),
		},
		shared: invents | writes,
		run:    o.run,
	}
}

func (o *soupOptions) run(c *invocation) error {
	dest, err := c.destination()
	if err != nil {
		return err
	}
	u, err := c.universe()
	if err != nil {
		return err
	}
	o.Width, o.Height = o.size.Width, o.size.Height
	if !c.isSet("seed") {
		o.Seed = newSeed()
	}
	r := *cmp.Or(c.rule, new(rule.Rule))
	if c.history {
		r, _ = r.WithHistory()
	}
	p, err := o.make(c, u, r)
	if err != nil && c.ctx.Err() == nil && !errors.As(err, new(*hashlife.MemoryError)) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	again := "life soup --seed " + shellQuote(o.Seed)
	for _, word := range c.typedFlags("size", "density", "symmetry", "catagolue", "rule") {
		again += " " + shellQuote(word)
	}
	if c.history {
		again += " --history"
	}
	return c.write(dest, &formats.Document{Pattern: p, Name: "Soup", Comments: []string{again}})
}

func (o *soupOptions) make(c *invocation, u *hashlife.Universe, r rule.Rule) (*hashlife.Pattern, error) {
	if o.catagolue == nil {
		return u.Soup(c.ctx, r, o.SoupOptions)
	}
	if typed := c.typedFlags("size", "density", "symmetry"); typed != nil {
		return nil, fmt.Errorf("--catagolue is a whole recipe, and does not go with %s", typed[0])
	}
	return o.catagolue.Soup(u, r, o.Seed)
}
