package apgcode_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/rule"
)

// hexagonalImage is w turned by o/2 sixths of a turn, after swapping x and y if o is odd.
func hexagonalImage(w naive.World, o int) naive.World {
	image := naive.World{}
	for c := range w {
		if o%2 == 1 {
			c.X, c.Y = c.Y, c.X
		}
		for range o / 2 {
			c.X, c.Y = c.X-c.Y, c.X
		}
		image[c] = 1
	}
	return image
}

// wechsler spells a world as it lies. No gap in it may be over 39 columns.
func wechsler(w naive.World) string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var xs, ys []int64
	for c := range w {
		xs, ys = append(xs, c.X), append(ys, c.Y)
	}
	var strips []string
	for top := slices.Min(ys); top <= slices.Max(ys); top += 5 {
		strip := ""
		for x := slices.Min(xs); x <= slices.Max(xs); x++ {
			var digit uint8
			for row := range int64(5) {
				digit |= w[naive.Cell{X: x, Y: top + row}] << row
			}
			strip += digits[digit : digit+1]
		}
		strips = append(strips, strings.TrimRight(strip, "0"))
	}
	return regexp.MustCompile("00+").ReplaceAllStringFunc(strings.Join(strips, "z"), func(gap string) string {
		if len(gap) < 4 {
			return "wx"[len(gap)-2:][:1]
		}
		return "y" + digits[len(gap)-4:][:1]
	})
}

func TestHexagonalCodesAreTheLeastOfTheOrientationsThatTheRuleRespects(t *testing.T) {
	u, random := newUniverse(), rand.New(rand.NewPCG(6, 6))
	for ruleText, orientations := range map[string]int{
		"B2/S34H":                   12,
		"B2/S34H:T90,90":            12,
		"B245/S3H":                  12,
		"B013/S2H":                  12, // flashes
		"B01456/S012356H":           12, // the background is live
		"MAPFAMgVwhXAP4AP4B+gH4A6A": 12, // B2o/S2m34H
		"MAPFgFoFWgHgHZoE4A+gF4A6A": 6,  // B2/S34H, less one of two mirror images in S3
		"MAPFgFoF2gXgH5oE4B+gH4A6A": 1,  // and less only one turn of that
		// B2/S34H on eight neighbours
		"MAPEWYAEWaIEXcRZgARZogRd2aIEXeIAHfuZogRd4gAd+5miBF3iAB37maIEXeIAHfuiAB37gAA7oiIAHfuAADuiA": 12,
	} {
		r := must(rule.Parse(ruleText)).WithGrid(rule.Grid{})
		var respected []int
		chaos := naive.Soup(random, r, naive.Cell{}, 60, 60)
		for o := range 12 {
			if maps.Equal(hexagonalImage(chaos, o).Advance(r, 0, 2), hexagonalImage(chaos.Advance(r, 0, 2), o)) {
				respected = append(respected, o)
			}
		}
		if len(respected) != orientations {
			t.Errorf("%s respects the orientations %v, want %d", ruleText, respected, orientations)
		}
		checked := 0
		for range 60 {
			w := naive.Soup(random, r, naive.Cell{}, 4, 4).Advance(r, 0, 12)
			b := u.NewBuilder(must(rule.Parse(ruleText)))
			for c := range w {
				b.Add(hashlife.Run{X: c.X, Y: c.Y, Length: 1, State: hashlife.Alive})
			}
			p := must(b.Pattern())
			cycle, found, err := apgcode.FindCycle(t.Context(), p, apgcode.Limits{Generations: 12})
			if err != nil {
				t.Fatal(err)
			} else if !found || cycle.Start > 0 || len(w) == 0 {
				continue
			}
			var texts []string
			for age := range cycle.Period {
				for _, o := range respected {
					if !r.Alternates() || age%2 == 0 {
						texts = append(texts, wechsler(hexagonalImage(w.Advance(r, 0, age), o)))
					}
				}
			}
			want := slices.MinFunc(texts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
			if got := must(apgcode.Encode(t.Context(), p, cycle.Period)); !strings.HasSuffix(got, "_"+want) {
				t.Errorf("under %s, %v is %s, want %s", ruleText, w, got, want)
			}
			checked++
		}
		if checked < 5 {
			t.Errorf("under %s, only %d soups settled", ruleText, checked)
		}
	}
}
