package explorer

import (
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// A rect is an area of the screen, in characters.
type rect struct{ x, y, width, height int }

func (r rect) empty() bool { return r.width <= 0 || r.height <= 0 }

func (r rect) contains(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

func (r rect) intersect(s rect) rect {
	x, y := max(r.x, s.x), max(r.y, s.y)
	return rect{x, y, min(r.x+r.width, s.x+s.width) - x, min(r.y+r.height, s.y+s.height) - y}
}

// centred returns an area of at most the given size in the middle of r.
func (r rect) centred(width, height int) rect {
	width, height = min(width, r.width), min(height, r.height)
	return rect{r.x + (r.width-width)/2, r.y + (r.height-height)/2, width, height}
}

// inset returns r without so many characters on each side.
func (r rect) inset(left, top, right, bottom int) rect {
	return rect{r.x + left, r.y + top, max(r.width-left-right, 0), max(r.height-top-bottom, 0)}
}

func (r rect) row(i int) rect { return r.intersect(rect{r.x, r.y + i, r.width, 1}) }

// A span is text in one style, and a line is a row of them.
type (
	span struct {
		text  string
		style tcell.Style
	}
	line []span
)

func (l line) width() int {
	width := 0
	for _, s := range l {
		width += textWidth(s.text)
	}
	return width
}

// runeWidth is 0 for anything that is not plainly printable, which keeps the
// control characters in a file's name or comments off the terminal.
func runeWidth(r rune) int {
	switch {
	case r >= ' ' && r <= '~':
		return 1
	case !unicode.IsGraphic(r):
		return 0
	}
	return uniseg.StringWidth(string(r))
}

func textWidth(text string) int {
	width := 0
	for _, r := range text {
		width += runeWidth(r)
	}
	return width
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-textWidth(text), 0))
}

// wrap breaks text into lines of a width, between words where it can.
func wrap(text string, width int, style tcell.Style) []line {
	var lines []line
	for rest := []rune(strings.Join(strings.Fields(text), " ")); len(rest) > 0; {
		end, used := 1, runeWidth(rest[0])
		for ; end < len(rest) && used+runeWidth(rest[end]) <= width; end++ {
			used += runeWidth(rest[end])
		}
		if end < len(rest) {
			if space := strings.LastIndexByte(string(rest[:end+1]), ' '); space > 0 {
				end = len([]rune(string(rest[:end+1])[:space]))
			}
		}
		lines = append(lines, line{{string(rest[:end]), style}})
		rest = rest[end:]
		if len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return lines
}

type character struct {
	symbol rune
	style  tcell.Style
}

// A canvas is the next frame. It is drawn in layers, and only what differs from
// the last frame goes to the screen.
type canvas struct {
	width, height int
	next, shown   []character
	caret         rect // where the terminal's own cursor stands; empty to hide it
}

func (c *canvas) resize(width, height int) {
	if width != c.width || height != c.height {
		*c = canvas{width: width, height: height, next: make([]character, width*height), shown: make([]character, width*height)}
	}
}

func (c *canvas) bounds() rect { return rect{0, 0, c.width, c.height} }

func (c *canvas) set(x, y int, ch character) {
	if c.bounds().contains(x, y) {
		c.next[y*c.width+x] = ch
	}
}

// each calls change for the characters of an area.
func (c *canvas) each(area rect, change func(*character)) {
	area = area.intersect(c.bounds())
	for y := area.y; y < area.y+area.height; y++ {
		for x := area.x; x < area.x+area.width; x++ {
			change(&c.next[y*c.width+x])
		}
	}
}

func (c *canvas) fill(area rect, style tcell.Style) {
	c.each(area, func(ch *character) { *ch = character{' ', style} })
}

// write puts a line on the first row of an area, with an ellipsis if it is too long.
func (c *canvas) write(area rect, l line) {
	if area.empty() {
		return
	}
	x, end := area.x, area.x+area.width
	for _, s := range l {
		for _, r := range s.text {
			width := runeWidth(r)
			if x+width > end {
				c.set(end-1, area.y, character{'…', s.style})
				return
			}
			if width > 0 {
				c.set(x, area.y, character{r, s.style})
			}
			x += width
		}
	}
}

// writeEnds puts one line at the right of a row, and another in what is left of it.
func (c *canvas) writeEnds(row rect, left, right line) {
	width := min(right.width(), row.width)
	c.write(row.inset(0, 0, width+min(width, 1), 0), left)
	c.write(row.inset(row.width-width, 0, 0, 0), right)
}

func (c *canvas) lines(area rect, lines []line) {
	for i, l := range lines {
		c.write(area.row(i), l)
	}
}

// card draws an empty box with words on its border, and returns the inside.
func (c *canvas) card(area rect, t theme, title, footer string) rect {
	c.fill(area, t.text)
	inside := area.inset(1, 1, 1, 1)
	if inside.empty() {
		return inside
	}
	border := func(y int, left, middle, right string) {
		c.write(area.row(y), line{{left + strings.Repeat(middle, inside.width) + right, t.border}})
	}
	border(0, "╭", "─", "╮")
	for y := range inside.height {
		border(1+y, "│", " ", "│")
	}
	border(area.height-1, "╰", "─", "╯")
	c.write(area.row(0).inset(2, 0, 2, 0), line{{title, t.heading}})
	c.writeEnds(area.row(area.height-1).inset(2, 0, 2, 0), nil, line{{footer, t.faint}})
	return inside
}

func (c *canvas) flush(screen tcell.Screen, t theme) {
	for i, ch := range c.next {
		if ch != c.shown[i] {
			c.shown[i] = ch
			screen.Put(i%c.width, i/c.width, string(t.displayable(ch.symbol)), ch.style)
		}
	}
	if c.caret.empty() {
		screen.HideCursor()
	} else {
		screen.ShowCursor(c.caret.x, c.caret.y)
	}
	screen.Show()
}
