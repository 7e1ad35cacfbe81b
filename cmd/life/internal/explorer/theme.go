package explorer

import (
	"image/color"
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/formats/picture"
)

// A theme is how things look on a given terminal. With 256 colours it paints its
// own background, so that shades of density mean the same everywhere; with fewer
// it keeps the terminal's and relies on attributes.
type theme struct {
	unicode  bool
	coloured bool
	shaded   bool

	text, faint, accent, heading, border, chosen tcell.Style // on the background
	gridLine                                     tcell.Style
	bar, barLabel, barValue, barAccent           tcell.Style // on a panel
	good, caution, bad, editing                  tcell.Style // badges and notices
}

func newTheme(colours int, unicode bool) theme {
	if colours < 256 {
		plain := tcell.StyleDefault
		bold, bar := plain.Bold(true), plain.Reverse(true)
		return theme{
			unicode: unicode, coloured: colours >= 8,
			text: plain, faint: plain, accent: bold, heading: bold.Underline(true), border: plain, chosen: bar,
			gridLine: plain.Dim(true),
			bar:      bar, barLabel: bar, barValue: bar.Bold(true), barAccent: bar.Bold(true),
			good: bold, caution: bold, bad: bold, editing: bold,
		}
	}
	const (
		white, grey, slate, panel, black = 0xeeeeee, 0x9e9e9e, 0x444444, 0x262626, 0x121212
		green, amber, red, blue          = 0x87d787, 0xffd75f, 0xff8787, 0x87d7ff
	)
	style := func(fore, back int32) tcell.Style {
		return tcell.StyleDefault.Foreground(tcell.NewHexColor(fore)).Background(tcell.NewHexColor(back))
	}
	back := terminalColour(picture.DefaultPalette().Background).Hex()
	return theme{
		unicode: unicode, coloured: true, shaded: true,
		text: style(white, back), faint: style(grey, back), accent: style(blue, back).Bold(true),
		heading: style(green, back).Bold(true), border: style(slate, back), chosen: style(white, slate).Bold(true),
		gridLine: style(slate, back),
		bar:      style(white, panel), barLabel: style(grey, panel), barValue: style(white, panel).Bold(true), barAccent: style(amber, panel),
		good: style(black, green).Bold(true), caution: style(black, amber).Bold(true),
		bad: style(black, red).Bold(true), editing: style(black, blue).Bold(true),
	}
}

// on returns the theme for a stage with a rule's own background.
func (t theme) on(background color.RGBA) theme {
	for _, style := range []*tcell.Style{&t.text, &t.faint, &t.heading, &t.gridLine} {
		if t.shaded {
			*style = style.Background(terminalColour(background))
		}
	}
	return t
}

func terminalColour(c color.RGBA) tcell.Color {
	return tcell.NewRGBColor(int32(c.R), int32(c.G), int32(c.B))
}

// pixels returns the style of a glyph that shows one pixel in front of another.
func (t *theme) pixels(palette picture.Palette, fore, back picture.Pixel) tcell.Style {
	switch {
	case t.shaded:
		return t.text.Foreground(terminalColour(palette.Color(fore))).Background(terminalColour(palette.Color(back)))
	case !fore.Live():
		return t.gridLine
	case t.coloured:
		fore.Shade = 255
		return t.text.Foreground(basicColour(palette.Color(fore)))
	}
	return t.text
}

// basicColour returns the one of the eight colours that has the hue of c. The
// nearest would often be white or black, whatever the hue.
func basicColour(c color.RGBA) tcell.Color {
	middle := (int(max(c.R, c.G, c.B)) + int(min(c.R, c.G, c.B))) / 2
	index := 0
	for bit, channel := range []uint8{c.R, c.G, c.B} {
		if int(channel) >= middle {
			index |= 1 << bit
		}
	}
	return tcell.PaletteColor(index)
}

// marked returns a style with the look of a selection.
func (t *theme) marked(s tcell.Style) tcell.Style {
	if t.shaded {
		return s.Background(tcell.NewHexColor(0x005f87))
	}
	return s.Reverse(true)
}

// displayable returns r, or a stand-in if the terminal has no Unicode.
func (t *theme) displayable(r rune) rune {
	const (
		symbols  = "█▉▓▒░▀▄⢠⡄⠘⠃●⣶⠿·…─│▕╭╮╰╯┤└┬"
		standIns = `##%+:"o    OOO..-||+++++++`
	)
	if t.unicode || r <= '~' {
		return r
	}
	if i := slices.Index([]rune(symbols), r); i >= 0 {
		return rune(standIns[i])
	}
	return '?'
}

// taught returns the style of a cell in a lesson. Live cells are filled, also without colour.
func (t *theme) taught(palette picture.Palette, cell picture.Pixel, change picture.Change) tcell.Style {
	switch {
	case change == picture.Born:
		return t.heading.Underline(false)
	case !cell.Live():
		return t.faint
	case change == picture.Dies && t.shaded:
		return t.bad
	}
	return t.pixels(palette, cell, picture.Pixel{}).Reverse(true)
}
