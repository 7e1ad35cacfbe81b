package picture

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"

	"github.com/life/life/formats"
)

func writeSVG(w io.Writer, s scene, p Palette, title string) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`, s.size.X, s.size.Y)
	if !s.dots {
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
		writePath(out, l)
	}
	for _, l := range s.cellLayers(p) {
		if s.cell < MinDetailCell {
			writePath(out, l)
		} else {
			writeShapes(out, l, s.dots)
		}
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

// cellLayers groups the live cells by colour. Cells too small to be told apart
// are joined along their row, which keeps the file small.
func (s scene) cellLayers(p Palette) []layer {
	var layers []layer
	layerOf := map[Pixel]int{}
	side := s.markSide()
	for at, pixel := range s.marks() {
		pixel = pixel.stepped()
		i, ok := layerOf[pixel]
		if !ok {
			i, layerOf[pixel] = len(layers), len(layers)
			layers = append(layers, layer{color: p.Color(pixel)})
		}
		all := layers[i].rectangles
		if last := len(all) - 1; s.cell < MinDetailCell && last >= 0 && all[last].Max == image.Pt(at.X, at.Y+side) {
			all[last].Max.X += side
		} else {
			layers[i].rectangles = append(all, image.Rect(at.X, at.Y, at.X+side, at.Y+side))
		}
	}
	return layers
}

// writePath writes a layer as one element.
func writePath(out *bufio.Writer, l layer) {
	if len(l.rectangles) == 0 {
		return
	}
	fmt.Fprintf(out, `<path %s d="`, svgFill(l.color))
	for i, r := range l.rectangles {
		if i%8 == 7 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(out, "M%d %dh%dv%dh-%[3]dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	}
	out.WriteString("\"/>\n")
}

// writeShapes writes an element for each cell, which a drawing program can pick up.
func writeShapes(out *bufio.Writer, l layer, dots bool) {
	fmt.Fprintf(out, "<g %s>\n", svgFill(l.color))
	for _, r := range l.rectangles {
		if radius := float64(r.Dx()) / 2; dots {
			fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="%g"/>`+"\n", float64(r.Min.X)+radius, float64(r.Min.Y)+radius, radius)
		} else {
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
		}
	}
	out.WriteString("</g>\n")
}

func svgFill(premultiplied color.RGBA) string {
	c := color.NRGBAModel.Convert(premultiplied).(color.NRGBA)
	switch c.A {
	case 0:
		return `fill="none"`
	case 0xff:
		return fmt.Sprintf(`fill="#%02x%02x%02x"`, c.R, c.G, c.B)
	}
	return fmt.Sprintf(`fill="#%02x%02x%02x" fill-opacity="%.2f"`, c.R, c.G, c.B, float64(c.A)/0xff)
}
