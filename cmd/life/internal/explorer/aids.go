package explorer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/life/life/cmd/life/internal/chart"
	"github.com/life/life/cmd/life/internal/workbench"
)

// drawGraph plots the population in the lower right corner.
func (p *panels) drawGraph(c *canvas) {
	stage := p.stage()
	width, height := min(max(stage.width/3, 44), stage.width), min(max(stage.height/3, 10), stage.height)
	inside := c.card(stage.inset(stage.width-width, stage.height-height, 0, 0), p.theme, " Population ", " G closes ")
	const captions = 2 // the chart's title and legend, for which the card's own stands
	var text strings.Builder
	_ = p.bench.Graph().WriteText(&text, chart.Terminal{Columns: inside.width, Rows: inside.height + captions}) // a Builder cannot fail
	for i, row := range strings.Split(text.String(), "\n")[captions:] {
		if !p.theme.unicode {
			row = strings.Map(brailleAsStar, row)
		}
		c.write(inside.row(i), line{{row, p.theme.text}})
	}
}

func brailleAsStar(r rune) rune {
	if unicode.Is(unicode.Braille, r) {
		return '*'
	}
	return r
}

// drawReport shows the answer of identify or census in the upper right corner.
func (p *panels) drawReport(c *canvas, r *workbench.Report) {
	stage, t := p.stage(), p.theme
	width, labels := min(44, stage.width), 0
	for _, fact := range r.Facts {
		labels = max(labels, textWidth(fact.Label)+2)
	}
	for _, fact := range r.Facts {
		if !strings.Contains(fact.Value, " ") { // a number or a code is easier to copy from one line
			width = min(max(width, labels+textWidth(fact.Value)+4), stage.width)
		}
	}
	lines := wrap(r.Summary, width-4, t.text)
	for _, fact := range r.Facts {
		for _, part := range wrap(fact.Value, max(width-4-labels, 1), t.text) {
			lines, fact.Label = append(lines, append(line{{padded(fact.Label, labels), t.accent}}, part...)), ""
		}
	}
	if room := max(stage.height-2, 1); len(lines) > room {
		lines = slices.Replace(lines, room-1, len(lines), line{{"and more", t.faint}})
	}
	card := stage.intersect(rect{stage.x + stage.width - width, stage.y, width, len(lines) + 2})
	c.lines(c.card(card, t, " "+r.Title+" ", " Esc closes ").inset(1, 0, 1, 0), lines)
}
