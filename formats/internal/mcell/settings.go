// Package mcell reads the lines of the files that Mirek's Cellebration saves, as Golly understands them.
package mcell

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/hashlife/rule"
)

// MCell's tables of numbers for the two rules that Golly recognises. It leaves out the zeros at their end.
const (
	lifeTable    = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	historyTable = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)

// Settings are what a file says of its rule and its board.
type Settings struct {
	RuleLine int
	Board    rule.Grid

	game, rule string
	named      bool // by #GOLLY, and so in Golly's notation
}

// Keywords returns the starts of the lines that [Settings.Set] takes.
func Keywords() []string { return []string{"#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"} }

// Set takes in what follows a keyword on a line.
func (s *Settings) Set(keyword, value string, line int) error {
	switch keyword {
	case "#GAME":
		s.game = value
		if s.rule == "" {
			s.RuleLine = line
		}
	case "#RULE", "#GOLLY":
		_, unknown := s.Rule()
		if words := strings.Fields(value); len(words) > 0 && (s.rule == "" || unknown != nil && keyword == "#GOLLY") {
			s.rule, s.named, s.RuleLine = words[0], keyword == "#GOLLY", line
		}
	case "#BOARD":
		across, down, _ := strings.Cut(strings.ToLower(value), "x")
		width, badWidth := strconv.ParseUint(strings.TrimSpace(across), 10, 64)
		height, badHeight := strconv.ParseUint(strings.TrimSpace(down), 10, 64)
		if badWidth != nil || badHeight != nil || max(width, height) > rule.MaxGridSize {
			return fmt.Errorf("#BOARD takes a width and a height of at most %d, as in 60x40, not %.40q", rule.MaxGridSize, value)
		}
		s.Board.Width, s.Board.Height = int64(width), int64(height)
	case "#WRAP":
		topology, ok := map[string]rule.Topology{"0": rule.Plane, "1": rule.Torus}[value]
		if !ok {
			return fmt.Errorf("#WRAP takes 0 or 1, not %.40q", value)
		}
		s.Board.Topology = topology
	}
	return nil
}

// Rule returns the rule and its grid in Golly's notation. The other games have notations of their own, which must not be taken for that.
func (s *Settings) Rule() (string, error) {
	text, isTable := cmp.Or(s.rule, "B3/S23"), strings.EqualFold(s.game, "Rules table")
	switch {
	case s.named:
	case strings.TrimRight(text, "0,") == lifeTable:
		text = "B3/S23"
	case strings.HasPrefix(text, historyTable):
		text = "LifeHistory"
	case isTable:
		return "", errors.New("MCell's tables of numbers are not supported; name the rule with --rule, or on a line such as #GOLLY WireWorld")
	case !slices.Contains([]string{"", "life", "generations", "larger than life"}, strings.ToLower(s.game)):
		return "", fmt.Errorf("the rules of MCell's game %.40q are not supported", s.game)
	}
	return text + s.Board.String(), nil
}

// state returns Golly's number for one of the file's states. They differ where HistoricalLife has further marks.
func (s *Settings) state(own int) int {
	if strings.HasPrefix(s.rule, historyTable+",") {
		return cmp.Or(map[int]int{3: 5, 5: 3, 8: 4}[own], own)
	}
	return own
}
