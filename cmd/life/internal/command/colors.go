package command

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife/rule"
)

// parseColor reads a CSS colour name, #rrggbb or #rgb. The # may be left out,
// since a shell takes it for the start of a comment.
func parseColor(text string) (color.RGBA, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	c, named := tcell.ColorNames[cmp.Or(map[string]string{"cyan": "aqua", "magenta": "fuchsia"}[name], name)]
	if digits := strings.TrimPrefix(name, "#"); !named && strings.Trim(digits, "0123456789abcdef") == "" {
		if len(digits) == 3 {
			digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		}
		c = tcell.GetColor("#" + digits)
	}
	if !c.Valid() {
		return color.RGBA{}, fmt.Errorf("%q is not a colour name such as orange, or #rrggbb", text)
	}
	r, g, b := c.RGB()
	return color.RGBA{uint8(r), uint8(g), uint8(b), 0xff}, nil
}

func parseBackground(text string) (color.RGBA, error) {
	if strings.EqualFold(text, "transparent") || strings.EqualFold(text, "none") {
		return color.RGBA{}, nil
	}
	return parseColor(text)
}

// parseSpeciesColors reads a colour for one species, or for each of two.
func parseSpeciesColors(text string) ([]color.RGBA, error) {
	var colors []color.RGBA
	for _, name := range strings.SplitN(text, ",", 2) {
		c, err := parseColor(name)
		if err != nil {
			return nil, err
		}
		colors = append(colors, c)
	}
	return colors, nil
}

// choosePalette completes the user's choice with the rule's own colours, or else with some that show against it.
func choosePalette(r rule.Rule, species []color.RGBA, background *color.RGBA) picture.Palette {
	const dark, light = 64, 128
	p := picture.RulePalette(r)
	onLight := len(species) > 0 && brightness(species[0]) < dark
	if background != nil {
		onLight = background.A == 0 || brightness(*background) >= light
	}
	if onLight && p == picture.DefaultPalette() {
		p = picture.Palette{
			Background: color.RGBA{0xff, 0xff, 0xff, 0xff},
			First:      color.RGBA{0xb8, 0x5c, 0x00, 0xff},
			Second:     color.RGBA{0x14, 0x73, 0xc8, 0xff},
		}
	}
	if background != nil {
		p.Background = *background
	}
	if len(species) > 0 {
		p.First = species[0]
	}
	if len(species) > 1 {
		p.Second = species[1]
	}
	return p
}

func brightness(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }
