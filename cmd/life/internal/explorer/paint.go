package explorer

import (
	"image/color"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// captureWait is how long a frame waits for its pixels before making do with the last ones.
const captureWait = 25 * time.Millisecond

// A captureSpec is everything that decides which pixels are on the screen.
type captureSpec struct {
	subject workbench.Subject
	pose    control.Pose
	area    rect
	stamp   *hashlife.Pattern // floats above the pattern, or nil
	stampAt hashlife.Point
}

// corner returns the first cell in sight.
func (s captureSpec) corner() hashlife.Point {
	return control.Camera{Pose: s.pose, Stage: stageOf(s.area)}.CellAt(0, 0)
}

// A capture is a captureSpec with its pixels.
type capture struct {
	captureSpec
	style        picture.Style
	cells, ghost *picture.Frame
	lesson       *picture.Lesson // or nil
}

// take costs the pixels, and the nodes in sight that no earlier capture has seen.
func (s captureSpec) take(t theme, from *workbench.Capturer) *capture {
	// Braille has the most pixels, but half blocks can shade each of theirs, or mark its species.
	style, scale := picture.Blocks, max(-s.pose.Zoom, 0)
	if t.unicode && s.pose.Zoom == zoomBraille && (t.coloured || s.subject.Pattern.Rule().States() == 2) && !s.subject.Trails {
		style, scale = picture.Braille, scale-1
	}
	width, height := tileSize(s.pose.Zoom)
	window := hashlife.Window{Corner: s.corner(), Scale: hashlife.Level(scale), Width: s.area.width/width + 1, Height: s.area.height/height + 1}
	if s.pose.Zoom < zoomSquares {
		across, down := style.Pixels()
		window.Width, window.Height = across*s.area.width, down*s.area.height
	}
	result := &capture{captureSpec: s, style: style}
	result.cells, result.lesson = from.Capture(s.subject, window)
	if s.stamp != nil {
		result.ghost = picture.Capture(s.stamp.Shift(s.stampAt), window)
	}
	return result
}

// A capturer makes captures away from the loop, one at a time.
type capturer struct {
	cells workbench.Capturer
	last  *capture
	late  bool // a capture has outlasted its frame
}

// latest returns the pixels of a captureSpec or, if they are slow to come, the latest
// there are, which may be nil. The screen is drawn again when they arrive.
func (s *capturer) latest(a *app, wanted captureSpec) *capture {
	if s.late || s.last != nil && s.last.captureSpec == wanted {
		return s.last
	}
	onTime, missed, t := make(chan *capture), make(chan struct{}), a.theme
	a.bench.Spawn(func() func() {
		result := wanted.take(t, &s.cells)
		select {
		case onTime <- result:
			return nil
		case <-missed:
			return func() { s.last, s.late = result, false }
		}
	})
	select {
	case s.last = <-onTime:
	case <-time.After(captureWait):
		s.late = true
		close(missed)
	}
	return s.last
}

// A brush turns the pixels of a capture into characters.
type brush struct {
	theme   theme
	palette picture.Palette
	grid    bool
	dots    bool
	guides  bool // mark each dead cell, to aim at
	ghost   bool // draw only live cells, as a stamp that is not yet placed
}

func (a *app) brush(r rule.Rule) brush {
	palette := a.ctl.PaletteFor(r)
	return brush{theme: a.theme.on(palette.Background), palette: palette, grid: a.ctl.Grid, dots: a.ctl.Dots}
}

// paint draws a capture, if there is one, on the blank area it was captured for.
func (b *brush) paint(c *canvas, s *capture) {
	if s == nil {
		return
	}
	c.fill(s.area, b.theme.text)
	b.layer(c, s, s.cells)
	if s.lesson != nil {
		b.teach(c, s)
	}
	if s.ghost != nil {
		white := color.RGBA{R: 255, G: 255, B: 255, A: 255}
		faint := *b
		faint.ghost, faint.palette.First, faint.palette.Second = true, white, white
		faint.layer(c, s, s.ghost)
	}
}

func (b *brush) layer(c *canvas, s *capture, pixels *picture.Frame) {
	zoom, r := s.pose.Zoom, s.subject.Pattern.Rule()
	grid, large := s.grid(), zoom >= zoomSquares
	width, height := tileSize(zoom)
	for y := range s.area.height {
		for x := range s.area.width {
			var glyph picture.Glyph
			if large {
				glyph.Fore = pixels.At(x/width, y/height)
			} else {
				glyph = pixels.Glyph(s.style, x, y)
			}
			column, row, blank := s.area.x+x, s.area.y+y, glyph.Fore.Ink == picture.Blank
			switch {
			case b.ghost && !glyph.Fore.Live():
			case blank && b.grid:
				c.set(column, row, grid.lines(&b.theme, x, y))
			case blank && b.guides && x%width == width/2-1 && y%height == height/2:
				c.set(column, row, character{'·', b.theme.gridLine})
			case blank:
			case large && !b.theme.coloured && !b.ghost && glyph.Fore.Live() && (r.HasStates() || r.HasFile()):
				c.set(column, row, character{pixels.Glyph(picture.ASCII, x/width, y/height).Plain, b.theme.text})
			case large:
				c.set(column, row, b.partOfCell(glyph.Fore, zoom, x%width, y%height))
			case !b.theme.coloured && s.style == picture.Blocks && speciesMark(pixels, x, y) != 0:
				c.set(column, row, character{speciesMark(pixels, x, y), b.theme.text})
			default:
				c.set(column, row, b.smallCells(glyph, zoom))
			}
		}
	}
}

// speciesMark stands in for colour. It returns the character for two half
// blocks of which either is of the second species, or else 0.
func speciesMark(pixels *picture.Frame, x, y int) rune {
	switch upper, lower := pixels.At(x, 2*y).Ink, pixels.At(x, 2*y+1).Ink; {
	case upper != picture.Second && lower != picture.Second:
		return 0
	case upper == lower:
		return 'X'
	case upper == picture.First || lower == picture.First:
		return '&'
	case upper == picture.Second:
		return '^'
	}
	return 'x'
}

// smallCells returns a character that shows several cells.
func (b *brush) smallCells(g picture.Glyph, zoom Zoom) character {
	ch := character{g.Rune, b.theme.pixels(b.palette, g.Fore, g.Back)}
	if !b.theme.shaded || !b.theme.unicode {
		ch = character{g.Plain, b.theme.pixels(b.palette, g.Fore, picture.Pixel{})}
	}
	if b.dots && zoom == zoomHalfBlocks && g.Fore.Live() {
		ch = character{b.pairOfDots(g.Plain), b.theme.pixels(b.palette, g.Fore, picture.Pixel{})}
	}
	return ch
}

// pairOfDots returns the dots for the one or two cells of a half block.
func (b *brush) pairOfDots(block rune) rune {
	i := slices.Index([]rune("▀▄"), block) + 1
	if !b.theme.unicode {
		return rune(":'."[i])
	}
	return []rune("⣿⠛⣤")[i]
}

// partOfCell returns one of the characters of a large cell.
func (b *brush) partOfCell(p picture.Pixel, zoom Zoom, x, y int) character {
	ch := character{'█', b.theme.pixels(b.palette, p, picture.Pixel{})}
	switch {
	case p.Ink == picture.Outside:
		return character{' ', b.theme.pixels(b.palette, p, p)}
	case p.Ink == picture.Edge:
		ch.symbol = '░'
	case b.ghost:
		ch.symbol = '▓'
	case p.Ink == picture.Second && !b.theme.coloured:
		ch.symbol = '▒'
	case b.dots:
		ch.symbol = []rune(dot(zoom, y))[x]
	case b.grid && x == 1<<int(zoom)-1:
		ch.symbol = '▉'
	}
	return ch
}

// dot returns a row of a round cell.
func dot(zoom Zoom, row int) string {
	switch zoom {
	case zoomSquares:
		return "● "
	case zoomLarge:
		return [...]string{"⢠⣶⣶⡄", "⠘⠿⠿⠃"}[row]
	}
	return [...]string{"  ▄▄▄▄  ", " ██████ ", " ██████ ", "  ▀▀▀▀  "}[row]
}

// A grid has a line after each large cell, or after every few characters of small ones.
type grid struct{ width, height, offsetX, offsetY int }

func (s captureSpec) grid() grid {
	if s.pose.Zoom >= zoomSquares {
		width, height := tileSize(s.pose.Zoom)
		return grid{width: width, height: height}
	}
	const width, height = 8, 4
	offset := func(pixels *big.Int) int { return int(pixels.Mod(pixels, big.NewInt(width)).Int64()) }
	first := control.Shifted(s.corner(), int(s.pose.Zoom))
	return grid{width, height, offset(first.X), offset(first.Y) / 2}
}

// lines returns the grid's character at a place where nothing lives.
func (g grid) lines(t *theme, x, y int) character {
	ch := character{' ', t.gridLine}
	if (x+g.offsetX+1)%g.width == 0 {
		ch.symbol = '▕'
	}
	if (y+g.offsetY+1)%g.height == 0 {
		ch.style = ch.style.Underline(true)
		if !t.unicode && ch.symbol == ' ' {
			ch = character{'_', t.gridLine}
		}
	}
	return ch
}

func (a *app) drawCursor(c *canvas) {
	e, v, stage, t := a.editor, a.ctl.Camera(), a.stage(), a.theme
	if e.Anchor != nil {
		c.each(stage.characters(v.Place(e.Selection())).intersect(stage), func(ch *character) {
			ch.style = t.marked(ch.style)
			if ch.symbol == '█' {
				ch.symbol = '▓' // lets the mark show through
			}
		})
	}
	place := stage.characters(v.Place(e.CursorBox()))
	if v.Zoom < zoomSquares {
		c.caret = place.intersect(stage)
		return
	}
	style := t.accent
	if a.bench.World.Now.At(e.Cursor) != hashlife.Dead {
		style = style.Reverse(true)
	}
	for x, bracket := range map[int]rune{place.x: '[', place.x + place.width - 1: ']'} {
		c.each(rect{x, place.y, 1, place.height}.intersect(stage), func(ch *character) { *ch = character{bracket, style} })
	}
}

// teach writes in each large cell its number of neighbours, and then + if it is about to be born or x to die.
func (b *brush) teach(c *canvas, s *capture) {
	width, height := tileSize(s.pose.Zoom)
	for y := range s.area.height / height {
		for x := range s.area.width / width {
			mark, cell := s.lesson.At(x, y), s.cells.At(x, y)
			if mark == (picture.Mark{}) && !cell.Live() {
				continue
			}
			style := b.theme.taught(b.palette, cell, mark.Change)
			place := rect{s.area.x + x*width, s.area.y + y*height, width, height}
			text := []byte{' ', " +x"[mark.Change]}
			if s.lesson.Counted {
				text[0] = '0' + mark.Neighbours
			}
			c.fill(place, style)
			c.write(place.centred(len(text), 1), line{{string(text), style}})
		}
	}
}
