package command

import (
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// summary is what jump and info say about a pattern.
type summary struct {
	Name       string      `json:"name"`
	Rule       string      `json:"rule"`
	Generation decimal     `json:"generation"`
	Population decimal     `json:"population"`
	Species    []decimal   `json:"species,omitempty"` // the population of each, under a rule with two
	States     stateCounts `json:"states,omitzero"`   // under a rule of more than two
	Bounds     *bounds     `json:"bounds"`
}

// stateCounts lists the states that occur, in order.
type stateCounts []stateCount

type stateCount struct {
	number int
	name   string
	count  *big.Int
}

func countStates(p *hashlife.Pattern) stateCounts {
	counts := stateCounts{}
	for state := 1; state < p.Rule().States(); state++ {
		if n := p.PopulationOf(hashlife.State(state)); n.Sign() > 0 {
			counts = append(counts, stateCount{state, p.Rule().StateName(uint8(state)), n})
		}
	}
	return counts
}

// MarshalJSON keeps the order, where a map would put 10 before 2.
func (counts stateCounts) MarshalJSON() ([]byte, error) {
	members := make([]string, len(counts))
	for i, state := range counts {
		members[i] = fmt.Sprintf(`"%d":"%d"`, state.number, state.count)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

type bounds struct {
	X      decimal `json:"x"`
	Y      decimal `json:"y"`
	Width  decimal `json:"width"`
	Height decimal `json:"height"`
}

func newBounds(box hashlife.Rect) *bounds {
	return &bounds{decimal{box.X}, decimal{box.Y}, decimal{box.Width}, decimal{box.Height}}
}

func (b *bounds) String() string { return fmt.Sprintf("%s x %s at %s,%s", b.Width, b.Height, b.X, b.Y) }

// size is one word.
func (b *bounds) size() string {
	if b == nil {
		return "0x0"
	}
	return fmt.Sprintf("%sx%s", b.Width, b.Height)
}

func summarize(doc *formats.Document) summary {
	p := doc.Pattern
	s := summary{Name: doc.Name, Rule: p.Rule().String(), Generation: decimal{p.Generation()}, Population: decimal{p.Population()}}
	if p.Rule().States() > 2 {
		s.States = countStates(p)
	}
	if p.Rule().HasSpecies() {
		s.Species = []decimal{{p.PopulationOf(hashlife.Alive)}, {p.PopulationOf(hashlife.Second)}}
	}
	if box, ok := p.Bounds(); ok {
		s.Bounds = newBounds(box)
	}
	return s
}

// fields gives numbers as plain digits, which can be pasted into another command.
func (s summary) fields() frame.Fields {
	var f frame.Fields
	f.Add("name", s.Name)
	f.Add("rule", s.Rule)
	f.Add("generation", s.Generation.String())
	f.Add("population", s.Population.String())
	for i, population := range s.Species {
		f.Add(fmt.Sprint("species ", i+1), population.String())
	}
	for _, state := range s.States {
		if s.Species == nil {
			f.Add(fmt.Sprint("state ", state.number), strings.TrimSpace(state.count.String()+"  "+state.name))
		}
	}
	if b := s.Bounds; b != nil {
		f.Add("bounds", b.String())
	}
	return f
}

// writeThumbnail draws a small picture of p after a blank line: cell by cell if it
// is small, and in finer dots if not.
func writeThumbnail(w io.Writer, p *hashlife.Pattern, t frame.Terminal) error {
	const mostColumns, mostRows = 72, 14
	if p.Empty() {
		return nil
	}
	text := picture.Text{Style: picture.Blocks, Columns: min(t.Columns, mostColumns), Rows: mostRows, Color: t.Color}
	if text.Window(p).Scale > 0 {
		text.Style = picture.Braille
	}
	fmt.Fprintln(w)
	return text.Write(w, p)
}
