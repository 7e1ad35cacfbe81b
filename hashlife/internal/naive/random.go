package naive

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/life/life/hashlife/rule"
)

// Soup fills about half of a box at random, with as many species as r has.
func Soup(random *rand.Rand, r rule.Rule, corner Cell, width, height int64) World {
	w := World{}
	for y := range height {
		for x := range width {
			if random.IntN(2) == 0 {
				w[Cell{corner.X + x, corner.Y + y}] = uint8(1 + random.IntN(r.States()-1))
				if r.States() > 3 && random.IntN(4) > 0 { // or little would happen
					w[Cell{corner.X + x, corner.Y + y}] = 1
				}
			}
		}
	}
	return w
}

// Rules returns one rule of each family, drawn at random where there is a choice.
func Rules(random *rand.Rand) []rule.Rule {
	counts := func(from, to int) (text string) {
		for count := from; count <= to; count++ {
			if random.IntN(5) < 2 {
				text += fmt.Sprint(count)
			}
		}
		return text
	}
	letters := func() string {
		return fmt.Sprintf("2%c3-%c4%c%c", "aceikn"[random.IntN(6)], "aceijknqry"[random.IntN(10)],
			"aceijk"[random.IntN(6)], "nqrtwyz"[random.IntN(7)])
	}
	table := func(size int) string {
		data := make([]byte, size)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return "MAP" + base64.StdEncoding.EncodeToString(data)
	}
	var rules []rule.Rule
	for _, text := range []string{
		"B3/S23", "Immigration", table(64), table(16), table(4),
		"B3" + counts(1, 8) + "/S" + counts(0, 8),
		"B2" + counts(1, 4) + "/S" + counts(0, 4) + "V",
		"B2" + counts(1, 6) + "/S" + counts(0, 6) + "H",
		"B" + letters() + "/S" + letters(),
		"B0" + counts(1, 8) + "/S" + counts(0, 7),
		"B0" + counts(1, 8) + "/S8" + counts(0, 7),
	} {
		r, err := rule.Parse(text)
		if err != nil {
			panic(err)
		}
		rules = append(rules, r)
	}
	return rules
}

// ManyStateRules returns rules of each family that has more states than Immigration, drawn at random.
func ManyStateRules(random *rand.Rand) []rule.Rule {
	texts := []string{"WireWorld", "LifeHistory", "LifeSuper", "/2/3", "345/2/256"}
	for _, r := range Rules(random) {
		if _, ok := r.WithHistory(); ok {
			texts = append(texts, r.String()+[]string{"History", "Super"}[random.IntN(2)], fmt.Sprintf("%v/%d", r, 3+random.IntN(2<<random.IntN(7))))
		}
	}
	var rules []rule.Rule
	for _, text := range texts {
		if r, err := rule.Parse(text); err == nil { // Generations has no B0
			rules = append(rules, r)
		}
	}
	// Each cell takes the state of one neighbour where another has a certain state.
	for i, neighbourhood := range []string{"vonNeumann", "Moore"} {
		names := strings.Split("abcdefghi"[:5+4*i], "")
		text := "@RULE Random\n@TABLE\nn_states:5\nneighborhood:" + neighbourhood + "\nsymmetries:none\n"
		for _, name := range names {
			text += "var " + name + "={0,1,2,3,4}\n"
		}
		for state := range 5 {
			entries, places := slices.Clone(names), random.Perm(len(names))
			entries[places[0]] = fmt.Sprint(4 - state)
			text += strings.Join(append(entries, names[places[1]]), ",") + "\n"
		}
		r, err := rule.Library{Embedded: text}.Parse("Random")
		if err != nil {
			panic(err)
		}
		rules = append(rules, r)
	}
	return rules
}

// Grids returns a grid of each kind that is bounded both ways, with sizes and
// shifts drawn at random.
func Grids(random *rand.Rand, least, most int64) []rule.Grid {
	grids := []rule.Grid{
		{Topology: rule.Plane},
		{Topology: rule.Torus},
		{Topology: rule.Torus, ShiftX: random.Int64N(2*most) - most},
		{Topology: rule.Torus, ShiftY: random.Int64N(2*most) - most},
		{Topology: rule.KleinBottle},
		{Topology: rule.KleinBottle, ShiftY: 1},
		{Topology: rule.KleinBottle, TwistX: true},
		{Topology: rule.KleinBottle, TwistX: true, ShiftX: 1},
		{Topology: rule.CrossSurface},
		{Topology: rule.Sphere},
	}
	for i, g := range grids {
		g.Width, g.Height = least+random.Int64N(most-least+1), least+random.Int64N(most-least+1)
		if g.Topology == rule.KleinBottle { // only an even edge keeps its shift
			g.Width, g.Height = g.Width+g.Width&g.ShiftX, g.Height+g.Height&g.ShiftY
		}
		grids[i] = rule.Rule{}.WithGrid(g).Grid()
	}
	return grids
}
