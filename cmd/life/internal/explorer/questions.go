package explorer

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
)

// questions are what to ask for the controller's verbs that take text.
func (a *app) questions() map[control.Verb]question {
	b, c := a.bench, a.ctl.Palette().First
	return map[control.Verb]question{
		"go-to":      {label: "Go to generation", hint: "such as 1000, 1e18 or 2^100"},
		"step":       {label: "Generations per step", hint: "such as 30, 1e6 or 2^64"},
		"rule":       {label: "Rule", answer: b.World.Rule().String(), hint: "such as B36/S23, Seeds, B3/S23:T80,40 or 5,34,45,34,58"},
		"board-size": {label: "Board size", answer: b.Rules.BoardSize().String(), hint: "width x height"},
		"soup-size":  {label: "Soup size", answer: b.Soups.Size().String(), hint: "width x height"},
		"spawn-rate": {label: "Spawn rate", answer: units.Percent(b.Soups.Rate), hint: "the share of a soup that is alive"},
		"colour":     {label: "Colour of live cells", answer: fmt.Sprintf("%d, %d, %d", c.R, c.G, c.B), hint: "R, G, B from 0 to 255"},
	}
}

func (a *app) askState() {
	a.ask(question{label: "State to draw", hint: fmt.Sprintf("from 1 to %d", a.editor.LastState())}, a.editor.PickState)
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
	p.hint = fmt.Sprintf("%d matching", len(names))
	if len(names) == 0 {
		return
	}
	agreed := []rune(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, string(agreed)) {
			agreed = agreed[:len(agreed)-1]
		}
	}
	p.field.set(folder + string(agreed))
	if len(names) > 1 {
		p.matches = names
	}
}

func (a *app) askSave() {
	choices := source.Formats()
	const byExtension = ".rle .mc .cells .lif; Tab: format"
	chosen := -1
	nextFormat := func(p *prompt) {
		chosen++
		if chosen == len(choices) {
			chosen, p.hint = -1, byExtension
			return
		}
		p.hint = "format: " + choices[chosen].String()
	}
	w := a.bench.World
	start := w.Vanished()
	q := question{label: "Save as", answer: cmp.Or(w.Path, "pattern.rle"), hint: byExtension, tab: nextFormat}
	q.toggle, q.above = &start, func() []line { return whatToSave(a.bench.World, start, a.theme) }
	a.ask(q, func(name string) error {
		path := expandHome(name)
		if info, err := os.Stat(path); chosen < 0 && err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder", name)
		}
		if chosen < 0 && filepath.Ext(path) == "" {
			path += ".rle"
		}
		format, known := formats.FormatOf(path)
		if chosen >= 0 {
			format = choices[chosen]
		} else if !known {
			return fmt.Errorf("%s: end the name in .rle, .mc, .cells or .lif, or pick a format with Tab", name)
		}
		save := func() {
			a.bench.Save(path, format, start, func(loss string, yes func()) { a.confirm(loss+" Save anyway?", yes) })
		}
		if source.IsFile(path) {
			a.confirm("Overwrite "+path+"? It exists.", save)
		} else {
			save()
		}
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
