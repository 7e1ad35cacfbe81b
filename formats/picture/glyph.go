package picture

import "cmp"

// A Style is a way to draw pixels with characters.
type Style uint8

// The styles.
const (
	ASCII   Style = iota // one pixel to a character
	Blocks               // two, one above the other
	Braille              // eight, two across and four down
)

// String returns "ascii", "blocks" or "braille".
func (s Style) String() string {
	return cmp.Or(map[Style]string{Blocks: "blocks", Braille: "braille"}[s], "ascii")
}

// Pixels returns how many pixels one character holds.
func (s Style) Pixels() (across, down int) {
	switch s {
	case Blocks:
		return 1, 2
	case Braille:
		return 2, 4
	}
	return 1, 1
}

// A Glyph is one character of a picture. With colour, draw Rune in the colour
// of Fore on that of Back. Without, draw Plain, which shows as much of shade
// and species as its style can.
type Glyph struct {
	Rune       rune
	Fore, Back Pixel
	Plain      rune
}

// The ASCII marks for each species, from sparse to dense. The densest are the
// two that readers of .cells files take as live.
const (
	firstMarks  = "+=oO"
	secondMarks = "~xX*"
)

// Glyph returns the character at column, row when f is drawn in style s.
func (f *Frame) Glyph(s Style, column, row int) Glyph {
	switch s {
	case Blocks:
		return blockGlyph(f.At(column, 2*row), f.At(column, 2*row+1))
	case Braille:
		return f.brailleGlyph(2*column, 4*row)
	}
	p, mark := f.At(column, row), byte('.')
	switch hasLetters := p.Live() && len(f.colors) > 2; {
	case hasLetters && f.wholeCells: // RLE's, as far as one letter will do
		mark = ".ABCDEFGHIJKLMNOPQRSTUVWXYZ?"[min(f.dots[row*f.size.X+column].state, 27)]
	case p.Ink == Second && !hasLetters:
		mark = secondMarks[p.level(len(secondMarks))]
	case p.Live():
		mark = firstMarks[p.level(len(firstMarks))]
	case p.Ink == Edge:
		mark = '#'
	case p.Ink == Outside:
		mark = ' '
	}
	return singleColor(rune(mark), p)
}

func singleColor(r rune, p Pixel) Glyph { return Glyph{Rune: r, Fore: p, Plain: r} }

func blockGlyph(upper, lower Pixel) Glyph {
	switch {
	case upper.Ink < Edge && lower.Ink < Edge:
		return singleColor(' ', upper)
	case lower.Ink < Edge:
		return singleColor('▀', upper)
	case upper.Ink < Edge:
		return singleColor('▄', lower)
	}
	g := Glyph{Rune: '▀', Fore: upper, Back: lower, Plain: '█'}
	if upper == lower {
		g = singleColor('█', upper)
	}
	if upper.Live() && lower.Live() {
		shades := [...]rune{'░', '▒', '▓', '█'}
		g.Plain = shades[(upper.level(len(shades))+lower.level(len(shades)))/2]
	}
	return g
}

// brailleGlyph draws the eight pixels from left, top. A character has only one
// colour, which is that of its strongest pixel.
func (f *Frame) brailleGlyph(left, top int) Glyph {
	const noDots = '\u2800'
	dotAt := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	var dots rune
	var strongest Pixel
	for y, row := range dotAt {
		for x, dot := range row {
			p := f.At(left+x, top+y)
			if p.Ink >= Edge {
				dots |= dot
			}
			if p.Shade > strongest.Shade || !strongest.Live() && p.Ink > strongest.Ink {
				strongest = p
			}
		}
	}
	if dots == 0 {
		return singleColor(' ', strongest)
	}
	return singleColor(noDots|dots, strongest)
}
