package catalog

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/apgcode"
)

// facts holds a pattern's row of testdata/facts.tsv, whose figures were measured
// by a separate simulator and confirmed with Golly. A row is optional.
type facts map[string]int64

func readFacts(t *testing.T) map[string]facts {
	text, err := os.ReadFile("testdata/facts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	columns, table := strings.Split(lines[0], "\t"), map[string]facts{}
	for _, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		table[cells[0]] = facts{}
		for i, cell := range cells[1:] {
			if n, err := strconv.ParseInt(cell, 10, 64); err == nil {
				table[cells[0]][columns[i+1]] = n
			}
		}
	}
	return table
}

// specimen is an entry under test.
type specimen struct {
	*testing.T
	Entry   Entry
	facts   facts
	pattern *hashlife.Pattern
}

func TestFacts(t *testing.T) {
	table := readFacts(t)
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range All() {
		t.Run(e.Name, func(t *testing.T) {
			doc, err := e.Load(u)
			if err != nil || len(doc.Warnings) > 0 || doc.Name != e.Title || doc.Pattern.Rule() != e.Rule {
				t.Fatalf("Load gave %+v, %v", doc, err)
			}
			s := specimen{t, e, table[e.Name], doc.Pattern}
			s.checkSize()
			s.checkDescription()
			if e.Kind <= Spaceship {
				s.checkCycle()
			} else if !testing.Short() {
				s.checkEvolution()
			}
		})
		delete(table, e.Name)
	}
	for name := range table {
		t.Errorf("%s is missing from the catalog", name)
	}
}

func (s specimen) advance(p *hashlife.Pattern, generations int64) *hashlife.Pattern {
	p, err := p.Advance(s.Context(), big.NewInt(generations))
	if err != nil {
		s.Fatal(err)
	}
	return p
}

func (s specimen) populationAt(generation int64) int64 {
	return s.advance(s.pattern, generation).Population().Int64()
}

func (s specimen) expect(fact string, got int64) {
	if want, stated := s.facts[fact]; stated && got != want {
		s.Errorf("%s is %d, want %d", fact, got, want)
	}
}

func (s specimen) checkSize() {
	box, _ := s.pattern.Bounds()
	if box.X.Sign() != 0 || box.Y.Sign() != 0 {
		s.Errorf("the box starts at %v,%v", box.X, box.Y)
	}
	s.expect("width", box.Width.Int64())
	s.expect("height", box.Height.Int64())
	s.expect("population", s.pattern.Population().Int64())
}

// checkCycle finds the first recurrence of a still life, oscillator or spaceship.
func (s specimen) checkCycle() {
	p := s.pattern
	for generation := 1; generation <= s.Entry.Period; generation++ {
		p = s.advance(p, 1)
		box, _ := p.Bounds()
		if recurs := s.pattern.Shift(box.Corner()).Equal(p); recurs != (generation == s.Entry.Period) {
			s.Fatalf("at generation %d, recurs is %v", generation, recurs)
		}
	}
	box, _ := p.Bounds()
	s.expect("dx", box.X.Int64())
	s.expect("dy", box.Y.Int64())
	s.expect("population_at_1000", s.populationAt(1000))
	moves := box.X.Sign() != 0 || box.Y.Sign() != 0
	if kind := s.Entry.Kind; moves != (kind == Spaceship) || (!moves && s.Entry.Period == 1) != (kind == StillLife) {
		s.Errorf("it is no %v", kind)
	}
	if s.Entry.Rule.States() > 2 {
		s.checkRecognition()
		return
	}
	code, err := apgcode.Encode(s.Context(), s.pattern, s.Entry.Period)
	if found, _ := ByApgcode(s.Entry.Rule, code); err != nil || found.Name != s.Entry.Name {
		s.Errorf("the line \"#C Apgcode: %s\" finds %q, %v", code, found.Name, err)
	}
}

// checkRecognition is for a cycle that has no apgcode: it is known in another phase and orientation.
func (s specimen) checkRecognition() {
	p, err := s.advance(s.pattern, 1).Orient(hashlife.Rotate90)
	id, idErr := analysis.Identify(s.Context(), p, analysis.Options{})
	if found, _, foundErr := Recognize(s.Context(), p, id); found.Name != s.Entry.Name {
		s.Errorf("it is taken for %q: %v", found.Name, errors.Join(err, idErr, foundErr))
	}
}

func (s specimen) checkEvolution() {
	s.expect("population_at_1000", s.populationAt(1000))
	if lifespan, stated := s.facts["lifespan"]; stated {
		s.checkLifespan(lifespan)
	}
	period := int64(s.Entry.Period)
	if period == 0 {
		return
	}
	running := s.advance(s.pattern, (6000/period+1)*period)
	s.expect("growth_per_period", s.advance(running, period).Population().Int64()-running.Population().Int64())
	if _, oneEngine := s.facts["dx"]; !oneEngine {
		return
	}
	for divisor := int64(1); divisor <= period; divisor++ {
		if period%divisor == 0 && s.engineRecurs(running, divisor) != (divisor == period) {
			s.Errorf("after %d generations, recurring is %v", divisor, divisor != period)
		}
	}
}

// engineRecurs compares a window that moves with a gun's or a puffer's engine.
func (s specimen) engineRecurs(p *hashlife.Pattern, generations int64) bool {
	const margin = 300
	dx, dy, period := s.facts["dx"], s.facts["dy"], int64(s.Entry.Period)
	periods := p.Generation().Int64() / period
	window := hashlife.Box(dx*periods-margin, dy*periods-margin, s.facts["width"]+2*margin, s.facts["height"]+2*margin)
	later := s.advance(p, generations).Shift(hashlife.Pt(-dx*generations/period, -dy*generations/period))
	before, err := p.Crop(window)
	after, laterErr := later.Crop(window)
	if err != nil || laterErr != nil || before.Empty() {
		s.Fatalf("nothing in the window: %v, %v", err, laterErr)
	}
	return before.Equal(after)
}

// checkLifespan checks that the population repeats from the lifespan on.
func (s specimen) checkLifespan(lifespan int64) {
	const ashPeriod = 60
	s.expect("final_population", s.populationAt(lifespan))
	s.expect("final_population", s.populationAt(lifespan+ashPeriod))
	s.expect("final_population", s.populationAt(lifespan+ashPeriod*1e6))
}

// checkDescription checks each speed and number in the text against the facts.
func (s specimen) checkDescription() {
	text := s.Entry.Description
	if !strings.HasSuffix(text, ".") {
		s.Errorf("the description %q is no sentence", text)
	}
	if s.facts == nil {
		return
	}
	stated := []int64{int64(s.Entry.Period)}
	for _, fact := range []string{"population", "width", "lifespan", "final_population", "growth_per_period"} {
		stated = append(stated, s.facts[fact])
	}
	if s.Entry.Name == "sawtooth-177" {
		stated = []int64{max(s.populationAt(15), s.populationAt(6975))}
	}
	for _, claim := range regexp.MustCompile(`\d*c/\d+|\d+`).FindAllString(text, -1) {
		n, err := strconv.ParseInt(claim, 10, 64)
		if err == nil && !slices.Contains(stated, n) || err != nil && claim != s.speed() {
			s.Errorf("nothing bears out the %s in %q", claim, text)
		}
	}
}

// speed is how fast the pattern moves, or else how fast its right edge does.
func (s specimen) speed() string {
	dx, dy := s.facts["dx"], s.facts["dy"]
	cells, generations := max(dx, -dx, dy, -dy), int64(s.Entry.Period)
	if generations == 0 {
		generations = 100
		box, _ := s.advance(s.pattern, generations).Bounds()
		cells = box.X.Int64() + box.Width.Int64() - s.facts["width"]
	}
	speed := big.NewRat(cells, generations)
	return strings.TrimPrefix(fmt.Sprintf("%vc/%v", speed.Num(), speed.Denom()), "1")
}
