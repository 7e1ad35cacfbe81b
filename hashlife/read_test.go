package hashlife_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/naive"
	"github.com/life/life/hashlife/internal/steptest"
)

func TestDensityCountsCells(t *testing.T) {
	random, u := seeded(20), newUniverse(hashlife.Options{})
	for range steptest.Size(10, 3) {
		r := eitherRule(random)
		w := randomWorld(random, r, 200)
		p := patternOf(u, r, w)
		for range 12 {
			x, y := boundsOf(w).X.Int64()+random.Int64N(200)-150, boundsOf(w).Y.Int64()+random.Int64N(200)-150
			window := hashlife.Window{Corner: hashlife.Pt(x, y), Scale: hashlife.Level(random.IntN(11)), Width: 1 + random.IntN(150), Height: 1 + random.IntN(150)}
			live, second := make([]float64, window.Width*window.Height), make([]float64, window.Width*window.Height)
			for c, species := range w {
				column, row := int((c.X-x)>>window.Scale), int((c.Y-y)>>window.Scale)
				if column >= 0 && column < window.Width && row >= 0 && row < window.Height {
					share := 1 / float64(int(1)<<(2*window.Scale))
					live[row*window.Width+column] += share
					second[row*window.Width+column] += share * float64(species-1)
				}
			}
			if r.States() == 2 {
				second = nil
			}
			if got := p.Density(window); !slices.Equal(got.Live, live) || !slices.Equal(got.Second, second) {
				t.Fatalf("window %+v shows other shares", window)
			}
		}
	}
}

func TestDensityNeverHidesACell(t *testing.T) {
	p := patternOf(newUniverse(hashlife.Options{}), life, drawn(glider))
	corner := new(big.Int).Lsh(big.NewInt(-1), 5000)
	got := p.Density(hashlife.Window{Corner: hashlife.Point{X: corner}, Scale: 5000, Width: 2, Height: 1}).Live
	if got[0] != 0 || got[1] <= 0 {
		t.Errorf("shares %v, want only the second above 0", got)
	}
}

func TestAtAndEqualAndFingerprintSeeEveryCell(t *testing.T) {
	random, u := seeded(21), newUniverse(hashlife.Options{})
	for range 30 {
		r := eitherRule(random)
		w := randomWorld(random, r, 90)
		dx, dy := random.Int64N(1000), -random.Int64N(1000)
		p := patternOf(u, r, w)
		translate := patternOf(u, r, moved(w, func(c naive.Cell) naive.Cell { return naive.Cell{X: c.X + dx, Y: c.Y + dy} }))
		if p.Fingerprint() != translate.Fingerprint() || !p.Shift(hashlife.Pt(dx, dy)).Equal(translate) || len(w) > 0 && p.Equal(translate) {
			t.Fatal("a translate must have the same fingerprint, and be equal only once shifted")
		}

		cell := naive.Cell{X: boundsOf(w).X.Int64() + random.Int64N(20), Y: boundsOf(w).Y.Int64() + random.Int64N(20)}
		if got := translate.Shift(hashlife.Pt(-dx, -dy)).At(hashlife.Pt(cell.X, cell.Y)); uint8(got) != w[cell] {
			t.Fatalf("at %v: state %d, want %d", cell, got, w[cell])
		}
		if w[cell] = (w[cell] + 1) % uint8(r.States()); w[cell] == 0 {
			delete(w, cell)
		}
		changed := patternOf(u, r, w).Shift(hashlife.Pt(dx, dy))
		if changed.Equal(translate) || translate.Equal(changed) || changed.Fingerprint() == translate.Fingerprint() {
			t.Fatalf("a change at %v went unseen", cell)
		}
	}
}

func TestSquaresRebuildThePattern(t *testing.T) {
	random, u := seeded(22), newUniverse(hashlife.Options{})
	for i := range 40 {
		r := eitherRule(random)
		w := randomWorld(random, r, int64(1+3*i))
		centre := boundsOf(w).Corner().Add(hashlife.Pt(random.Int64N(int64(1+i*i)), -random.Int64N(5)))
		b := u.NewTreeBuilder(r)
		if err := patternOf(u, r, w).EachSquare(centre, func(s hashlife.Square) bool { return b.Add(s) == nil }); err != nil {
			t.Fatal(err)
		}
		checkCells(t, must(b.Pattern(centre)), w)
	}
}

func TestTreeBuilderRefusesMalformedSquares(t *testing.T) {
	b := newUniverse(hashlife.Options{}).NewTreeBuilder(life)
	if err := b.Add(hashlife.Square{Level: 3, Leaf: true, Cells: 1 << 9}); err != nil {
		t.Fatal(err)
	}
	for _, s := range []hashlife.Square{
		{Level: 4, Children: [4]uint32{2}},
		{Level: 5, Children: [4]uint32{1}},
		{Level: 4, Leaf: true},
		{Level: 1, Leaf: true, States: [4]hashlife.State{3}},
		{Level: 0},
	} {
		if b.Add(s) == nil {
			t.Errorf("took %+v", s)
		}
	}
	checkCells(t, must(b.Pattern(hashlife.Pt(0, 0))), naive.World{{X: -3, Y: -3}: 1})
}

func TestRunsOfDistantCellsRebuildThePattern(t *testing.T) {
	random, u := seeded(23), newUniverse(hashlife.Options{})
	for _, exponent := range []int64{9, 18, 19, 40} {
		r := eitherRule(random)
		near := patternOf(u, r, randomWorld(random, r, 60))
		far := hashlife.Point{X: tenTo(exponent), Y: big.NewInt(7)}
		p := must(must(near.Union(near.Shift(far))).Union(near.Shift(hashlife.Pt(0, 0).Sub(hashlife.Point{X: far.X, Y: far.X}))))
		b := u.NewBuilder(r)
		var last *hashlife.Point
		for run := range p.Runs() {
			at := hashlife.Pt(run.X, run.Y)
			if run.Origin != nil {
				at = at.Add(*run.Origin)
			}
			if last != nil && (at.Y.Cmp(last.Y) < 0 || at.Y.Cmp(last.Y) == 0 && at.X.Cmp(last.X) <= 0) {
				t.Fatalf("a run at %v follows one at %v", at, last)
			}
			last = &at
			if err := b.Add(run); err != nil {
				t.Fatal(err)
			}
		}
		if !must(b.Pattern()).Equal(p) {
			t.Errorf("with cells 10^%d apart, the runs give other cells", exponent)
		}
	}
}

func TestLongRuns(t *testing.T) {
	for _, length := range []int64{9000, steptest.Size[int64](5_000_000, 50_000), 1<<63 - 1} {
		b := newUniverse(hashlife.Options{Memory: 1 << 20}).NewBuilder(life)
		runs := []hashlife.Run{{X: -77, Y: 5, Length: length, State: hashlife.Alive}, {X: 3, Y: 2000, Length: length, State: hashlife.Alive}}
		for _, run := range runs {
			if err := b.Add(run); err != nil {
				t.Fatal(err)
			}
		}
		p := must(b.Pattern())
		if want := new(big.Int).Lsh(big.NewInt(length), 1); p.Population().Cmp(want) != 0 {
			t.Errorf("population %v, want %v", p.Population(), want)
		}
		if length < 1e9 && !slices.Equal(slices.Collect(p.Runs()), runs) {
			t.Errorf("runs of %d cells come back as %v", length, slices.Collect(p.Runs()))
		}
	}
}

func TestBuilderTakesMoreLeavesThanItBuffers(t *testing.T) {
	random, w := seeded(24), naive.World{}
	for range 3000 {
		w[naive.Cell{X: random.Int64N(2000) - 1000, Y: random.Int64N(2000) - 1000}] = 1
	}
	checkCells(t, patternOf(newUniverse(hashlife.Options{Memory: 1 << 20}), life, w), w)
}

func TestRepeatsNeedsTheSameFuture(t *testing.T) {
	cells := patternOf(newUniverse(hashlife.Options{}), life, drawn(glider))
	for _, c := range []struct {
		earlier, later string
		by             hashlife.Point
		age            int64
		want           bool
	}{
		{"Life", "Life", hashlife.Pt(1, 1), 4, true},
		{"Life", "B36/S23", hashlife.Pt(0, 0), 4, false},
		{"Life", "Life:P20,20", hashlife.Pt(0, 0), 4, false},
		{"Life:T20,20", "Life:T30,30", hashlife.Pt(1, 1), 4, false},
		{"Life:T20,20", "Life:T20,20", hashlife.Pt(1, 1), 4, true},
		{"Life:P0,20", "Life:P0,20", hashlife.Pt(1, 0), 4, true},
		{"Life:P0,20", "Life:P0,20", hashlife.Pt(0, 1), 4, false},
		{"B03/S23", "B03/S23", hashlife.Pt(0, 0), 2, true},
		{"B03/S23", "B03/S23", hashlife.Pt(0, 0), 1, false},
	} {
		later := cells.WithRule(ruleOf(c.later)).Shift(c.by).WithGeneration(big.NewInt(c.age))
		if by, ok := later.Repeats(cells.WithRule(ruleOf(c.earlier))); ok != c.want || ok && !by.Equal(c.by) {
			t.Errorf("%+v: got %v, %v", c, by, ok)
		}
	}
}
