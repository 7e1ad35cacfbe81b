package report

import (
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Summary is what jump and info say about a pattern.
type Summary struct {
	Name       string      `json:"name"`
	Rule       string      `json:"rule"`
	Generation Decimal     `json:"generation"`
	Population Decimal     `json:"population"`
	Species    []Decimal   `json:"species,omitempty"` // the population of each, under a rule with two
	States     StateCounts `json:"states,omitzero"`   // under a rule of more than two
	Bounds     *Bounds     `json:"bounds"`
}

// StateCounts lists the states that occur, in order.
type StateCounts []stateCount

type stateCount struct {
	number int
	name   string
	count  *big.Int
}

// NewStateCounts takes the population of each state from 1 on.
func NewStateCounts(r rule.Rule, populations []*big.Int) StateCounts {
	counts := StateCounts{}
	for i, n := range populations {
		if n.Sign() > 0 {
			counts = append(counts, stateCount{i + 1, r.StateName(uint8(i + 1)), n})
		}
	}
	return counts
}

// SpeciesOf takes the population of each state from 1 on, and is nil under a rule without species.
func SpeciesOf(r rule.Rule, populations []*big.Int) []Decimal {
	if !r.HasSpecies() {
		return nil
	}
	return []Decimal{{populations[0]}, {populations[1]}}
}

// MarshalJSON keeps the order, where a map would put 10 before 2.
func (counts StateCounts) MarshalJSON() ([]byte, error) {
	members := make([]string, len(counts))
	for i, state := range counts {
		members[i] = fmt.Sprintf(`"%d":"%d"`, state.number, state.count)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// Bounds is a box, as JSON has it.
type Bounds struct {
	X      Decimal `json:"x"`
	Y      Decimal `json:"y"`
	Width  Decimal `json:"width"`
	Height Decimal `json:"height"`
}

func newBounds(box hashlife.Rect) *Bounds {
	return &Bounds{Decimal{box.X}, Decimal{box.Y}, Decimal{box.Width}, Decimal{box.Height}}
}

func (b *Bounds) String() string { return fmt.Sprintf("%s x %s at %s,%s", b.Width, b.Height, b.X, b.Y) }

// Size is one word.
func (b *Bounds) Size() string {
	if b == nil {
		return "0x0"
	}
	return b.Width.String() + "x" + b.Height.String()
}

// Summarize measures a pattern.
func Summarize(doc *formats.Document) Summary {
	p := doc.Pattern
	s := Summary{Name: doc.Name, Rule: p.Rule().String(), Generation: Decimal{p.Generation()}, Population: Decimal{p.Population()}}
	if r := p.Rule(); r.States() > 2 {
		populations := make([]*big.Int, r.States()-1)
		for i := range populations {
			populations[i] = p.PopulationOf(hashlife.State(i + 1))
		}
		s.Species, s.States = SpeciesOf(r, populations), NewStateCounts(r, populations)
	}
	if box, ok := p.Bounds(); ok {
		s.Bounds = newBounds(box)
	}
	return s
}

// Print gives numbers as plain digits, which can be pasted into another command.
func (s Summary) Print(page *frame.Page) {
	page.Field("name", s.Name)
	page.Field("rule", s.Rule)
	page.Field("generation", s.Generation.String())
	page.Field("population", s.Population.String())
	for i, population := range s.Species {
		page.Field(fmt.Sprint("species ", i+1), population.String())
	}
	for _, state := range s.States {
		if s.Species == nil {
			page.Field(fmt.Sprint("state ", state.number), strings.TrimSpace(state.count.String()+"  "+state.name))
		}
	}
	if b := s.Bounds; b != nil {
		page.Field("bounds", b.String())
	}
}

// WriteThumbnail draws a small picture of p after a blank line: cell by cell if it
// is small, and in finer dots if not.
func WriteThumbnail(w io.Writer, p *hashlife.Pattern, t frame.Terminal) error {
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
