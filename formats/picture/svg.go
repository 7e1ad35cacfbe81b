package picture

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/formats"
)

func (s drawing) writeSVG(w io.Writer, title string) error {
	out, p := bufio.NewWriter(w), s.palette
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`, s.size.X, s.size.Y)
	if !s.dots && !s.hexagons() {
		out.WriteString(` shape-rendering="crispEdges"`)
	}
	out.WriteString(">\n")
	if title != "" {
		out.WriteString("<title>")
		xml.EscapeText(out, []byte(strings.ReplaceAll(formats.Printable(title), "\uFFFD", " ")))
		out.WriteString("</title>\n")
	}
	fmt.Fprintf(out, `<rect width="%d" height="%d" %s/>`+"\n", s.size.X, s.size.Y, svgFill(p.Background))
	for _, l := range s.backdrop() {
		if len(l.rectangles) > 0 {
			writePath(out, svgFill(l.color), slices.Values(l.rectangles))
		}
	}
	if s.hexagons() && s.grid {
		s.writeHexGrid(out, p.gridLine())
	}
	for _, shade := range s.shades() {
		if s.cell < MinDetailCell {
			writePath(out, svgFill(p.Color(shade)), s.runsOf(shade))
		} else {
			s.writeCells(out, shade)
		}
	}
	for l := range s.labels {
		l.writeSVG(out)
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

// shades returns the kinds of live pixel, in the order in which they first appear.
func (s drawing) shades() (shades []Pixel) {
	seen, last := map[Pixel]bool{}, Pixel{}
	for _, pixel := range s.cells.marked {
		pixel = pixel.stepped()
		if pixel != last && !seen[pixel] {
			seen[pixel], shades = true, append(shades, pixel)
		}
		last = pixel
	}
	return shades
}

// marksOf yields the index of each pixel of one shade. There is a pass for every shade,
// so it rules out most pixels by their dots alone, unless a Past or a lesson may recolour them.
func (s drawing) marksOf(shade Pixel) iter.Seq[int] {
	return func(yield func(int) bool) {
		recoloured, step := s.cells.recency != nil || s.cells.lesson != nil, shade.step()
		for i, d := range s.cells.dots {
			if !recoloured && d.shade|(step-1) != shade.Shade || !s.cells.isMarked(i) {
				continue
			}
			if s.cells.pixel(i).stepped() == shade && !yield(i) {
				return
			}
		}
	}
}

// runsOf yields the live cells of one shade, joined along their rows. That keeps the file small where they cannot be told apart.
func (s drawing) runsOf(shade Pixel) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		var last image.Rectangle
		for i := range s.marksOf(shade) {
			if next := s.square(i); !last.Empty() && last.Max == image.Pt(next.Min.X, next.Max.Y) {
				last.Max = next.Max
			} else if last.Empty() || yield(last) {
				last = next
			} else {
				return
			}
		}
		yield(last)
	}
}

// writePath writes rectangles as one element.
func writePath(out *bufio.Writer, attributes string, rectangles iter.Seq[image.Rectangle]) {
	fmt.Fprintf(out, `<path %s d="`, attributes)
	written := 0
	for r := range rectangles {
		written++
		if written%8 == 0 {
			out.WriteByte('\n')
		}
		text := out.AvailableBuffer() // there may be millions, for which package fmt is slow
		for i, n := range [...]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx()} {
			text = strconv.AppendInt(append(text, "M hvh"[i]), int64(n), 10)
		}
		out.Write(append(text, 'z'))
	}
	out.WriteString("\"/>\n")
}

// writeCells writes an element for each cell of a shade, which a drawing program can pick up.
func (s drawing) writeCells(out *bufio.Writer, shade Pixel) {
	fmt.Fprintf(out, "<g %s>\n", svgFill(s.palette.Color(shade)))
	side := float64(s.markSide())
	for i := range s.marksOf(shade) {
		switch at := s.corner(i); {
		case s.dots:
			fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="%g"/>`+"\n", float64(at.X)+side/2, float64(at.Y)+side/2, side/2)
		case s.hexagons():
			x, y := s.centre(float64(i%s.frame.X), float64(i/s.frame.X))
			fmt.Fprintf(out, `<polygon points="%s"/>`+"\n", hexagonPoints(x, y, side))
		default:
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d"/>`+"\n", at.X, at.Y, int(side))
		}
	}
	out.WriteString("</g>\n")
}

func svgFill(c color.RGBA) string { return svgPaint("fill", c) }

// svgPaint spells a colour as a fill or a stroke.
func svgPaint(attribute string, premultiplied color.RGBA) string {
	c := color.NRGBAModel.Convert(premultiplied).(color.NRGBA)
	switch c.A {
	case 0:
		return attribute + `="none"`
	case 0xff:
		return fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	}
	return fmt.Sprintf(`%s="#%02x%02x%02x" %[1]s-opacity="%.2[5]f"`, attribute, c.R, c.G, c.B, float64(c.A)/0xff)
}
