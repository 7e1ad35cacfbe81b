package analysis

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/rule"
)

var soupsFlag = flag.Int("soups", 100, "how many soups of Life the quick census is compared on; other rules get a tenth")

func trials() int {
	if testing.Short() {
		return *soupsFlag / 25
	}
	return *soupsFlag
}

// bothWays returns the quick census of p, if there is one, and then that of the provers.
func bothWays(t *testing.T, p pattern) (quick, proved string) {
	must(algebra.Do(t.Context(), func(ops *algebra.Ops) (bool, error) {
		found, ok := quickCensus(ops, p, Options{})
		if ok {
			quick, proved = fmt.Sprint(found), fmt.Sprint(must(provedCensus(ops, p, Options{})))
		}
		return ok, nil
	}))
	return quick, proved
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheQuickCensusIsThatOfTheProvers(t *testing.T) {
	for n, c := range []struct {
		rule     string
		symmetry hashlife.Symmetry
		side     int64
		tenths   int
	}{
		{"B3/S23", hashlife.C1, 16, 10}, {"B3/S23", hashlife.D8, 31, 1}, {"B3/S23", hashlife.D2, 32, 1},
		{"B36/S23", hashlife.C1, 16, 1}, {"B3678/S34678", hashlife.C1, 16, 1}, {"B3/S2-i34q", hashlife.C1, 16, 1},
		{"B368/S245", hashlife.C1, 16, 1}, {"B36/S125", hashlife.C1, 16, 1}, {"B2/S34H", hashlife.C1, 16, 1},
		{"B017/S1", hashlife.C1, 5, 1},
	} {
		if testing.Short() && n > 0 {
			break
		}
		t.Run(fmt.Sprint(c.rule, " ", c.symmetry), func(t *testing.T) {
			u, r := must(hashlife.New(hashlife.Options{Memory: 256 << 20, Threads: 1})), must(rule.Parse(c.rule))
			soups, answered := trials()*c.tenths/10, 0
			for i := range soups {
				seed := fmt.Sprint("life", i)
				quick, proved := bothWays(t, must(u.Soup(t.Context(), r, hashlife.SoupOptions{Width: c.side, Height: c.side, Density: 0.5, Seed: seed, Symmetry: c.symmetry})))
				if quick != proved {
					t.Errorf("%s:\nquick  %s\nproved %s", seed, quick, proved)
				} else if quick != "" {
					answered++
				}
			}
			if t.Logf("%d of %d were answered quickly", answered, soups); 2*answered < soups {
				t.Error("that is too few to show anything")
			}
		})
	}
}

// Soups seldom have ships that graze something, or meet again far out.
func TestTheQuickCensusFollowsShipsThatPassAndMeet(t *testing.T) {
	parts := [][]cell{
		{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},                                               // glider
		{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},                                               // and again
		{{}, {X: 3}, {X: 4, Y: 1}, {Y: 2}, {X: 4, Y: 2}, {X: 1, Y: 3}, {X: 2, Y: 3}, {X: 3, Y: 3}, {X: 4, Y: 3}}, // lightweight spaceship
		{{}, {X: 1}, {X: 2}}, // blinker
		{{}, {X: 1}, {X: 2}, {X: 3}, {X: 4}, {X: 5}, {X: 6}, {X: 7}, {X: 8}, {X: 9}}, // becomes a pentadecathlon
	}
	u, random := must(hashlife.New(hashlife.Options{Memory: 256 << 20, Threads: 1})), rand.New(rand.NewPCG(1, 5))
	answered := 0
	for trial := range trials() {
		p, spread := u.Empty(rule.Rule{}), int64(24<<random.IntN(3))
		for range 2 + random.IntN(5) {
			p = must(algebra.Do(t.Context(), func(ops *algebra.Ops) (pattern, error) {
				part := ops.Advance(ops.Build(p, slices.Values(parts[random.IntN(len(parts))])), random.Int64N(4))
				part = ops.Orient(part.WithGeneration(p.Generation()), hashlife.Orientation(random.IntN(8)))
				return ops.Union(p, part.Shift(hashlife.Pt(random.Int64N(spread), random.Int64N(spread)))), nil
			}))
		}
		if quick, proved := bothWays(t, p); quick != proved {
			t.Errorf("trial %d:\nquick  %s\nproved %s", trial, quick, proved)
		} else if quick != "" {
			answered++
		}
	}
	if 10*answered < 9*trials() {
		t.Errorf("only %d of %d were answered quickly", answered, trials())
	}
}

func BenchmarkCensusOfASoup(b *testing.B) {
	ways := map[string]func(pattern){
		"census": func(p pattern) { must(Census(b.Context(), p, Options{})) },
		"provers alone": func(p pattern) {
			must(algebra.Do(b.Context(), func(ops *algebra.Ops) (Ash, error) { return provedCensus(ops, p, Options{}) }))
		},
	}
	for name, census := range ways {
		b.Run(name, func(b *testing.B) {
			u := must(hashlife.New(hashlife.Options{Threads: 1}))
			for i := 0; b.Loop(); i++ {
				census(must(u.Soup(b.Context(), rule.Rule{}, hashlife.SoupOptions{Density: 0.5, Seed: fmt.Sprint("life", i%1000)})))
			}
		})
	}
}
