package picture_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func text(t *testing.T, options picture.Text, p *hashlife.Pattern) string {
	t.Helper()
	var out strings.Builder
	if err := options.Write(&out, p); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	for name, c := range map[string]struct {
		options    picture.Text
		rule, rows string
		want       string
	}{
		"ascii":       {picture.Text{}, life, glider, ".O.\n..O\nOOO\n"},
		"blocks":      {picture.Text{Style: picture.Blocks}, life, glider, " ▀▄\n▀▀▀\n"},
		"braille":     {picture.Text{Style: picture.Braille}, life, glider, "⠬⠆\n"},
		"empty":       {picture.Text{}, life, "", ".\n"},
		"view":        {picture.Text{View: view(1, -1, 3, 3)}, life, glider, "...\nO..\n.O.\n"},
		"species":     {picture.Text{}, "Immigration", "O*.*", "O*.*\n"},
		"whole grid":  {picture.Text{}, "B3/S23:T4,3", "OO", "....\n..OO\n....\n"},
		"vast grid":   {picture.Text{}, "B3/S23:T4000,3000", "OO", "OO\n"},
		"framed grid": {picture.Text{Style: picture.Blocks}, "B3/S23:T3,2", "O", "█▀▀▀█\n█▄█▄█\n"},
		"off grid":    {picture.Text{View: view(-2, 0, 5, 1)}, "B3/S23:P2,2", "O", "..O..\n"},
		"shades":      {picture.Text{Columns: 3}, life, "OOOO....O OOOO OOOO OOOO", "O.+\n"},
		"view's rim":  {picture.Text{Columns: 2, View: view(0, 0, 3, 1)}, life, "O..O", "O.\n"},
		"colour":      {picture.Text{Color: true}, "Immigration", "O*", "\x1b[0;38;5;214mO\x1b[0;38;5;39m*\x1b[0m\n"},
		"two colours": {picture.Text{Style: picture.Blocks, Color: true}, "Immigration", "O *", "\x1b[0;38;5;214;48;5;39m▀\x1b[0m\n"},
	} {
		if got := text(t, c.options, drawn(c.rows).pattern(c.rule)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestFullScaleTextIsACellsFile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 40 {
		species := 1 + i%2
		area := image.Rect(0, 0, 1+random.IntN(200), 1+random.IntN(200)).Add(image.Pt(random.IntN(999)-500, -77))
		p := scattered(random, area, 1+random.IntN(300), species).pattern([]string{life, "Immigration"}[species-1])
		read := must(formats.Read(p.Universe(), strings.NewReader("!Name: test\n"+text(t, picture.Text{}, p)))).Pattern
		box, _ := p.Bounds()
		if !read.Shift(box.Corner()).Equal(p.WithRule(read.Rule())) {
			t.Fatalf("pattern %d reads back with other cells", i)
		}
	}
}

func TestEveryStyleShowsAThinStream(t *testing.T) {
	p := must(drawn(gosper).pattern(life).Advance(t.Context(), power10(18)))
	for style := picture.ASCII; style <= picture.Braille; style++ {
		rows := strings.Split(strings.TrimSuffix(text(t, picture.Text{Style: style, Columns: 80, Rows: 24}, p), "\n"), "\n")
		if len(rows) < 12 || len(rows) > 24 {
			t.Errorf("%v: %d rows", style, len(rows))
		}
		for i, row := range rows {
			if strings.Trim(row, ". ") == "" {
				t.Errorf("%v: the stream is broken at row %d", style, i)
			}
		}
	}
}
