package chart

import (
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// density is the pixels to a unit of the page: enough for a slide or a fine screen.
const density = 2

// WritePNG draws c as a PNG.
func (c Chart) WritePNG(w io.Writer) error {
	f := c.figure()
	img := image.NewRGBA(image.Rect(0, 0, density*pageWidth, density*pageHeight))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	mask := image.NewAlpha(img.Rect)
	for _, s := range f.strokes {
		clear(mask.Pix)
		paintStroke(img, mask, s)
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	for _, word := range f.words {
		if err := paintWord(img, typeface, word); err != nil {
			return err
		}
	}
	return png.Encode(w, img)
}

// paintStroke inks each pixel by its distance from the nearest segment, which
// gives smooth edges and round joins.
func paintStroke(img *image.RGBA, mask *image.Alpha, s stroke) {
	reach := density*s.width/2 + 0.5
	var inked image.Rectangle
	for i := 1; i < len(s.points); i++ {
		a, b := inPixels(s.points[i-1]), inPixels(s.points[i])
		area := image.Rect(int(a.x), int(a.y), int(b.x), int(b.y)).Inset(-int(reach) - 2).Intersect(img.Rect)
		inked = inked.Union(area)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				cover := reach - distance(point{float64(x) + 0.5, float64(y) + 0.5}, a, b)
				alpha := &mask.Pix[mask.PixOffset(x, y)]
				*alpha = max(*alpha, uint8(0xff*min(1, max(0, cover))))
			}
		}
	}
	draw.DrawMask(img, inked, image.NewUniform(s.color), image.Point{}, mask, inked.Min, draw.Over)
}

// distance returns how far p is from the segment between a and b.
func distance(p, a, b point) float64 {
	dx, dy := b.x-a.x, b.y-a.y
	along := 0.0
	if dx != 0 || dy != 0 {
		along = min(1, max(0, ((p.x-a.x)*dx+(p.y-a.y)*dy)/(dx*dx+dy*dy)))
	}
	return math.Hypot(p.x-a.x-along*dx, p.y-a.y-along*dy)
}

func paintWord(img *image.RGBA, typeface *opentype.Font, w word) error {
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: w.size, DPI: 72 * density})
	if err != nil {
		return err
	}
	at := inPixels(w.at)
	pen := font.Drawer{Dst: img, Src: image.NewUniform(inkColor()), Face: face, Dot: fixed.P(int(at.x), int(at.y))}
	pen.Dot.X -= pen.MeasureString(w.text) * fixed.Int26_6(w.anchor) / 2
	pen.DrawString(w.text)
	return nil
}

func inPixels(p point) point { return point{density * p.x, density * p.y} }
