package command

import (
	"errors"
	"math/big"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

type tileOptions struct {
	grid         hashlife.Rect
	layout, dead string
	pitch        *hashlife.Point
	margin       *big.Int
}

func tileCommand() frame.Command {
	var o tileOptions
	return frame.Command{
		Name:    "tile",
		Args:    "SOURCE",
		Summary: "repeat a pattern in an array, or at each cell of another",
		About: `Writes copies of SOURCE to -o or stdout. The copy for column i and row j is
moved by i times DX and j times DY. Copies that overlap are united, and where
their states differ the higher wins, though a live cell always covers a mark.

With --at and --dead, each cell of a pattern becomes a tile: a metapattern.
Where the two kinds of tile overlap, SOURCE covers OTHER.

Time and memory follow the distinct squares of the result, not its cells. They
are least if DX and DY are powers of two. Save a large result as .mc.`,
		Examples: []string{
			"life tile block --grid 10x5 --pitch 4,4",
			"life tile blinker --at glider --pitch 8,8 --dead block --margin 1",
			"life tile block --grid 1e9x1e9 --pitch 4,4 -o blocks.mc",
		},
		Flags: []frame.Flag{
			frame.ValueFlag(&o.grid, parseTileGrid, "grid", "", "make a copy for each of `CxR` columns and rows"),
			frame.ValueFlag(&o.layout, frame.ParsePath, "at", "", "make a copy for each live cell of the source `LAYOUT`"),
			frame.ValueFlag(&o.pitch, frame.Optional(parsePoint), "pitch", "", "set the copies `DX,DY` apart (default: the size of SOURCE's box)"),
			frame.ValueFlag(&o.dead, frame.ParsePath, "dead", "", "copy the source `OTHER` for each dead cell in the layout's box"),
			frame.ValueFlag(&o.margin, units.ParseCount, "margin", "0", "widen that box by `N` cells on every side"),
		},
		Shared: frame.Runs | frame.Writes,
		Run:    files.With(o.run),
	}
}

func parseTileGrid(text string) (hashlife.Rect, error) {
	n, err := units.ParseNumbers(text, "CxR")
	return hashlife.Rect{Width: n[0], Height: n[1]}, err
}

func (o *tileOptions) run(c *files.Job) error {
	switch {
	case o.grid.Empty() == (o.layout == ""):
		return frame.Usagef("give either --grid CxR or --at LAYOUT")
	case o.dead != "" && o.layout == "":
		return frame.Usagef("--dead needs --at")
	case c.IsSet("margin") && o.dead == "":
		return frame.Usagef("--margin needs --dead")
	}
	sources := []placement{{source: c.Args[0], generations: new(big.Int)}}
	if o.dead != "" {
		sources = append(sources, placement{source: o.dead, generations: new(big.Int)})
	}
	tiles, err := placeAll(c, sources)
	if err != nil {
		return err
	}
	layout, err := o.loadLayout(c, tiles[0])
	if err != nil {
		return err
	}
	result, err := o.tile(c, tiles, layout)
	if err != nil {
		return err
	}
	return c.Write(&formats.Document{Pattern: result})
}

// loadLayout returns the places, as live cells of Life.
func (o *tileOptions) loadLayout(c *files.Job, tile *hashlife.Pattern) (*hashlife.Pattern, error) {
	if o.layout == "" {
		return c.Universe.Rectangle(rule.Rule{}, o.grid)
	}
	if o.layout == c.Args[0] { // which may be stdin
		return tile.Convert(rule.Rule{})
	}
	doc, err := c.LoadByOwnRule(o.layout)
	if err != nil {
		return nil, err
	}
	return doc.Pattern.WithContext(c.Ctx).Convert(rule.Rule{})
}

// tile takes the tile for live cells, and then any for dead ones.
func (o *tileOptions) tile(c *files.Job, tiles []*hashlife.Pattern, layout *hashlife.Pattern) (*hashlife.Pattern, error) {
	if box, ok := tiles[0].Bounds(); o.pitch == nil && (ok || o.dead == "") {
		o.pitch = new(box.Size())
	} else if o.pitch == nil {
		return nil, errors.New("SOURCE is empty, so give --pitch")
	}
	live, err := tiles[0].WithContext(c.Ctx).Tile(layout, *o.pitch)
	if err != nil || o.dead == "" {
		return live, err
	}
	box, _ := layout.Bounds()
	margin := hashlife.Point{X: o.margin, Y: o.margin}
	gaps, err := c.Universe.Rectangle(rule.Rule{}, box.Corner().Sub(margin).Box(box.Size().Add(margin).Add(margin)))
	if err != nil {
		return nil, err
	}
	if gaps, err = gaps.WithContext(c.Ctx).Minus(layout); err != nil {
		return nil, err
	}
	dead, err := tiles[1].WithContext(c.Ctx).Tile(gaps, *o.pitch)
	if err != nil {
		return nil, err
	}
	return join(c, (*hashlife.Pattern).Union, dead, live)
}
