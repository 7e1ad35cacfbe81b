package control

import (
	"errors"
	"fmt"
	"image/color"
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
