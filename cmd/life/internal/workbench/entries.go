package workbench

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
)

// A Choice is an item of a menu.
type Choice struct {
	Key    string `json:"key"`  // that picks it from the start menu
	Text   string `json:"text"` // that names it to a verb
	Title  string `json:"title"`
	Detail string `json:"detail"`
	Credit string `json:"credit"`
	About  string `json:"about"`
}

// Classics returns the nine entries that a newcomer is offered first.
func Classics() (entries []catalog.Entry) {
	for _, name := range []string{"blinker", "plus", "glider", "pulsar", "lwss", "gosper-glider-gun", "r-pentomino", "puffer-2", "max"} {
		entry, _ := catalog.Lookup(name)
		entries = append(entries, entry)
	}
	return entries
}

// Describe says what kind of thing an entry is, and who found it and when, as far as that is known.
func Describe(entry catalog.Entry) Choice {
	c := Choice{Text: entry.Name, Title: entry.Title, Detail: entry.Kind.String(), Credit: entry.Discoverer, About: entry.Description}
	if entry.Period > 1 {
		c.Detail += fmt.Sprintf(", period %d", entry.Period)
	}
	if !isLife(entry.Rule) {
		c.Detail += ", in " + entry.Rule.String()
	}
	if entry.Year != 0 {
		c.Credit = strings.TrimPrefix(c.Credit+", "+strconv.Itoa(entry.Year), ", ")
	}
	return c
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
