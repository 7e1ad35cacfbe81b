package picture

import (
	"bufio"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

const (
	gifHeaderSize = 13
	gifTrailer    = ';'
	repeatForEver = "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
)

// A gifWriter writes an animation as its frames come, and keeps none. Package gif takes only a whole
// file, so each frame is encoded as one, with a colour table of its own, and loses its header and trailer.
type gifWriter struct {
	out     *bufio.Writer // remembers a failed write
	delay   int           // in delayUnits
	begun   bool          // the first header has been written
	written int           // of the frame's own file
	last    byte          // of those, held back since it may be the trailer
}

func newGIFWriter(w io.Writer, delay time.Duration) *gifWriter {
	return &gifWriter{out: bufio.NewWriterSize(w, 32<<10), delay: int(delay.Round(delayUnit) / delayUnit)}
}

// add appends a frame, whose background is its first colour.
func (g *gifWriter) add(img *image.Paletted) error {
	still := gif.GIF{Image: []*image.Paletted{img}, Delay: []int{g.delay}}
	img.Palette = slices.Clone(img.Palette)
	for i, entry := range img.Palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		if c.A > 0 { // a GIF has nothing between opaque and clear
			c.A = 0xff
		} else if i == 0 { // or each frame would show the last one through it
			still.Disposal = []byte{gif.DisposalBackground}
		}
		img.Palette[i] = c
	}
	g.written = 0
	return gif.EncodeAll(g, &still)
}

// Write takes the next part of a frame's own file.
func (g *gifWriter) Write(part []byte) (n int, err error) {
	for _, b := range part {
		switch {
		case g.written > gifHeaderSize:
			err = g.out.WriteByte(g.last)
		case g.begun:
		case g.written < gifHeaderSize:
			err = g.out.WriteByte(b)
		default:
			_, err = g.out.WriteString(repeatForEver)
			g.begun = true
		}
		g.written, g.last = g.written+1, b
	}
	return len(part), err
}

func (g *gifWriter) close() error {
	g.out.WriteByte(gifTrailer)
	return g.out.Flush()
}
