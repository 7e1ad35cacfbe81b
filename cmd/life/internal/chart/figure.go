package chart

import (
	"image/color"
	"math"

	"github.com/life/life/cmd/life/internal/units"
)

// A figure is a chart laid out as strokes and words on a white page, which SVG
// and PNG then draw alike.
type figure struct {
	strokes []stroke
	words   []word
}

type stroke struct {
	points []point
	width  float64
	color  color.RGBA
}

type word struct {
	text   string
	at     point // on the baseline
	anchor anchor
	size   float64
}

// An anchor is the part of a word that stands at its point, in halves of its width.
type anchor int

const atStart, atMiddle, atEnd anchor = 0, 1, 2

// The page, and the field on it that the lines fill.
const (
	pageWidth, pageHeight    = 800, 450
	fieldLeft, fieldRight    = 84, pageWidth - 40
	fieldTop, fieldBottom    = 76, pageHeight - 56
	titleSize, textSize      = 18, 13
	longestTitle, lineWeight = 72, 1.5
)

func inkColor() color.RGBA { return color.RGBA{0x2b, 0x31, 0x3b, 0xff} }

func (c Chart) figure() figure {
	p := c.plot(8, 7)
	var f figure
	f.addAxes(p)
	for i, line := range p.lines {
		f.addLine(line, c.color(i))
	}
	f.words = append(f.words,
		word{units.Shortened(c.Title, longestTitle), point{pageWidth / 2, 30}, atMiddle, titleSize},
		word{c.YLabel, point{20, fieldTop - 18}, atStart, textSize},
		word{c.XLabel, point{(fieldLeft + fieldRight) / 2, pageHeight - 14}, atMiddle, textSize})
	if len(c.Lines) > 1 {
		f.addLegend(c)
	}
	return f
}

func (f *figure) addAxes(p plot) {
	faint := color.RGBA{0xe4, 0xe7, 0xec, 0xff}
	for _, t := range p.x.ticks {
		x := crisp(onPage(point{x: t.at}).x)
		f.strokes = append(f.strokes, stroke{[]point{{x, fieldTop}, {x, fieldBottom}}, 1, faint})
		f.words = append(f.words, word{t.label, point{x, fieldBottom + 20}, atMiddle, textSize})
	}
	for _, t := range p.y.ticks {
		y := crisp(onPage(point{y: t.at}).y)
		f.strokes = append(f.strokes, stroke{[]point{{fieldLeft, y}, {fieldRight, y}}, 1, faint})
		f.words = append(f.words, word{t.label, point{fieldLeft - 8, y + 4}, atEnd, textSize})
	}
	corner := point{crisp(fieldLeft), crisp(fieldBottom)}
	f.strokes = append(f.strokes, stroke{[]point{{corner.x, fieldTop}, corner, {fieldRight, corner.y}}, 1, inkColor()})
}

func (f *figure) addLine(line []point, c color.RGBA) {
	s := stroke{width: lineWeight, color: c}
	for _, p := range thinned(line, 2*(fieldRight-fieldLeft)) {
		s.points = append(s.points, onPage(p))
	}
	if len(line) == 1 { // a dot
		s.points, s.width = append(s.points, s.points[0]), 4*lineWeight
	}
	f.strokes = append(f.strokes, s)
}

func (f *figure) addLegend(c Chart) {
	const room, y = fieldRight - fieldLeft - 30, fieldTop - 18
	entryWidth := min(130, room/len(c.Lines))
	for i, line := range c.Lines {
		x := float64(fieldRight - entryWidth*(len(c.Lines)-i))
		f.strokes = append(f.strokes, stroke{[]point{{x, y - 4}, {x + 20, y - 4}}, 2 * lineWeight, c.color(i)})
		f.words = append(f.words, word{line.Name, point{x + 28, y}, atStart, textSize})
	}
}

// thinned keeps the first, lowest, highest and last point in each of the given
// number of columns, which draws the same line however many points there are.
func thinned(line []point, columns float64) []point {
	var kept []point
	for start, end := 0, 0; start < len(line); start = end {
		low, high := start, start
		for ; end < len(line) && int(line[end].x*columns) == int(line[start].x*columns); end++ {
			if line[end].y < line[low].y {
				low = end
			}
			if line[end].y > line[high].y {
				high = end
			}
		}
		for i := start; i < end; i++ {
			if i == start || i == low || i == high || i == end-1 {
				kept = append(kept, line[i])
			}
		}
	}
	return kept
}

func onPage(p point) point {
	return point{fieldLeft + p.x*(fieldRight-fieldLeft), fieldBottom - p.y*(fieldBottom-fieldTop)}
}

// crisp moves a coordinate to the middle of a pixel, where a thin line is sharp.
func crisp(v float64) float64 { return math.Floor(v) + 0.5 }
