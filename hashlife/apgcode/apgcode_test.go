package apgcode_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

func must[T interface {
	*hashlife.Universe | *hashlife.Pattern | rule.Rule | string
}](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newUniverse() *hashlife.Universe {
	return must(hashlife.New(hashlife.Options{Memory: 256 << 20, Threads: 1}))
}

// draw makes a pattern from rows of . and O, parted by slashes.
func draw(u *hashlife.Universe, ruleText, picture string) *hashlife.Pattern {
	b := u.NewBuilder(must(rule.Parse(ruleText)))
	for y, row := range strings.Split(picture, "/") {
		for x, c := range row {
			if c == 'O' {
				b.Add(hashlife.Run{X: int64(x), Y: int64(y), Length: 1, State: hashlife.Alive})
			}
		}
	}
	return must(b.Pattern())
}

func TestPublishedCodesFromEveryPhaseAndOrientation(t *testing.T) {
	u, gap := newUniverse(), strings.Repeat(".", 80)
	for code, picture := range map[string]string{
		"xs0_0":         "",
		"xs4_33":        "OO/OO",
		"xs6_696":       ".OO./O..O/.OO.",
		"xs7_178c":      "OO../O.O./..O./..OO",
		"xp2_7":         "OOO",
		"xp2_318c":      "OO../OO../..OO/..OO",
		"xp15_4r4z4r4":  "..O....O../OO.OOOO.OO/..O....O..",
		"xq4_153":       ".O./..O/OOO",
		"xq4_6frc":      ".O..O/O..../O...O/OOOO.",
		"xs8_33yzyzw33": "OO" + gap + "OO/OO" + gap + "OO",
	} {
		p, period := draw(u, "B3/S23", picture).Shift(hashlife.Pt(-1<<62, 77)), apgcode.Period(code)
		for age := range int64(period) {
			for o := range hashlife.Orientation(8) {
				q := must(must(p.Advance(t.Context(), big.NewInt(age))).Orient(o))
				if got := must(apgcode.Encode(t.Context(), q, period)); got != code {
					t.Errorf("%s, phase %d, orientation %d: got %s", code, age, o, got)
				}
			}
		}
	}
}

// Under B/S012345678 everything is a still life, so any cells can be encoded.
func TestDecodeUndoesEncode(t *testing.T) {
	u, frozen := newUniverse(), must(rule.Parse("B/S012345678"))
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		b, side := u.NewBuilder(frozen), 1+random.Int64N(150)
		for range 1 + random.IntN(40) {
			b.Add(hashlife.Run{X: random.Int64N(side), Y: random.Int64N(side), Length: 1, State: hashlife.Alive})
		}
		p := must(b.Pattern())
		code := must(apgcode.Encode(t.Context(), p, 1))
		decoded, matches := must(apgcode.Decode(u, frozen, code)), false
		for o := range hashlife.Orientation(8) {
			_, same := apgcode.Displacement(must(p.Orient(o)), decoded)
			matches = matches || same
		}
		if !matches {
			t.Errorf("%s decodes to other cells", code)
		}
	}
}

// A code that turned or inverted these would name something that does not recur.
func TestCodesRecurUnderOddRules(t *testing.T) {
	u, random, checked := newUniverse(), rand.New(rand.NewPCG(2, 2)), 0
	for _, ruleText := range []string{"B2/S34H", "B245/S3H", "B013568/S01", "B026/S1"} {
		for range 25 {
			var picture strings.Builder
			for range 14 {
				picture.WriteByte("..OOO/"[random.IntN(6)])
			}
			cycle, found, err := apgcode.FindCycle(t.Context(), draw(u, ruleText, picture.String()), apgcode.Limits{Generations: 100, Population: 200})
			if err != nil {
				t.Fatal(err)
			}
			if !found || cycle.First.Empty() {
				continue
			}
			code := must(apgcode.Encode(t.Context(), cycle.First, cycle.Period))
			if again, err := apgcode.Encode(t.Context(), must(apgcode.Decode(u, cycle.First.Rule(), code)), cycle.Period); again != code {
				t.Errorf("%s under %s is then %q, %v", code, ruleText, again, err)
			}
			checked++
		}
	}
	if checked < 20 {
		t.Errorf("only %d soups settled", checked)
	}
}

func TestFindCycle(t *testing.T) {
	u := newUniverse()
	for _, test := range []struct{ rule, picture, want string }{
		{"B3/S23", "OO/O", "from 1 every 1 by 0,0"},
		{"B3/S23", "O", "from 1 every 1 by 0,0"},
		{"B3/S23", ".O/..O/OOO", "from 0 every 4 by 1,1"},
		{"B3/S23", "OOO/.O", "from 9 every 2 by 0,0"},
		{"B3/S23:T8,8", ".O/..O/OOO", "from 0 every 32 by 0,0"},
		{"B3/S23", ".OO/OO/.O", "none"},
	} {
		c, found, err := apgcode.FindCycle(t.Context(), draw(u, test.rule, test.picture), apgcode.Limits{Generations: 32})
		got := "none"
		if found {
			got = fmt.Sprintf("from %d every %d by %d,%d", c.Start, c.Period, c.Displacement.X, c.Displacement.Y)
		}
		if err != nil || got != test.want {
			t.Errorf("%s under %s: %s, %v; want %s", test.picture, test.rule, got, err, test.want)
		}
	}
}

func TestEncodeChecksThePeriod(t *testing.T) {
	for _, period := range []int{0, 1, 3} {
		if _, err := apgcode.Encode(t.Context(), draw(newUniverse(), "B3/S23", "OOO"), period); !errors.Is(err, apgcode.ErrNotPeriodic) {
			t.Errorf("period %d: %v", period, err)
		}
	}
}

func TestIs(t *testing.T) {
	for text, want := range map[string]bool{
		"xq4_153": true, "XS4_33/b3s23": true, "yl144_1_16": true, "ov_s12": true, "xs4_?": true,
		"https://catagolue.hatsya.com/object/xp2_7/b3s23": true,
		"glider": false, "xs_33": false, "xs4": false, "ylang_ylang": false, "files/xs4_33": false, "xs4_33 is a block": false,
	} {
		if apgcode.Is(text) != want {
			t.Errorf("Is(%q) is not %v", text, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, code := range []string{"xs9_33zy1253", "xq4_153", "xp2_yzyz0wx7zz1", "xs6_253", "xp0_7", "xp2_", "xp2_7y", "zz_LINEAR"} {
		f.Add(code)
	}
	u := newUniverse()
	f.Fuzz(func(t *testing.T, code string) {
		p, err := apgcode.Decode(u, rule.Rule{}, code)
		if _, malformed := errors.AsType[*apgcode.SyntaxError](err); err != nil && !malformed {
			t.Fatalf("%q: %v", code, err)
		}
		if err == nil && (!apgcode.Is(code) || p.Population().Int64() > 5*int64(len(code))) {
			t.Errorf("%q decodes to %d cells", code, p.Population())
		}
	})
}

func Example() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// Three cells in an L, which become a block.
	b := u.NewBuilder(rule.Rule{})
	b.Add(hashlife.Run{Length: 2, State: hashlife.Alive})
	b.Add(hashlife.Run{Y: 1, Length: 1, State: hashlife.Alive})
	p, err := b.Pattern()
	if err != nil {
		log.Fatal(err)
	}
	cycle, found, err := apgcode.FindCycle(context.Background(), p, apgcode.Limits{Generations: 100})
	if err != nil || !found {
		log.Fatal("no cycle: ", err)
	}
	code, err := apgcode.Encode(context.Background(), cycle.First, cycle.Period)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(code, "from generation", cycle.Start)
	// Output: xs4_33 from generation 1
}
