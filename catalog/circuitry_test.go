package catalog

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A workshop loads entries into one Universe.
type workshop struct {
	*testing.T
	u *hashlife.Universe
}

func newWorkshop(t *testing.T) workshop {
	return workshop{t, ok(hashlife.New(hashlife.Options{Threads: 1}))}
}

func (w workshop) load(name string) *hashlife.Pattern {
	e, _ := Lookup(name)
	return ok(e.Load(w.u)).Pattern
}

func (w workshop) after(p *hashlife.Pattern, n int64) *hashlife.Pattern {
	return ok(p.Advance(w.Context(), big.NewInt(n)))
}

func (w workshop) without(name string, p *hashlife.Pattern) *hashlife.Pattern {
	rest, _, err := analysis.Replace(w.Context(), w.load(name), nil, p, analysis.FindOptions{})
	return ok(rest, err)
}

func (w workshop) gliders(p *hashlife.Pattern) []analysis.Placed {
	return slices.DeleteFunc(ok(analysis.Objects(w.Context(), p)), func(o analysis.Placed) bool { return o.Lane == nil })
}

// herschel returns the one Herschel in p: its orientation, and the middle of its row of three.
func (w workshop) herschel(p *hashlife.Pattern) (hashlife.Orientation, hashlife.Point) {
	found := ok(analysis.Find(w.Context(), w.load("herschel"), p, analysis.FindOptions{Max: 2}))
	if len(found.Matches) != 1 {
		w.Fatalf("generation %v has %v Herschels", p.Generation(), found.Count)
	}
	m := found.Matches[0]
	middle := [...][2]int64{{1, 2}, {1, 1}, {1, 1}, {2, 1}, {1, 2}, {1, 1}, {2, 1}, {1, 1}}[m.Orientation]
	return m.Orientation, m.Corner.Add(hashlife.Pt(middle[0], middle[1]))
}

// recovers checks that, once its output is taken away, a conduit is soon as it was, but for gliders.
func (w workshop) recovers(name, input string, out *hashlife.Pattern) {
	if !w.without("glider", w.after(w.without("herschel", out), 400)).Equal(w.without(input, w.load(name))) {
		w.Errorf("%s is not restored", name)
	}
}

// The figures are the Life Lexicon's.
func TestConduitsMoveAHerschel(t *testing.T) {
	w := newWorkshop(t)
	for _, c := range []struct {
		name         string
		time, dx, dy int64
		turn         hashlife.Orientation
	}{
		{"fx77", 77, 25, -8, hashlife.FlipY}, {"r64", 64, 11, 9, hashlife.Rotate90}, {"l156", 156, 17, -41, hashlife.Rotate270},
		{"b60", 60, -6, -10, hashlife.Rotate180}, {"f116", 116, 32, 1, hashlife.Identity}, {"f117", 117, 40, -6, hashlife.Identity},
		{"fx119", 119, 20, 14, hashlife.FlipY}, {"rx202", 202, 7, 32, hashlife.Transpose},
	} {
		out := w.after(w.load(c.name), c.time)
		given, from := w.herschel(w.load(c.name))
		if turn, to := w.herschel(out); given != hashlife.Identity || turn != c.turn || !to.Sub(from).Equal(hashlife.Pt(c.dx, c.dy)) {
			t.Errorf("%s moves its Herschel by %v, in orientation %v", c.name, to.Sub(from), turn)
		}
		if e, _ := Lookup(c.name); !strings.Contains(e.Description, fmt.Sprintf("by %d,%d in %d generations", c.dx, c.dy, c.time)) {
			t.Errorf("%s is described as: %s", c.name, e.Description)
		}
		w.recovers(c.name, "herschel", out)
	}
}

func TestTheSyringeMakesAHerschelOfAGlider(t *testing.T) {
	w := newWorkshop(t)
	found := ok(analysis.Find(t.Context(), w.load("herschel"), w.load("syringe"), analysis.FindOptions{Over: 130, Max: 1}))
	if len(found.Matches) != 1 || len(w.gliders(w.load("syringe"))) != 1 {
		t.Fatalf("found %v", found)
	}
	w.recovers("syringe", "glider", w.after(w.load("syringe"), found.Matches[0].Generation.Int64()))
}

func TestReflectorsTurnAGliderAndRecover(t *testing.T) {
	const across, back = 0, -2 // the scalar product of the two headings
	w := newWorkshop(t)
	for name, want := range map[string][2]int64{
		"snark": {1, across}, "bumper": {1, across}, "bouncer": {1, across}, "buckaroo": {1, across},
		"semi-snark": {2, across}, "rectifier": {1, back}, "boojum-reflector": {1, back},
	} {
		before, after := w.load(name), w.after(w.load(name), 600)
		in, out := w.gliders(before), w.gliders(after)
		if int64(len(in)) != want[0] || len(out) != 1 || in[0].DX*out[0].DX+in[0].DY*out[0].DY != want[1] {
			t.Errorf("%s makes %+v of %+v", name, out, in)
		}
		e, _ := Lookup(name)
		id := ok(analysis.Identify(t.Context(), w.without("glider", before), analysis.Options{}))
		if !w.without("glider", after).Equal(w.without("glider", before)) || id.Start.Sign() != 0 || id.Period != int64(max(e.Period, 1)) {
			t.Errorf("%s is not restored, or its period is %d", name, id.Period)
		}
	}
}

func TestEatersSwallowGliders(t *testing.T) {
	w := newWorkshop(t)
	// Up to symmetry: so the four lanes of eater 2 are two.
	for name, want := range map[string]int{"eater-2": 2, "eater-3": 1, "eater-5": 2} {
		meals := 0
		for _, p := range ok(analysis.Collisions(t.Context(), w.load(name), w.load("glider"))) {
			if w.after(p, 60).Equal(w.without("glider", p)) {
				meals++
			}
		}
		if meals < want {
			t.Errorf("%s swallows a glider in %d ways, want %d", name, meals, want)
		}
	}
}

// Something active lies far off, so that the pattern does not repeat as a whole.
func TestEveryPhaseOfAnEntryIsOneObject(t *testing.T) {
	w := newWorkshop(t)
	for _, e := range All() {
		if e.Kind > Spaceship || testing.Short() && e.Period > 4 || e.Rule.States() > 2 {
			continue
		}
		ash := ok(analysis.Census(t.Context(), w.load(e.Name), analysis.Options{}))
		for phase := int64(0); phase < int64(e.Period); phase += 1 + int64(e.Period)/16 {
			p := ok(w.after(w.load(e.Name), phase).Union(w.load("r-pentomino").Shift(hashlife.Pt(0, -500))))
			all := ok(analysis.Objects(t.Context(), p))[1:]
			if len(ash.Objects) == 1 && ash.Objects[0].Count.BitLen() == 1 && (len(all) != 1 || all[0].Apgcode != ash.Objects[0].Apgcode) {
				t.Errorf("phase %d of %s is %d objects", phase, e.Name, len(all))
			}
		}
	}
}

func TestSwitchEnginesAreNamedByTheCodesOfASurvey(t *testing.T) {
	w := newWorkshop(t)
	names := []string{"block-laying-switch-engine", "glider-producing-switch-engine"}
	if testing.Short() {
		names = names[:1]
	}
	for _, name := range names {
		named := func(o analysis.Object) bool {
			e, _ := ByApgcode(w.load(name).Rule(), o.Apgcode)
			return e.Name == name
		}
		if ash := ok(analysis.Census(t.Context(), w.load(name), analysis.Options{Engines: true})); !slices.ContainsFunc(ash.Objects, named) {
			t.Errorf("%s is surveyed as %v", name, ash.Objects)
		}
	}
}
