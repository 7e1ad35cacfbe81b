package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// parsed makes an answer a value and uses it, unless it is wrong.
func parsed[T any](parse func(string) (T, error), use func(T)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			use(value)
		}
		return err
	}
}

func (a *app) askGeneration() {
	a.ask(question{label: "Go to generation", hint: "such as 1000, 1e18 or 2^100"}, parsed(units.ParseCount, a.bench.Clock.TravelTo))
}

func (a *app) askStep() {
	a.ask(question{label: "Generations per step", hint: "such as 30, 1e6 or 2^64"}, parsed(func(text string) (*big.Int, error) {
		n, err := units.ParseCount(text)
		if err == nil && n.Sign() == 0 {
			err = errors.New("a step is at least 1 generation")
		}
		return n, err
	}, a.bench.Clock.SetStep))
}

func (a *app) askRule() {
	a.ask(question{label: "Rule", answer: a.bench.World.Rule().String(), hint: "such as B36/S23, Seeds or B3/S23:T80,40"}, a.bench.SetRule)
}

func (a *app) askBoardSize() {
	board := a.bench.Board()
	q := question{label: "Board size", answer: fmt.Sprintf("%dx%d", board.Width, board.Height), hint: "width x height"}
	a.ask(q, parsed(parseSize, a.bench.SetBoardSize))
}

func (a *app) askSoupSize() {
	a.ask(question{label: "Soup size", answer: a.bench.SoupSize().String(), hint: "width x height"}, parsed(parseSize, a.bench.SetSoupSize))
}

// parseSize reads the size of a board or a soup. One number is the side of a square.
func parseSize(text string) (units.Size, error) {
	sides := text
	if !strings.ContainsAny(text, "xX") {
		sides += "x" + text
	}
	s, err := units.ParseSize(sides)
	if err != nil || max(s.Width, s.Height) > rule.MaxGridSize {
		return units.Size{}, fmt.Errorf("%q is not a size: give a width and a height, such as 100x50", text)
	}
	return s, nil
}

func (a *app) askSpawnRate() {
	q := question{label: "Spawn rate", answer: units.Percent(a.bench.SpawnRate), hint: "the share of a soup that is alive"}
	a.ask(q, parsed(func(text string) (float64, error) {
		if n, err := strconv.ParseFloat(text, 64); err == nil && n > 1 {
			text += "%"
		}
		return ParseRate(text)
	}, a.bench.SetSpawnRate))
}

// ParseRate reads a share of cells above 0 and up to 1, written 0.35 or 35%.
func ParseRate(text string) (float64, error) {
	rate, err := units.ParseShare(text)
	if err != nil || rate == 0 {
		return 0, fmt.Errorf("%q is not a share of the cells: give one above 0 and up to 1, such as 0.35 or 35%%", text)
	}
	return rate, nil
}

func (a *app) askColour() {
	c := a.view.colour
	q := question{label: "Colour of live cells", answer: fmt.Sprintf("%d, %d, %d", c.R, c.G, c.B), hint: "R, G, B from 0 to 255"}
	a.ask(q, parsed(parseColour, func(c color.RGBA) { a.view.colour = c }))
}

func parseColour(text string) (color.RGBA, error) {
	malformed := fmt.Errorf("%q is not a colour: give R, G, B from 0 to 255, such as 255, 160, 0", text)
	fields := strings.Fields(strings.ReplaceAll(text, ",", " "))
	var channels [3]uint8
	if len(fields) != len(channels) {
		return color.RGBA{}, malformed
	}
	for i, field := range fields {
		value, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return color.RGBA{}, malformed
		}
		channels[i] = uint8(value)
	}
	return color.RGBA{R: channels[0], G: channels[1], B: channels[2], A: 255}, nil
}

// expandHome reads a leading ~ as a shell would.
func expandHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); ok && err == nil {
		return home + string(filepath.Separator) + rest
	}
	return path
}

func (a *app) askOpen() {
	a.ask(question{label: "Open", hint: "a file or a catalog name; Tab completes", tab: completeName}, func(name string) error {
		a.bench.Open(expandHome(name))
		return nil
	})
}

// completeName extends the text as far as all the files and entries that begin with it agree, and lists them.
func completeName(p *prompt) {
	folder, start := filepath.Split(string(p.field.text))
	var names []string
	files, _ := os.ReadDir(cmp.Or(expandHome(folder), ".")) // an unreadable folder has nothing to offer
	for _, file := range files {
		if file.IsDir() {
			names = append(names, file.Name()+string(filepath.Separator))
		} else {
			names = append(names, file.Name())
		}
	}
	if folder == "" {
		for _, entry := range catalog.All() {
			names = append(names, entry.Name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, start) })
	if p.hint = fmt.Sprintf("%d matching", len(names)); len(names) == 0 {
		return
	}
	agreed := []rune(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, string(agreed)) {
			agreed = agreed[:len(agreed)-1]
		}
	}
	if p.field.set(folder + string(agreed)); len(names) > 1 {
		p.matches = names
	}
}

func (a *app) askSave() {
	choices := []formats.Format{formats.RLE, formats.Cells, formats.Life105, formats.Life106, formats.Macrocell, formats.Apgcode}
	const byExtension = ".rle .mc .cells .lif; Tab: format"
	chosen := -1
	nextFormat := func(p *prompt) {
		if chosen++; chosen == len(choices) {
			chosen, p.hint = -1, byExtension
			return
		}
		p.hint = "format: " + choices[chosen].String()
	}
	w := a.bench.World
	// Nobody means to save the nothing that a drawing has become.
	start := w.Edited() && w.Now.Empty() && !w.AsDrawn()
	saveCarefully := func(path string, format formats.Format) {
		if save := func() { a.bench.Save(path, format, start) }; source.IsFile(path) {
			a.confirm("Overwrite "+path+"? It exists.", save)
		} else {
			save()
		}
	}
	q := question{label: "Save as", answer: cmp.Or(w.Path, "pattern.rle"), hint: byExtension, tab: nextFormat}
	q.toggle, q.above = &start, func() []line { return whatToSave(a.bench.World, start, a.theme) }
	a.ask(q, func(name string) error {
		path := expandHome(name)
		if chosen >= 0 {
			saveCarefully(path, choices[chosen])
			return nil
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder", name)
		}
		if filepath.Ext(path) == "" {
			path += ".rle"
		}
		format, known := formats.FormatOf(path)
		if !known {
			return fmt.Errorf("%s: end the name in .rle, .mc, .cells or .lif, or pick a format with Tab", name)
		}
		saveCarefully(path, format)
		return nil
	})
}

// whatToSave shows the choice between the present and the start, if they differ.
// It is drawn afresh, since a step may end while the prompt is open.
func whatToSave(w workbench.World, start bool, t theme) []line {
	if w.AsDrawn() {
		return nil
	}
	option := func(text string, chosen bool) span {
		if chosen {
			return span{"> " + text + " ", t.chosen}
		}
		return span{"  " + text + " ", t.faint}
	}
	present := "generation " + units.Spell(w.Now.Generation(), 9) + ", " + units.Plural(w.Now.Population, "cell")
	return []line{{{"Up/Down  ", t.accent}, option(present, !start), option("as it was at the start", start)}}
}
