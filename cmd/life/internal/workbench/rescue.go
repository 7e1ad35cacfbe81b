package workbench

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/life/life/formats"
)

// A rescued drawing is a macrocell file, which holds any pattern. Each has a
// name of its own, so that benches can share a folder without locks.
const (
	rescuePrefix, rescueSuffix = "drawing-", ".mc"
	// drawnUnder begins a last comment, with the rule, if the file may need another to hold the species or states.
	drawnUnder = "Drawn under "
)

// rescue writes each unsaved drawing to the state folder, or failing that to a
// temporary one, and returns the files.
func (b *Bench) rescue() (paths []string, failure error) {
	for _, w := range slices.Backward(b.history.drawings(b.World)) {
		path, err := w.rescue(b.stateFolder)
		if err == nil {
			b.Discard(w.rescued)
		} else if spare, spareErr := os.MkdirTemp("", "life"); spareErr == nil {
			path, err = w.rescue(spare)
		}
		if err != nil {
			failure = err
			continue
		}
		paths = append(paths, path)
	}
	return paths, failure
}

func (w World) rescue(folder string) (path string, err error) {
	ctx, document, r := context.Background(), w.about, w.Rule()
	if w.hidesSpecies() || !takesSpecies(w.drawn.Rule()) || !takesSpecies(r) {
		document.Comments = append(slices.Clip(document.Comments), drawnUnder+r.String())
		r = w.drawn.Rule().WithGrid(r.Grid())
	}
	start, err := w.beginning(ctx, w.drawn, r)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	path = filepath.Join(folder, rescuePrefix+time.Now().Format("20060102-150405-")+strings.ToLower(rand.Text()[:8])+rescueSuffix)
	_, err = formats.Encoder{Format: formats.Macrocell}.WriteFile(ctx, path, withCells(document, start.Now.Pattern))
	return path, err
}

// A Rescued is a drawing that an earlier run left in the state folder.
type Rescued struct {
	Path string
	Time time.Time
}

// Rescued lists the drawings that wait to be recovered, the newest first.
func (b *Bench) Rescued() []Rescued {
	var found []Rescued
	open := b.history.drawings(b.World)
	files, _ := os.ReadDir(b.stateFolder) // a missing folder has nothing to offer
	for _, file := range files {
		path := filepath.Join(b.stateFolder, file.Name())
		ours := strings.HasPrefix(file.Name(), rescuePrefix) && strings.HasSuffix(path, rescueSuffix)
		if info, err := file.Info(); err == nil && ours && !slices.ContainsFunc(open, func(w World) bool { return w.rescued == path }) {
			found = append(found, Rescued{path, info.ModTime()})
		}
	}
	slices.SortFunc(found, func(x, y Rescued) int { return y.Time.Compare(x.Time) })
	return found
}

// Recover makes a rescued drawing the world, as unsaved as it was. Its file
// stays until the drawing is saved, rescued again or given up.
func (b *Bench) Recover(path string) {
	b.changeWorld("Recovering", func(ctx context.Context, _ World) (World, error) {
		d, err := formats.Decoder{}.ReadFile(ctx, b.Universe, path)
		if err != nil {
			return World{}, err
		}
		p, r, comments := d.Pattern, d.Pattern.Rule(), d.Comments
		if last := len(comments) - 1; last >= 0 && strings.HasPrefix(comments[last], drawnUnder) {
			if text := comments[last][len(drawnUnder):]; text == r.String() {
				comments = comments[:last]
			} else if under, err := b.Rules.library.Parse(text); err == nil {
				r, comments = under, comments[:last]
			}
		}
		return World{about: formats.Document{Comments: comments}, editedComments: comments, rescued: path}.holding(ctx, p, r)
	}, func() {
		b.World.edit = b.history.nextEdit()
		b.begin(2)
		b.Clock.halt()
		b.say(drawingBack, "Your drawing is back, and not saved yet.")
	})
}

// Discard deletes a rescued drawing, if path names one.
func (b *Bench) Discard(path string) {
	if path != "" && path != b.World.Path {
		_ = os.Remove(path) // at worst it is offered again
	}
}
