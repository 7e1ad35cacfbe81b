package picture

import (
	"context"
	"errors"
	"image/png"
	"io"
	"slices"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/hashlife"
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
	if err := checkView(im.View); err != nil {
		return layout{}, err
	}
	if err := checkSize(im.Width, im.Height); err != nil {
		return layout{}, err
	}
	box := hashlife.Box(0, 0, 1, 1)
	if im.View != nil {
		box = *im.View
	}
	return im.layOut(box, 1)
}

// WritePNG draws p as a PNG.
func (im Image) WritePNG(w io.Writer, p *hashlife.Pattern) (Result, error) {
	hold := budget.NewHold(p.Universe())
	defer hold.Release()
	s, err := im.still(p, hold, layout.paintedBytes)
	if err != nil {
		return Result{}, err
	}
	return s.result(), png.Encode(w, newPainter(im.palette(p)).paint(s))
}

// WriteSVG draws p as an SVG.
func (im Image) WriteSVG(w io.Writer, p *hashlife.Pattern) (Result, error) {
	hold := budget.NewHold(p.Universe())
	defer hold.Release()
	s, err := im.still(p, hold, func(l layout) int64 { return frameBytes(l.frame) })
	if err != nil {
		return Result{}, err
	}
	return s.result(), writeSVG(w, s, im.palette(p), im.Title)
}

// still composes p, once hold covers the bytes that drawing it will take.
func (im Image) still(p *hashlife.Pattern, hold *budget.Hold, bytes func(layout) int64) (drawing, error) {
	if err := im.Check(); err != nil {
		return drawing{}, err
	}
	l, err := im.on(p).layOut(im.subject(append(slices.Clip(im.Past.trailing()), p)...), stillSide)
	if err != nil {
		return drawing{}, err
	}
	if err := hold.Cover(bytes(l) + im.pastBytes(l) + garbageBytes(p)); err != nil {
		return drawing{}, err
	}
	s, err := im.compose(context.Background(), p, l)
	if err != nil {
		return drawing{}, err
	}
	s.bold = im.View == nil && im.Width == 0 && s.specks()
	return s, nil
}

// subject returns the cells that one picture of all the patterns must hold.
// That includes their bounded grid, unless they would be lost in it.
func (im Image) subject(patterns ...*hashlife.Pattern) hashlife.Rect {
	if im.View != nil {
		return *im.View
	}
	var box hashlife.Rect
	for _, p := range patterns {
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

func (im Image) palette(p *hashlife.Pattern) Palette {
	if im.Palette == (Palette{}) {
		return RulePalette(p.Rule())
	}
	return im.Palette
}
