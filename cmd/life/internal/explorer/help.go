package explorer

import "cmp"

// help lists every key, in two columns if they fit.
type help struct {
	under  overlay // what to return to
	scroll int
}

const (
	helpKeysWidth   = 14
	helpColumnWidth = 39
)

func (a *app) openHelp() { a.overlay = &help{under: a.overlay} }

func (h *help) press(a *app, k key) {
	switch k {
	case keyUp:
		h.scroll--
	case keyDown:
		h.scroll++
	case "q":
		a.overlay = h.under
		a.quit()
	default:
		a.overlay = h.under
	}
}

func (h *help) draw(a *app, c *canvas) {
	columns := [][]line{
		helpLines(a.theme, timeKeys, viewKeys, generalKeys),
		helpLines(a.theme, worldKeys, editorKeys),
	}
	if c.width < 2*helpColumnWidth+2 {
		columns = [][]line{append(append(columns[0], nil), columns[1]...)}
	}
	rows := max(len(columns[0]), len(columns[len(columns)-1]))
	card := c.bounds().centred(len(columns)*(helpColumnWidth+2)+2, rows+2)
	footer := " any key closes "
	if card.height < rows+2 {
		footer = " up, down scroll ·" + footer
	}
	inside := c.card(card, a.theme, " Keys ", footer)
	h.scroll = max(0, min(h.scroll, rows-inside.height))
	for i, column := range columns {
		width := inside.width / len(columns)
		area := rect{inside.x + i*width + max(0, width-helpColumnWidth)/2, inside.y, min(width, helpColumnWidth), inside.height}
		c.lines(area, column[min(h.scroll, len(column)):])
	}
}

func helpLines(t theme, sections ...section) []line {
	var lines []line
	for _, s := range sections {
		lines = append(lines, line{{s.title, t.heading}})
		for _, b := range s.bindings {
			lines = append(lines, line{{padded(cmp.Or(b.label, b.keys), helpKeysWidth), t.accent}, {b.help, t.text}})
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1]
}
