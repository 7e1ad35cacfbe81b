package chart

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/cmd/life/internal/units"
)

func counts(values ...int64) []*big.Int {
	all := make([]*big.Int, len(values))
	for i, v := range values {
		all[i] = big.NewInt(v)
	}
	return all
}

func tent() Chart {
	return Chart{Title: "</title><script>", XLabel: "time", YLabel: "cells", X: counts(0, 50, 100), Lines: []Line{{"a", counts(0, 20, 0)}}}
}

func TestTicks(t *testing.T) {
	n := big.NewInt
	for want, a := range map[string]axis{
		"0 1":                           linearAxis(n(0), 5, atTick),
		"0 500 1,000 1,500":             linearAxis(n(1057), 5, atTick),
		"0 1,000 2,000 3,000":           linearAxis(n(3206), 5, atLast),
		"0 5e16 1e17 1.5e17 2e17":       linearAxis(n(166666666666666713), 5, atTick),
		"0 5e9999 1e10000":              linearAxis(units.PowerOfTen(10000), 2, atLast),
		"1 10 100 1,000 10,000":         logAxis(n(7), n(1057), 5, atTick),
		"10 100":                        logAxis(n(36), n(100), 5, atTick),
		"0 1 10":                        logAxis(n(0), n(0), 5, atTick),
		"0 1 1e20 1e40 1e60 1e80 1e100": logAxis(n(0), units.PowerOfTen(100), 5, atLast),
	} {
		var labels []string
		for i, tick := range a.ticks {
			labels = append(labels, tick.label)
			if !(tick.at >= 0 && tick.at <= 1) || i > 0 && tick.at <= a.ticks[i-1].at {
				t.Errorf("%s: tick %s is at %v", want, tick.label, tick.at)
			}
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPlacesBeyondFloat64(t *testing.T) {
	if got := linearAxis(units.PowerOfTen(1001), 5, atLast).place(units.PowerOfTen(1000)); math.Abs(got-0.1) > 1e-9 {
		t.Errorf("linear: %v", got)
	}
	if got := logAxis(big.NewInt(1), units.PowerOfTen(2000), 5, atLast).place(units.PowerOfTen(500)); math.Abs(got-0.25) > 1e-9 {
		t.Errorf("log: %v", got)
	}
}

func TestTextWithTwoLines(t *testing.T) {
	c := tent()
	c.Lines = append(c.Lines, Line{"b", counts(10, 10, 10)})
	var out strings.Builder
	if err := c.WriteText(&out, Terminal{Columns: 25, Rows: 10}); err != nil {
		t.Fatal(err)
	}
	const want = `</title><script>
cells   O a   * b
20 ┤         OO
   │       OOO OOO
10 ┤********************
   │  OOO           OOO
 0 ┤OO                OO
   └┬─────────┬────────┬
    0        50       100
            time
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestTextFitsItsTerminal(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 500 {
		value := func() *big.Int { return new(big.Int).Lsh(big.NewInt(random.Int64N(20)), random.UintN(1+uint(i))) }
		c := Chart{X: []*big.Int{new(big.Int), value()}, Lines: []Line{{Y: []*big.Int{value(), value()}}}, Log: i%2 == 0}
		room := Terminal{Columns: 40 + random.IntN(100), Rows: 10 + random.IntN(30)}
		var out strings.Builder
		if err := c.WriteText(&out, room); err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(strings.Lines(out.String()))
		if len(lines) > room.Rows || slices.ContainsFunc(lines, func(l string) bool { return len([]rune(l)) > room.Columns+1 }) {
			t.Fatalf("does not fit %+v:\n%s", room, out.String())
		}
	}
}

func TestSVG(t *testing.T) {
	var file bytes.Buffer
	if err := tent().WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Title string   `xml:"title"`
		Words []string `xml:"g>text"`
		Lines []struct {
			Points string `xml:"points,attr"`
		} `xml:"g>polyline"`
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{tent().Title, "time", "cells", "100", "20"} {
		if !slices.Contains(svg.Words, want) {
			t.Errorf("no %q in %q", want, svg.Words)
		}
	}
	if got := svg.Lines[len(svg.Lines)-1].Points; svg.Title != tent().Title || got != "84.0,394.0 422.0,76.0 760.0,394.0" {
		t.Errorf("title %q, line %s", svg.Title, got)
	}
}

func TestPNGDrawsTheLineThroughItsPoints(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	var file bytes.Buffer
	if err := tent().WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for p, onLine := range map[point]bool{{0.25, 0.5}: true, {0.5, 1}: true, {0.9, 0.2}: true, {0.5, 0.4}: false} {
		at := inPixels(onPage(p))
		if got := img.At(int(at.x), int(at.y)); (got == tent().color(0)) != onLine {
			t.Errorf("%v is %v", p, got)
		}
	}
}

func TestThinningKeepsPeaks(t *testing.T) {
	line := make([]point, 10_000)
	for i := range line {
		line[i] = point{float64(i) / 10_000, 0.5}
	}
	line[4408].y, line[77].y = 1, 0
	kept := thinned(line, 10)
	if len(kept) != 22 || !slices.Contains(kept, line[4408]) || !slices.Contains(kept, line[77]) {
		t.Errorf("kept %v", kept)
	}
}
