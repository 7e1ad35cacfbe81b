package chart

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// A Terminal is the room and the means that a chart in characters has.
type Terminal struct {
	Columns, Rows int
	Color         bool
}

// WriteText draws c in braille dots. Without colour, several lines could not be
// told apart that way, so they are drawn in the marks of their species or states.
func (c Chart) WriteText(w io.Writer, t Terminal) error {
	const captionRows, minRows, minColumns, rowsPerTick, columnsPerTick = 5, 5, 20, 2, 11
	const dashDots = 0x36
	rows := max(minRows, t.Rows-captionRows)
	p := c.plot(max(2, t.Columns/columnsPerTick-1), max(2, rows/rowsPerTick))
	gutter := 0
	for _, tick := range p.y.ticks {
		gutter = max(gutter, len(tick.label))
	}
	// The same number of rows between all ticks looks even.
	if intervals := len(p.y.ticks) - 1; intervals < rows {
		rows -= (rows - 1) % intervals
	}
	columns := max(minColumns, t.Columns-gutter-3)
	field := &dotField{columns, rows, make([]dotCell, columns*rows)}
	pen := func(line int, dots rune) string { return c.character(line, dots, t.Color) }
	var legend string
	for i, line := range p.lines {
		field.trace(line, i)
		if len(p.lines) > 1 {
			legend += "   " + pen(i, dashDots) + " " + c.Lines[i].Name
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s%s\n", c.Title, c.YLabel, legend)
	labels := field.rowLabels(p.y)
	for row := range rows {
		spine := '│'
		if labels[row] != "" {
			spine = '┤'
		}
		fmt.Fprintf(&out, "%*s %c%s\n", gutter, labels[row], spine, field.row(row, pen))
	}
	rule, numbers := field.xAxis(p.x, gutter+2)
	fmt.Fprintf(&out, "%*s └%s\n%s\n", gutter, "", rule, numbers)
	fmt.Fprintf(&out, "%*s\n", gutter+2+(field.columns+len(c.XLabel))/2, c.XLabel)
	_, err := io.WriteString(w, out.String())
	return err
}

// character returns what stands for a line where it has some braille dots.
func (c Chart) character(line int, dots rune, colored bool) string {
	const amber, blue = 214, 39
	braille := string('\u2800' | dots)
	inColor := func(xtermColor int) string { return fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", xtermColor, braille) }
	switch own := c.color(line); {
	case len(c.Lines) == 1:
		return braille
	case c.Colors == nil && colored:
		return inColor([]int{amber, blue}[line])
	case c.Colors == nil:
		return []string{"O", "*"}[line]
	case colored:
		return inColor(16 + 36*(int(own.R)/43) + 6*(int(own.G)/43) + int(own.B)/43) // in xterm's cube
	}
	return string('A' + rune(line))
}

// A dotField is a block of characters, each of two by four dots.
type dotField struct {
	columns, rows int
	cells         []dotCell
}

type dotCell struct {
	dots rune
	line int // the last one to cross it
}

// dot returns the dot at p. The ends of the y axis lie in the middle of their
// rows, level with their labels.
func (f *dotField) dot(p point) (x, y int) {
	return int(math.Round(p.x * float64(2*f.columns-1))), 2 + int(math.Round((1-p.y)*float64(4*(f.rows-1))))
}

func (f *dotField) trace(points []point, line int) {
	x0, y0 := f.dot(points[0])
	for _, p := range points {
		x1, y1 := f.dot(p)
		steps := max(x1-x0, y1-y0, y0-y1, 1)
		between := func(from, to, i int) int { return (2*(from*(steps-i)+to*i) + steps) / (2 * steps) }
		for i := range steps + 1 {
			f.set(between(x0, x1, i), between(y0, y1, i), line)
		}
		x0, y0 = x1, y1
	}
}

func (f *dotField) set(x, y, line int) {
	bits := [2][4]rune{{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}}
	cell := &f.cells[y/4*f.columns+x/2]
	cell.dots |= bits[x%2][y%4]
	cell.line = line
}

func (f *dotField) row(row int, pen func(line int, dots rune) string) string {
	var text strings.Builder
	for _, cell := range f.cells[row*f.columns:][:f.columns] {
		if cell.dots == 0 {
			text.WriteByte(' ')
		} else {
			text.WriteString(pen(cell.line, cell.dots))
		}
	}
	return strings.TrimRight(text.String(), " ")
}

func (f *dotField) rowLabels(a axis) []string {
	labels := make([]string, f.rows)
	for _, t := range a.ticks {
		_, y := f.dot(point{y: t.at})
		labels[y/4] = t.label
	}
	return labels
}

// xAxis returns the line under the field, and the numbers under that, leaving
// out any that would touch its neighbour.
func (f *dotField) xAxis(a axis, indent int) (rule, numbers string) {
	line := []rune(strings.Repeat("─", f.columns))
	for _, t := range a.ticks {
		x, _ := f.dot(point{x: t.at})
		start := min(indent+x/2-len(t.label)/2, indent+f.columns+1-len(t.label))
		if start > len(numbers) {
			line[x/2] = '┬'
			numbers += strings.Repeat(" ", start-len(numbers)) + t.label
		}
	}
	return string(line), numbers
}
