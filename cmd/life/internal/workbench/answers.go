package workbench

import (
	"fmt"
	"image/color"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife/rule"
)

// This file reads what the user types, the same in every view.

// Parsed returns a function that makes an answer a value and uses it, unless it is wrong.
func Parsed[T any](parse func(string) (T, error), use func(T)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			use(value)
		}
		return err
	}
}

// ParseSize reads the size of a board or a soup. One number is the side of a square.
func ParseSize(text string) (units.Size, error) {
	sides := text
	if !strings.ContainsAny(text, "xX") {
		sides += "x" + text
	}
	s, err := units.ParseSize(sides)
	if err != nil || max(s.Width, s.Height) > rule.MaxGridSize {
		return units.Size{}, fmt.Errorf("%q is not a size: give a width and a height, such as 100x50", text)
	}
	return s, nil
}

// ParseRate reads a share of cells above 0 and up to 1, written 0.35 or 35%.
func ParseRate(text string) (float64, error) {
	rate, err := units.ParseShare(text)
	if err != nil || rate == 0 {
		return 0, fmt.Errorf("%q is not a share of the cells: give one above 0 and up to 1, such as 0.35 or 35%%", text)
	}
	return rate, nil
}

// ParseTypedRate is ParseRate, but takes a number above 1 for a percentage.
func ParseTypedRate(text string) (float64, error) {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > 1 {
		text += "%"
	}
	return ParseRate(text)
}

// ParseColour reads R, G, B.
func ParseColour(text string) (color.RGBA, error) {
	malformed := fmt.Errorf("%q is not a colour: give R, G, B from 0 to 255, such as 255, 160, 0", text)
	fields := strings.Fields(strings.ReplaceAll(text, ",", " "))
	var channels [3]uint8
	if len(fields) != len(channels) {
		return color.RGBA{}, malformed
	}
	for i, field := range fields {
		value, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return color.RGBA{}, malformed
		}
		channels[i] = uint8(value)
	}
	return color.RGBA{R: channels[0], G: channels[1], B: channels[2], A: 255}, nil
}

// ParseScale reads a scale of some unit of the screen to cells, such as 4, 2:1
// or 1:2^20, and returns the highest power of two that shows at least as much.
func ParseScale(text, unit string) (exponent int, err error) {
	left, right, isRatio := strings.Cut(text, ":")
	if !isRatio {
		right = "1"
	}
	screen, screenErr := units.ParseCount(left)
	cells, cellsErr := units.ParseCount(right)
	if screenErr != nil || cellsErr != nil || screen.Sign() == 0 || cells.Sign() == 0 {
		return 0, fmt.Errorf("%q is not a scale: give %s to cells, such as 4, 1:1 or 1:1024", text, unit)
	}
	if screen.Cmp(cells) >= 0 {
		return new(big.Int).Quo(screen, cells).BitLen() - 1, nil
	}
	return -cells.Quo(cells.Sub(cells, one()), screen).BitLen(), nil
}
