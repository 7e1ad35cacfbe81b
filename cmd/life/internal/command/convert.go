package command

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
)

type convertOptions struct{ dir string }

func convertCommand() command {
	var o convertOptions
	return command{
		name:    "convert",
		args:    "SOURCE... [DEST]",
		summary: "convert patterns to another format",
		about: `Writes SOURCE to DEST in the format of its extension: .rle, .cells, .lif or
.mc, each of which may add .gz. DEST may be - for stdout. Whatever the format
cannot hold is named in a warning.

With --dir it converts every SOURCE into that folder, goes on past a bad one,
and exits with 1 if any failed. A SOURCE may then be a folder, whose
subfolders are kept. Sources that would get the same destination are refused,
and so is one that would replace another file in a source folder.`,
		examples: []string{
			"life convert gosper gun.cells",
			"life convert glider - --format apgcode",
			"life convert --format rle --dir converted *.lif --json",
			"life convert --format macrocell --dir converted collection",
			"life convert glider - --bare",
		},
		flags:  []cli.Flag{valueFlag(&o.dir, parsePath, "dir", "", "convert every SOURCE into `DIR`, which is made if need be")},
		shared: reads | writes | printsJSON,
		run:    o.run,
	}
}

// conversion is one source's job and outcome.
type conversion struct {
	Source      string   `json:"source"`
	Destination string   `json:"destination"`
	Error       *string  `json:"error"`
	Warnings    []string `json:"warnings"`
	obstacle    error    // found in walking a folder
	protected   bool     // the destination is another file in a source folder
}

func (o *convertOptions) run(c *invocation) error {
	switch {
	case o.dir != "" && c.output != "":
		return usagef("give either --dir or -o, not both")
	case o.dir != "":
		return o.convertAll(c)
	case c.output == "" && len(c.args) == 1:
		return withHint(usagef("missing DEST"), "name a file, or - for stdout")
	case len(c.args) > 2 || len(c.args) == 2 && (c.output != "" || c.expanded):
		return withHint(usagef("too many arguments"), "to convert several files: life convert --format FORMAT --dir DIR SOURCE...")
	case len(c.args) == 2:
		if c.output = c.args[1]; c.output == "" {
			return usagef("DEST is empty")
		}
	}
	dest, err := c.destination()
	if err != nil {
		return err
	}
	job := conversion{Source: c.args[0], Destination: dest.path, Warnings: []string{}}
	if err := job.run(c, dest.format); err != nil || !c.json {
		return err
	}
	return writeJSON(c.summaryStream(), []conversion{job})
}

func (job *conversion) run(c *invocation, format formats.Format) error {
	dest := destination{job.Destination, format}
	c.targets = []target{{dest.path, &format}}
	loaded, err := c.loadSource(job.Source)
	if err != nil {
		return err
	}
	doc := loaded.Document
	if err := c.checkProgress(dest.path, loaded, doc.Pattern.Generation()); err != nil {
		return err
	}
	written := c.labels.apply(selfContained(doc, dest), format)
	if job.protected && !c.alreadyHolds(dest, written) {
		return fmt.Errorf("%s: not converted, because it would replace %s, which is in a source folder", job.Source, job.Destination)
	}
	lost, err := c.writeAsItIs(dest, written)
	for _, warning := range slices.Concat(doc.Warnings, lost) {
		job.Warnings = append(job.Warnings, warning.String())
	}
	return err
}

// convertAll is convert --dir.
func (o *convertOptions) convertAll(c *invocation) error {
	format := *cmp.Or(c.format, new(formats.RLE))
	if err := os.MkdirAll(o.dir, 0o777); err != nil {
		return err
	}
	jobs, rivals := planConversions(c.args, o.dir, format)
	folders := sourceFolders(c.args)
	var finished atomic.Int64
	stop := c.progress(func() string { return fmt.Sprintf("converted %d of %d", finished.Load(), len(jobs)) })
	defer stop()
	failed := 0
	for i := range jobs {
		job := &jobs[i]
		err := cmp.Or(job.obstacle, rivals.check(job))
		if err == nil {
			err = os.MkdirAll(filepath.Dir(job.Destination), 0o777)
		}
		if err == nil {
			err = checkWritable(job.Destination)
		}
		if err == nil {
			job.protected = job.wouldReplaceFileIn(folders)
			err = job.run(c, format)
		}
		if c.ctx.Err() != nil {
			return c.ctx.Err()
		}
		if err != nil {
			failed++
			job.Error = orNull(message(err))
			c.printError(err)
		}
		finished.Add(1)
	}
	stop()
	return reportConversions(c, jobs, failed)
}

func reportConversions(c *invocation, jobs []conversion, failed int) error {
	if c.json {
		if err := writeJSON(c.stdout, jobs); err != nil {
			return err
		}
	}
	total := plural(len(jobs), "source")
	if failed > 0 {
		return fmt.Errorf("%d of %s could not be converted", failed, total)
	}
	c.note("converted %s", total)
	return nil
}

// claims lists, for each destination of a batch, the sources that would be written to it.
type claims map[string][]string

func planConversions(sources []string, dir string, format formats.Format) ([]conversion, claims) {
	var jobs []conversion
	all := claims{}
	for found := range source.Walk(sources, dir) {
		path := filepath.Join(dir, found.Subfolder, stem(found.Name)+format.Extension())
		jobs = append(jobs, conversion{Source: found.Name, Destination: path, Warnings: []string{}, obstacle: found.Err})
		if key := fileIdentity(path); found.Err == nil {
			all[key] = append(all[key], found.Name)
		}
	}
	return jobs, all
}

func (all claims) check(job *conversion) error {
	for _, rival := range all[fileIdentity(job.Destination)] {
		if filepath.Clean(rival) != filepath.Clean(job.Source) {
			return fmt.Errorf("%s: not converted, because %s would be written to %s too", job.Source, rival, job.Destination)
		}
	}
	return nil
}

// sourceFolders returns the fileIdentity of each source that is a folder.
func sourceFolders(sources []string) (folders []string) {
	for _, name := range sources {
		if source.IsFolder(name) {
			folders = append(folders, fileIdentity(name))
		}
	}
	return folders
}

// wouldReplaceFileIn reports whether the destination is a file within one of the folders, other than the job's own source.
func (job *conversion) wouldReplaceFileIn(folders []string) bool {
	return source.IsFile(job.Destination) && !source.SameFile(job.Source, job.Destination) && slices.ContainsFunc(folders, func(folder string) bool {
		below, err := filepath.Rel(folder, fileIdentity(job.Destination))
		return err == nil && filepath.IsLocal(below)
	})
}

// fileIdentity is equal for two paths that would be one file: through a link, or
// on systems whose file names usually ignore case.
func fileIdentity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}

// stem is a source's name without its folder and extensions.
func stem(name string) string {
	if name == source.Stdin {
		return "stdin"
	}
	if source.IsText(name) {
		return "pattern"
	}
	base := filepath.Base(name)
	if strings.EqualFold(filepath.Ext(base), ".gz") {
		base = base[:len(base)-len(".gz")]
	}
	if _, known := formats.FormatOf(base); known || strings.EqualFold(filepath.Ext(base), ".txt") {
		return strings.TrimSuffix(base, filepath.Ext(base))
	}
	return base
}
