package explorer

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
)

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
		a.open(expandHome(name))
		return nil
	})
}

// completeName extends the text as far as all the files and entries that begin with it agree.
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
	var agreed []rune
	matches := 0
	for _, name := range names {
		if !strings.HasPrefix(name, start) {
			continue
		}
		if matches++; matches == 1 {
			agreed = []rune(name)
		}
		for !strings.HasPrefix(name, string(agreed)) {
			agreed = agreed[:len(agreed)-1]
		}
	}
	p.hint = fmt.Sprintf("%d matching", matches)
	if matches > 0 {
		p.field.set(folder + string(agreed))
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
	q := question{label: "Save as", answer: cmp.Or(a.world.path, "pattern.rle"), hint: byExtension, tab: nextFormat}
	a.ask(q, func(name string) error {
		path := expandHome(name)
		if chosen >= 0 {
			a.saveCarefully(path, choices[chosen])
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
		a.saveCarefully(path, format)
		return nil
	})
}

func (a *app) saveCarefully(path string, format formats.Format) {
	if source.IsFile(path) {
		a.confirm("Overwrite "+path+"? It exists.", func() { a.save(path, format) })
		return
	}
	a.save(path, format)
}

func (a *app) save(path string, format formats.Format) {
	a.stopStep()
	w := a.world
	document := w.about
	document.Pattern = w.now.Pattern
	a.perform("Saving", func(ctx context.Context) (func(), error) {
		a.saving.Lock()
		defer a.saving.Unlock()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		warnings, err := formats.Encoder{Format: format}.WriteFile(ctx, path, &document)
		if err != nil {
			return nil, fmt.Errorf("not saved: %w", err)
		}
		return func() {
			a.history.saved, a.world.path = w.edit, path
			if a.say("Saved " + path); len(warnings) > 0 {
				a.warn("Saved " + remarks("", warnings))
			}
		}, nil
	})
}
