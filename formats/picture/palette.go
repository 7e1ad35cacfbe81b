package picture

import (
	"image/color"

	"github.com/life/life/hashlife/rule"
)

// A Palette holds the colours of a picture. Background may be transparent.
type Palette struct {
	Background    color.RGBA
	First, Second color.RGBA // the live cells of each species, or states 1 and 2
}

// DefaultPalette returns amber and blue on near black, which stay distinct
// under the common kinds of colour blindness.
func DefaultPalette() Palette {
	return Palette{
		Background: color.RGBA{0x10, 0x15, 0x1f, 0xff},
		First:      color.RGBA{0xff, 0xd1, 0x66, 0xff},
		Second:     color.RGBA{0x4c, 0xc9, 0xf0, 0xff},
	}
}

// RulePalette returns the colours of a rule that has its own, as Generations, History and rule
// files do, and otherwise [DefaultPalette]. Those of states above 2 come with each [Pixel].
func RulePalette(r rule.Rule) Palette {
	p := DefaultPalette()
	if !hasColors(r) {
		return p
	}
	p.Background, p.First = r.Color(0), r.Color(1)
	if r.States() > 2 {
		p.Second = r.Color(2)
	}
	return p
}

func hasColors(r rule.Rule) bool { return r.HasStates() || r.HasFile() }

// Color returns the colour of a pixel, blended with the background.
func (p Palette) Color(pixel Pixel) color.RGBA {
	switch pixel.Ink {
	case First:
		return p.tint(mixed(p.First, p.Second, uint8(255*ageTint[min(pixel.Age, MaxAge)])), pixel.Shade)
	case Second:
		return p.tint(p.Second, pixel.Shade)
	case Other:
		return p.tint(pixel.Color, pixel.Shade)
	case Trail:
		return p.tint(color.RGBA{0xb0, 0x48, 0xb8, 0xff}, pixel.Shade) // a middle tone, unlike either species
	case Edge:
		return p.grey(200)
	case Outside:
		return p.grey(32)
	}
	return p.Background
}

func (p Palette) gridLine() color.RGBA { return p.grey(56) }

// grey tints the background with a middle tone, which shows on dark and light.
func (p Palette) grey(strength uint8) color.RGBA {
	return p.tint(color.RGBA{0x80, 0x88, 0x98, 0xff}, strength)
}

func (p Palette) tint(c color.RGBA, strength uint8) color.RGBA {
	return mixed(p.Background, c, strength)
}

func mixed(b, c color.RGBA, strength uint8) color.RGBA {
	mix := func(under, over uint8) uint8 {
		return uint8((int(under)*int(255-strength) + int(over)*int(strength) + 127) / 255)
	}
	return color.RGBA{mix(b.R, c.R), mix(b.G, c.G), mix(b.B, c.B), mix(b.A, c.A)}
}
