package files

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// Destination is where a pattern goes, and in what format.
type Destination struct {
	Path   string
	Format formats.Format
}

func (d Destination) holdsEverything() bool { return source.HoldsEverything(d.Format) }

// SetDestination checks that a pattern can be written to path, in the format of its extension or of --format.
func (c *Job) SetDestination(path string) error {
	if err := c.CheckWritable(path); err != nil {
		return err
	}
	format, known := formats.FormatOf(path)
	if !known && c.Format == nil && !frame.IsStdout(path) && !IsDevice(path) {
		err := frame.Usagef("%s: the extension names no pattern format", path)
		return frame.WithHint(err, "use .rle, .cells, .lif or .mc (each may add .gz), or give --format")
	} else if !known {
		format = formats.RLE
	}
	c.Dest = Destination{path, *cmp.Or(c.Format, &format)}
	return nil
}

// CheckWritable finds out ahead of time whether a file can be written, by starting to.
func (c *Job) CheckWritable(path string) error {
	if frame.IsStdout(path) {
		return nil
	}
	if formats.IsZip(path) {
		return frame.WithHint(fmt.Errorf("%s is not written over, since it is a zip archive", path), "write to another file")
	}
	if rule.IsFile(path) && source.IsFile(path) { // patterns may depend on it, as the one at hand may
		return frame.WithHint(fmt.Errorf("%s is not written over, since it is a rule file", path), "write to another file")
	}
	if err := c.lockIfInUse(path); err != nil {
		return err
	}
	errOnlyATrial := errors.New("only a trial")
	if err := formats.ReplaceFile(c.Ctx, path, func(io.Writer) error { return errOnlyATrial }); err != errOnlyATrial {
		return err
	}
	return nil
}

// IsDevice reports whether path is something like /dev/null or a named pipe.
func IsDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Write writes a pattern to Dest, and warns of what the format cannot hold.
func (c *Job) Write(doc *formats.Document) error {
	_, err := c.WritePrepared(c.Prepare(doc))
	return err
}

// WritePrepared is Write for a document that has its labels already.
func (c *Job) WritePrepared(doc *formats.Document) (lost []formats.Warning, err error) {
	if !frame.IsStdout(c.Dest.Path) {
		defer c.Progress(func() string { return "writing " + c.Dest.Path })()
	}
	lost, err = c.encode(c.Ctx, c.Dest, doc)
	c.warnOf(lost)
	if err == nil {
		c.noteIfGollyRefuses(c.Dest, doc)
	}
	return lost, err
}

// noteIfGollyRefuses tells of a file that is sound, but of no use in the program
// that it is most likely meant for.
func (c *Job) noteIfGollyRefuses(d Destination, doc *formats.Document) {
	r := doc.Pattern.Rule()
	_, onlyCounts := r.WithNeighbourhood(rule.Moore)
	switch gzipped := strings.EqualFold(filepath.Ext(d.Path), ".gz"); {
	case doc.EmbedRule && r.HasFile() && (d.Format == formats.Macrocell || d.Format == formats.RLE && gzipped):
		c.Note("Golly finds an embedded rule only in plain RLE; to open this file it needs %s.rule", r.WithGrid(rule.Grid{}))
	case frame.IsStdout(d.Path):
	case r.Neighbourhood() == rule.Hexagonal && !onlyCounts && !r.HasFile() && !r.IsLongRange() && !strings.HasPrefix(r.String(), "MAP"):
		c.Note("Golly cannot open %s, since it has no letters in hexagonal rules; LifeViewer can", d.Path)
	case r.HasSpecies() && d.holdsEverything():
		c.Note("Golly opens %s only if it has been given an Immigration.rule", d.Path)
	case r.Alternates() && d.Format == formats.Macrocell:
		c.Note("Golly cannot open %s, a macrocell file under a rule with B0 and without S8; for Golly, write .rle", d.Path)
	}
}

// encode makes an exit wait for a file to be finished or given up.
func (c *Job) encode(ctx context.Context, d Destination, doc *formats.Document) ([]formats.Warning, error) {
	if frame.IsStdout(d.Path) {
		return formats.Encoder{Format: d.Format}.Write(ctx, c.Stdout, doc)
	}
	defer c.DelayExit()()
	return formats.Encoder{Format: d.Format}.WriteFile(ctx, d.Path, doc)
}

// WriteOutput writes an -o that is no pattern, and may come in small pieces. A file is replaced only by a whole one.
func (c *Job) WriteOutput(ctx context.Context, content func(io.Writer) error) error {
	if frame.IsStdout(c.Output) {
		return content(c.Stdout)
	}
	return formats.ReplaceFile(ctx, c.Output, func(file io.Writer) error {
		w := bufio.NewWriterSize(file, 32<<10)
		if err := content(w); err != nil {
			return err
		}
		return w.Flush()
	})
}
