package chart

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"strings"
)

// WriteSVG draws c as an SVG.
func (c Chart) WriteSVG(w io.Writer) error {
	f := c.figure()
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", pageWidth, pageHeight)
	fmt.Fprintf(out, "<title>%s</title>\n", escaped(c.Title))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="#ffffff"/>`+"\n", pageWidth, pageHeight)
	out.WriteString(`<g fill="none" stroke-linecap="round" stroke-linejoin="round">` + "\n")
	for _, s := range f.strokes {
		points := make([]string, len(s.points))
		for i, p := range s.points {
			points[i] = fmt.Sprintf("%.1f,%.1f", p.x, p.y)
		}
		fmt.Fprintf(out, `<polyline stroke="%s" stroke-width="%g" points="%s"/>`+"\n", hex(s.color), s.width, strings.Join(points, " "))
	}
	fmt.Fprintf(out, "</g>\n"+`<g font-family="Helvetica, Arial, sans-serif" fill="%s">`+"\n", hex(inkColor()))
	anchors := [...]string{atStart: "start", atMiddle: "middle", atEnd: "end"}
	for _, w := range f.words {
		fmt.Fprintf(out, `<text x="%g" y="%g" text-anchor="%s" font-size="%g">%s</text>`+"\n", w.at.x, w.at.y, anchors[w.anchor], w.size, escaped(w.text))
	}
	out.WriteString("</g>\n</svg>\n")
	return out.Flush()
}

func escaped(text string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(text))
	return b.String()
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
