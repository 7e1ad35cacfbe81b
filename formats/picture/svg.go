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
	"strings"

	"github.com/life/life/formats"
)

func writeSVG(w io.Writer, s drawing, p Palette, title string) error {
	out := bufio.NewWriter(w)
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
	for _, l := range s.backdrop(p) {
		if len(l.rectangles) > 0 {
			writePath(out, svgFill(l.color), slices.Values(l.rectangles))
		}
	}
	if s.hexagons() && s.grid {
		s.writeHexGrid(out, p.gridLine())
	}
	for _, shade := range s.shades() {
		switch {
		case s.cell < MinDetailCell:
			writePath(out, svgFill(p.Color(shade)), s.rectanglesOf(shade))
		case s.hexagons() && !s.dots:
			s.writeHexagons(out, p.Color(shade), shade)
		default:
			writeShapes(out, p.Color(shade), s.rectanglesOf(shade), s.dots)
		}
	}
	for l := range s.labels(p) {
		l.writeSVG(out)
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

// shades returns the kinds of live pixel, in the order in which they first appear.
func (s drawing) shades() (shades []Pixel) {
	seen, last := map[Pixel]bool{}, Pixel{}
	for _, pixel := range s.marks() {
		pixel = pixel.stepped()
		if pixel != last && !seen[pixel] {
			seen[pixel], shades = true, append(shades, pixel)
		}
		last = pixel
	}
	return shades
}

// rectanglesOf yields the live cells of one shade. Cells too small to be told apart
// are joined along their row, which keeps the file small.
func (s drawing) rectanglesOf(shade Pixel) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		var last image.Rectangle
		side := s.markSide()
		for at, pixel := range s.marks() {
			switch {
			case pixel.stepped() != shade:
			case s.cell < MinDetailCell && !last.Empty() && last.Max == image.Pt(at.X, at.Y+side):
				last.Max.X += side
			case last.Empty() || yield(last):
				last = image.Rect(at.X, at.Y, at.X+side, at.Y+side)
			default:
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
		fmt.Fprintf(out, "M%d %dh%dv%dh-%[3]dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	out.WriteString("\"/>\n")
}

// writeShapes writes an element for each cell, which a drawing program can pick up.
func writeShapes(out *bufio.Writer, fill color.RGBA, rectangles iter.Seq[image.Rectangle], dots bool) {
	fmt.Fprintf(out, "<g %s>\n", svgFill(fill))
	for r := range rectangles {
		if radius := float64(r.Dx()) / 2; dots {
			fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="%g"/>`+"\n", float64(r.Min.X)+radius, float64(r.Min.Y)+radius, radius)
		} else {
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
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
