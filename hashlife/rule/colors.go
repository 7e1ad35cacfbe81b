package rule

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode"
)

var (
	background = rgb(0x303030)
	firstColor = rgb(0xff0000)
	lastColor  = rgb(0xffff00)

	historyColors = [historyStates]uint32{1: 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060}
	superColors   = [superStates]uint32{
		1: 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff,
		0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
	}
	markNames = [historyStates]string{"empty", "live", "once live", "marked live", "marked dead", "live from the start", "wall"}
)

func rgb(c uint32) color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

// Color returns the colour in which Golly draws a state, or the one that the rule's
// file gives it. A state that r lacks has that of the background, state 0.
func (r Rule) Color(state uint8) color.RGBA {
	switch {
	case int(state) >= r.States():
		return r.Color(0)
	case r.family == FromFile:
		return r.definition.colors[state]
	case state == 0:
		return background
	case r.family == History:
		return rgb(historyColors[state])
	case r.family == Super:
		return rgb(superColors[state])
	case r.Plain():
		return rgb(0xffffff)
	}
	return gradient(firstColor, lastColor, int(state), r.States())
}

// StateName returns a few printable words for a state, or "" if it has none.
func (r Rule) StateName(state uint8) string {
	switch {
	case r.family == FromFile && int(state) < r.States():
		return r.definition.names[state]
	case r.Marked() && state < historyStates:
		return markNames[state]
	}
	return ""
}

// gradient runs from state 1 to the last.
func gradient(first, last color.RGBA, state, states int) color.RGBA {
	steps, done := max(states-2, 1), state-1
	mix := func(a, b uint8) uint8 { return uint8((2*(int(a)*(steps-done)+int(b)*done) + steps) / (2 * steps)) }
	return color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 0xff}
}

// readColors reads a @COLORS section. As in Golly, whatever is not a colour of a state is a remark.
func readColors(s section, states int) []color.RGBA {
	colors := make([]color.RGBA, states)
	shade := func(first, last color.RGBA) {
		for state := 1; state < states; state++ {
			colors[state] = gradient(first, last, state, states)
		}
	}
	colors[0] = background
	shade(firstColor, lastColor)
	for _, line := range s.lines {
		var n [6]uint8
		count, _ := fmt.Sscanf(line, "%d %d %d %d %d %d", &n[0], &n[1], &n[2], &n[3], &n[4], &n[5])
		if count == 6 {
			shade(color.RGBA{R: n[0], G: n[1], B: n[2]}, color.RGBA{R: n[3], G: n[4], B: n[5]})
		} else if count >= 4 && int(n[0]) < states {
			colors[n[0]] = color.RGBA{n[1], n[2], n[3], 0xff}
		}
	}
	return colors
}

// readNames reads a @NAMES section.
func readNames(s section, states int) []string {
	names := make([]string, states)
	for _, line := range s.lines {
		words := strings.FieldsFunc(line, func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) })
		if len(words) == 0 {
			continue
		}
		if state, err := strconv.Atoi(words[0]); err == nil && state >= 0 && state < states {
			names[state] = strings.ToValidUTF8(strings.Join(words[1:], " "), "?")
		}
	}
	return names
}
