package chart

import (
	"math"
)

// An Outline is a chart for someone else to draw. Places run from 0 to outlineSide, with y upward.
type Outline struct {
	XLabel string     `json:"xLabel"`
	X      []Mark     `json:"x"`
	Y      []Mark     `json:"y"`
	Lines  [][][2]int `json:"lines"`
}

// A Mark is a number on an axis.
type Mark struct {
	At    int    `json:"at"`
	Label string `json:"label"`
}

// outlineSide is the width and the height of an Outline.
const outlineSide = 1000

// Outline scales c, with no more than so many intervals between marks.
func (c Chart) Outline(intervals int) Outline {
	p := c.plot(intervals, intervals)
	place := func(share float64) int { return int(math.Round(share * outlineSide)) }
	marks := func(a axis) (all []Mark) {
		for _, t := range a.ticks {
			all = append(all, Mark{place(t.at), t.label})
		}
		return all
	}
	o := Outline{XLabel: c.XLabel, X: marks(p.x), Y: marks(p.y), Lines: make([][][2]int, len(p.lines))}
	for i, line := range p.lines {
		for _, at := range line {
			o.Lines[i] = append(o.Lines[i], [2]int{place(at.x), place(at.y)})
		}
	}
	return o
}
