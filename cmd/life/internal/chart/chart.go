// Package chart draws exact counts of any size as a line chart: in characters,
// as SVG or as PNG.
package chart

import (
	"image/color"
	"math/big"
	"slices"
)

// A Chart is a few lines over the same x values. No value is negative.
type Chart struct {
	Title          string // free of control characters
	XLabel, YLabel string
	X              []*big.Int // rising; at least one
	Lines          []Line
	Colors         []color.RGBA // of the lines, if they are a rule's states and not species
	Log            bool         // both axes
}

// A Line has a Y for each of its chart's X.
type Line struct {
	Name string
	Y    []*big.Int
}

// A point is a place on a chart or on a picture of one.
type point struct{ x, y float64 }

// A plot is a chart scaled into the unit square, with y upward.
type plot struct {
	x, y  axis
	lines [][]point
}

// plot scales c, with no more than the given number of intervals between ticks.
func (c Chart) plot(xIntervals, yIntervals int) plot {
	var ys []*big.Int
	for _, line := range c.Lines {
		ys = append(ys, slices.MinFunc(line.Y, (*big.Int).Cmp), slices.MaxFunc(line.Y, (*big.Int).Cmp))
	}
	lowest, highest := slices.MinFunc(ys, (*big.Int).Cmp), slices.MaxFunc(ys, (*big.Int).Cmp)
	last := c.X[len(c.X)-1]
	var p plot
	if c.Log {
		p.x, p.y = logAxis(c.X[0], last, xIntervals, atLast), logAxis(lowest, highest, yIntervals, atTick)
	} else {
		p.x, p.y = linearAxis(last, xIntervals, atLast), linearAxis(highest, yIntervals, atTick)
	}
	for _, line := range c.Lines {
		points := make([]point, len(c.X))
		for i, x := range c.X {
			points[i] = point{p.x.place(x), p.y.place(line.Y[i])}
		}
		p.lines = append(p.lines, points)
	}
	return p
}

// color returns that of a line in a tone that reads on white: as a species has in pictures, or its own darkened.
func (c Chart) color(line int) color.RGBA {
	if c.Colors == nil && line == len(c.Lines)-1 {
		return color.RGBA{0x14, 0x73, 0xc8, 0xff}
	} else if c.Colors == nil {
		return color.RGBA{0xe0, 0x86, 0x00, 0xff}
	}
	const lightest = 170
	own := c.Colors[line]
	grey := max(int(color.GrayModel.Convert(own).(color.Gray).Y), lightest)
	darker := func(channel uint8) uint8 { return uint8(int(channel) * lightest / grey) }
	return color.RGBA{darker(own.R), darker(own.G), darker(own.B), 0xff}
}
