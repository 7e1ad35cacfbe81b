package picture

import (
	"cmp"
	"context"
	"errors"
	"image/png"
	"io"
	"slices"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Image describes a still picture. The zero value fits the pattern, with a
// margin, in about a thousand pixels.
type Image struct {
	View          *hashlife.Rect // the cells to show, with no margin; nil means all
	Width, Height int            // the exact size in pixels; give both or neither
	Cell          int            // pixels across a cell, instead of Width and Height
	Grid          bool           // draw lines between cells of at least MinDetailCell pixels
	Dots          bool           // draw such cells as discs
	Palette       Palette        // the zero value means RulePalette
	Title         string         // the title of an SVG
	Past          *Past          // if not nil, adds ages or trails
	Teacher       Teacher        // if not nil, adds a lesson to cells of at least MinDetailCell pixels
	Lattice       Lattice        // the zero value is the rule's own
}

// MinDetailCell is the smallest cell, in pixels, with room for grid lines or a dot.
const MinDetailCell = 4

// A Result says what was drawn.
type Result struct {
	Width, Height int
	Cell          int // pixels across a cell; 0 when zoomed out to several cells a pixel
	Frames        int
	Loops         bool // the first frame follows from the last
}

// Check reports whether im is valid and within the limits, as far as can be
// known without the pattern.
func (im Image) Check() error {
	_, err := im.leastLayout()
	return err
}

// leastLayout returns the layout of the smallest pattern.
func (im Image) leastLayout() (layout, error) {
	switch {
	case (im.Width == 0) != (im.Height == 0):
		return layout{}, errors.New("a picture needs both a width and a height, or neither")
	case im.Cell != 0 && im.Width != 0:
		return layout{}, errors.New("a picture takes a size or a cell size, not both")
	case im.Cell < 0:
		return layout{}, errors.New("a cell cannot have a negative size")
	}
	if err := cmp.Or(checkView(im.View), checkSize(im.Width, im.Height)); err != nil {
		return layout{}, err
	}
	return im.layOut(*cmp.Or(im.View, new(hashlife.Box(0, 0, 1, 1))), 1)
}

// WritePNG draws p as a PNG.
func (im Image) WritePNG(w io.Writer, p *hashlife.Pattern) (Result, error) {
	write := func(s drawing) error { return png.Encode(w, newPainter(s.palette).paint(s)) }
	return im.on(p).writeStill(p, layout.paintedBytes, write)
}

// WriteSVG draws p as an SVG.
func (im Image) WriteSVG(w io.Writer, p *hashlife.Pattern) (Result, error) {
	write := func(s drawing) error { return s.writeSVG(w, im.Title) }
	return im.on(p).writeStill(p, layout.frameBytes, write)
}

// on returns im with the lattice and the palette that it has for p.
func (im Image) on(p *hashlife.Pattern) Image {
	if im.Lattice == RuleLattice && p.Rule().Neighbourhood() == rule.Hexagonal {
		im.Lattice = HexagonalLattice
	}
	im.Palette = cmp.Or(im.Palette, RulePalette(p.Rule()))
	return im
}

// writeStill composes p for write, once the budget covers the bytes that this will take.
func (im Image) writeStill(p *hashlife.Pattern, bytes func(layout) int64, write func(drawing) error) (Result, error) {
	if err := im.Check(); err != nil {
		return Result{}, err
	}
	l, err := im.layOut(im.subject([]*hashlife.Pattern{p}, im.Past.trailing()), stillSide)
	if err != nil {
		return Result{}, err
	}
	hold := budget.NewHold(p.Universe())
	defer hold.Release()
	if err := hold.Cover(bytes(l) + im.pastBytes(l) + garbageBytes(p)); err != nil {
		return Result{}, err
	}
	s, err := im.compose(context.Background(), p, l)
	if err != nil {
		return Result{}, err
	}
	s.bold = im.View == nil && im.Width == 0 && s.specks()
	return s.result(), write(s)
}

// subject returns the cells that one picture of all the patterns, and of the earlier ones whose trails show, must hold.
// That includes their bounded grid, unless they would be lost in it.
func (im Image) subject(patterns, trailing []*hashlife.Pattern) hashlife.Rect {
	if im.View != nil {
		return *im.View
	}
	var box hashlife.Rect
	for _, p := range slices.Concat(patterns, trailing) {
		live, _ := p.Bounds()
		box = box.Union(live)
	}
	alive := !box.Empty()
	grid, bounded := board(patterns[0])
	const smallGrid, mostZoom = 256, 16
	switch {
	case bounded && !alive:
		return grid
	case bounded && longSide(grid) <= max(smallGrid, mostZoom*longSide(box)):
		return box.Union(grid)
	case !alive:
		return hashlife.Box(0, 0, 1, 1)
	}
	return box
}
