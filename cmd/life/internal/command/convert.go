package command

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

type convertOptions struct{ dir string }

func convertCommand() frame.Command {
	var o convertOptions
	return frame.Command{
		Name:    "convert",
		Args:    "SOURCE... [DEST]",
		Summary: "convert patterns to another format",
		About: `Writes SOURCE to DEST in the format of its extension: .rle, .cells, .lif or
.mc, each of which may add .gz. DEST may be - for stdout. Whatever the format
cannot hold is named in a warning.

With --dir it converts every SOURCE into that folder, goes on past a bad one,
and exits with 1 if any failed. A SOURCE may then be a folder or a zip, whose
subfolders are kept. Sources that would get the same destination are refused,
and so is one that would replace another file in a source folder.`,
		Examples: []string{
			"life convert gosper gun.cells",
			"life convert glider - --format apgcode",
			"life convert --format rle --dir converted *.lif --json",
			"life convert --format macrocell --dir converted collection",
			"life convert glider - --bare",
		},
		Flags:  []frame.Flag{frame.ValueFlag(&o.dir, frame.ParsePath, "dir", "", "convert every SOURCE into `DIR`, which is made if need be")},
		Shared: frame.Runs | frame.Writes | frame.PrintsJSON,
		Run:    files.With(o.run),
	}
}

// conversion is one source's task and outcome.
type conversion struct {
	Source      string   `json:"source"`
	Destination string   `json:"destination"`
	Error       *string  `json:"error"`
	Warnings    []string `json:"warnings"`
	refusal     error    // known before any is converted
}

func (o *convertOptions) run(c *files.Job) error {
	switch {
	case o.dir != "" && c.Output != "":
		return frame.Usagef("give either --dir or -o, not both")
	case o.dir != "":
		return o.convertAll(c)
	case c.Output == "" && len(c.Args) == 1:
		return frame.WithHint(frame.Usagef("missing DEST"), "name a file, or - for stdout")
	case len(c.Args) > 2 || len(c.Args) == 2 && (c.Output != "" || c.Expanded):
		return frame.WithHint(frame.Usagef("too many arguments"), "to convert several files: life convert --format FORMAT --dir DIR SOURCE...")
	case len(c.Args) == 2 && c.Args[1] == "":
		return frame.Usagef("DEST is empty")
	case len(c.Args) == 2:
		c.Output = c.Args[1]
	}
	conv := conversion{Source: c.Args[0], Destination: c.Output, Warnings: []string{}}
	if err := conv.run(c, nil); err != nil || !c.JSON {
		return err
	}
	return frame.WriteJSON(c.SummaryOutput(), []conversion{conv})
}

// run replaces no other file within the source folders, of which it takes the FileIdentity.
func (conv *conversion) run(c *files.Job, folders []string) error {
	if err := c.SetDestination(conv.Destination); err != nil {
		return err
	}
	loaded, err := c.Load(conv.Source)
	if err != nil {
		return err
	}
	written := c.Prepare(loaded.Document)
	if conv.wouldReplaceFileIn(folders) && !c.AlreadyHolds(written) {
		return fmt.Errorf("%s: not converted, because it would replace %s, which is in a source folder", conv.Source, conv.Destination)
	}
	lost, err := c.WritePrepared(written)
	conv.Warnings = units.Names(slices.Concat(loaded.Warnings, lost))
	return err
}

// convertAll is convert --dir.
func (o *convertOptions) convertAll(c *files.Job) error {
	c.Format = cmp.Or(c.Format, new(formats.RLE))
	if err := os.MkdirAll(o.dir, 0o777); err != nil {
		return err
	}
	all, walk := planConversions(c, o.dir)
	if c.Ctx.Err() != nil {
		return c.Ctx.Err()
	}
	var folders []string
	for _, name := range c.Args {
		if source.IsFolder(name) {
			folders = append(folders, files.FileIdentity(name))
		}
	}
	var finished atomic.Int64
	stop := c.Progress(func() string { return fmt.Sprintf("converted %d of %d", finished.Load(), len(all)) })
	defer stop()
	failed := 0
	for i := range all {
		conv := &all[i]
		err := conv.refusal
		if err == nil {
			err = os.MkdirAll(filepath.Dir(conv.Destination), 0o777)
		}
		if err == nil {
			err = conv.run(c, folders)
		}
		if c.Ctx.Err() != nil {
			return c.Ctx.Err()
		}
		if err != nil {
			failed++
			conv.Error = report.OrNull(frame.Message(err))
			c.PrintError(err)
		}
		finished.Add(1)
	}
	stop()
	if c.JSON {
		if err := frame.WriteJSON(c.Stdout, all); err != nil {
			return err
		}
	}
	c.NotePassedOver(walk)
	total := frame.Plural(len(all), "source")
	if failed > 0 {
		return fmt.Errorf("%d of %s could not be converted", failed, total)
	}
	c.Note("converted %s", total)
	return nil
}

// planConversions refuses the sources that would be written to the same file.
func planConversions(c *files.Job, dir string) (all []conversion, walk source.Walk) {
	sourcesOf := map[string][]string{} // by the FileIdentity of the destination
	walk = source.Walk{Except: dir, Visit: func(found source.Found) {
		path := filepath.Join(dir, found.Subfolder, source.Stem(found.Name)+c.Format.Extension())
		all = append(all, conversion{Source: found.Name, Destination: path, Warnings: []string{}, refusal: found.Err})
		if key := files.FileIdentity(path); found.Err == nil {
			sourcesOf[key] = append(sourcesOf[key], found.Name)
		}
	}}
	walk.Run(c.Ctx, c.Args)
	for i, conv := range all {
		sources := sourcesOf[files.FileIdentity(conv.Destination)]
		other := slices.IndexFunc(sources, func(name string) bool { return filepath.Clean(name) != filepath.Clean(conv.Source) })
		if other >= 0 && conv.refusal == nil {
			all[i].refusal = fmt.Errorf("%s: not converted, because %s would be written to %s too", conv.Source, sources[other], conv.Destination)
		}
	}
	return all, walk
}

// wouldReplaceFileIn reports whether the destination is a file within one of the folders, other than its own source.
func (conv *conversion) wouldReplaceFileIn(folders []string) bool {
	return source.IsFile(conv.Destination) && !source.SameFile(conv.Source, conv.Destination) && slices.ContainsFunc(folders, func(folder string) bool {
		below, err := filepath.Rel(folder, files.FileIdentity(conv.Destination))
		return err == nil && filepath.IsLocal(below)
	})
}
