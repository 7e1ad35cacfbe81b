package workbench

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
)

// Classics returns the nine entries that a newcomer is offered first.
func Classics() (entries []catalog.Entry) {
	for _, name := range []string{"blinker", "plus", "glider", "pulsar", "lwss", "gosper-glider-gun", "r-pentomino", "puffer-2", "max"} {
		entry, _ := catalog.Lookup(name)
		entries = append(entries, entry)
	}
	return entries
}

// Credit says who found an entry and when, as far as that is known.
func Credit(entry catalog.Entry) string {
	if entry.Year == 0 {
		return entry.Discoverer
	}
	return strings.TrimPrefix(entry.Discoverer+", "+strconv.Itoa(entry.Year), ", ")
}

// Margin is the margin, in cells, that leaves an entry room to do what it does.
func Margin(entry catalog.Entry) int {
	switch entry.Kind {
	case catalog.StillLife, catalog.Oscillator:
		return 2
	case catalog.Spaceship, catalog.Other:
		return 7
	case catalog.Gun:
		return 12
	}
	return 24
}

// Nature says what kind of thing an entry is.
func Nature(entry catalog.Entry) string {
	kind := entry.Kind.String()
	if entry.Period > 1 {
		kind += fmt.Sprintf(", period %d", entry.Period)
	}
	if !isLife(entry.Rule) {
		kind += ", in " + entry.Rule.String()
	}
	return kind
}
