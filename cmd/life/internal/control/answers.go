package control

import (
	"errors"
	"fmt"
	"image/color"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife/rule"
)

// parsed returns a function that makes an answer a value and uses it, unless it is wrong.
func parsed[T any](parse func(string) (T, error), use func(T)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			use(value)
		}
		return err
	}
}

// parseSize reads the size of a board or a soup. One number is the side of a square.
func parseSize(text string) (units.Size, error) {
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

// parseTypedRate is workbench.ParseRate, but takes a number above 1 for a percentage.
func parseTypedRate(text string) (float64, error) {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > 1 {
		text += "%"
	}
	return workbench.ParseRate(text)
}

// parseColour reads R, G, B.
func parseColour(text string) (color.RGBA, error) {
	c, channels := color.RGBA{A: 255}, strings.Fields(strings.ReplaceAll(text, ",", " "))
	if _, err := fmt.Sscanf(strings.Join(channels, ","), "%d,%d,%d\n", &c.R, &c.G, &c.B); err != nil {
		return c, fmt.Errorf("%q is not a colour: give R, G, B from 0 to 255, such as 255, 160, 0", text)
	}
	return c, nil
}

// Parse reads a scale of the screen's units to cells, such as 4, 2:1 or 1:2^20, and
// returns the highest power of two, up to the nearest, that shows at least as much.
func (z Zooms) Parse(text string) (Zoom, error) {
	left, right, isRatio := strings.Cut(text, ":")
	if !isRatio {
		right = "1"
	}
	screen, screenErr := units.ParseCount(left)
	cells, cellsErr := units.ParseCount(right)
	if screenErr != nil || cellsErr != nil || screen.Sign() == 0 || cells.Sign() == 0 {
		return 0, fmt.Errorf("%q is not a scale: give %s to cells, such as 4, 1:1 or 1:1024", text, z.Unit)
	}
	if screen.Cmp(cells) >= 0 {
		return min(Zoom(new(big.Int).Quo(screen, cells).BitLen()-1), z.Nearest), nil
	}
	return Zoom(-cells.Quo(cells.Sub(cells, big.NewInt(1)), screen).BitLen()), nil
}

// FindEntry looks in the catalog only: no name from the page ever reaches the file system.
func FindEntry(name string) (catalog.Entry, error) {
	entry, ok := catalog.Lookup(name)
	if !ok {
		return entry, fmt.Errorf("the catalog has no %q", name)
	}
	return entry, nil
}

// FindClassroom reads a place, from 1, in [workbench.Classrooms].
func FindClassroom(text string) (workbench.Classroom, error) {
	return nth(workbench.Classrooms(), text)
}

func findClassic(text string) (catalog.Entry, error) { return nth(workbench.Classics(), text) }

func nth[T any](list []T, text string) (item T, err error) {
	if n, _ := strconv.Atoi(text); n >= 1 && n <= len(list) {
		return list[n-1], nil
	}
	return item, errors.New("there is no such choice")
}
