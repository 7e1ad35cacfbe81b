package command

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
)

// convertAll is convert --dir.
func (o *convertOptions) convertAll(c *invocation) error {
	format := formats.RLE
	if c.format != nil {
		format = *c.format
	}
	if err := os.MkdirAll(o.dir, 0o777); err != nil {
		return err
	}
	jobs, rivals := planConversions(c.args, o.dir, format)
	var finished atomic.Int64
	stop := c.progress(func() string { return fmt.Sprintf("converted %d of %d", finished.Load(), len(jobs)) })
	defer stop()
	failed := 0
	for i := range jobs {
		job := &jobs[i]
		err := rivals.check(job)
		if err == nil {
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
	total := units.Plural(big.NewInt(int64(len(jobs))), "source")
	if failed > 0 {
		return fmt.Errorf("%d of %s could not be converted", failed, total)
	}
	c.note("converted %s", total)
	return nil
}

// claims lists, for each destination of a batch, the sources that would be written to it.
type claims map[string][]string

func planConversions(sources []string, dir string, format formats.Format) ([]conversion, claims) {
	jobs, all := make([]conversion, len(sources)), claims{}
	for i, name := range sources {
		path := filepath.Join(dir, stem(name)+format.Extension())
		jobs[i] = conversion{Source: name, Destination: path, Warnings: []string{}}
		key := fileIdentity(path)
		all[key] = append(all[key], name)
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

// fileIdentity is equal for two paths that would be one file: through a link, or
// on systems whose file names usually ignore case.
func fileIdentity(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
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
	base := filepath.Base(name)
	if strings.EqualFold(filepath.Ext(base), ".gz") {
		base = base[:len(base)-len(".gz")]
	}
	if _, known := formats.FormatOf(base); known || strings.EqualFold(filepath.Ext(base), ".txt") {
		return strings.TrimSuffix(base, filepath.Ext(base))
	}
	return base
}
