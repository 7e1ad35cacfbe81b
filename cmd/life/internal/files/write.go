package files

import (
	"bufio"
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

// Destination checks -o and --format; without -o it is stdout. Call it before the
// work, so that a slip of the keyboard does not cost the result.
func (c *Job) Destination() (Destination, error) {
	path, format := c.Output, c.Format
	d := Destination{Path: path, Format: formats.RLE}
	if err := c.CheckWritable(path); err != nil {
		return d, err
	}
	if byExtension, known := formats.FormatOf(path); format != nil {
		d.Format = *format
	} else if known {
		d.Format = byExtension
	} else if !frame.IsStdout(d.Path) && !IsDevice(path) {
		err := frame.Usagef("%s: the extension names no pattern format", path)
		return d, frame.WithHint(err, "use .rle, .cells, .lif or .mc (each may add .gz), or give --format")
	}
	c.targets = append(c.targets, target{path, &d.Format})
	return d, nil
}

// Retarget makes d the only file that the job is going to write.
func (c *Job) Retarget(d Destination) { c.targets = []target{{d.Path, &d.Format}} }

// CheckWritable finds out ahead of time whether a file can be written, by starting to.
func (c *Job) CheckWritable(path string) error {
	if frame.IsStdout(path) {
		return nil
	}
	if formats.IsZip(path) {
		return frame.WithHint(fmt.Errorf("%s is not written over, since it is a zip archive", path), "write to another file")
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

// Write writes a pattern, and warns of what the format cannot hold.
func (c *Job) Write(d Destination, doc *formats.Document) error {
	_, err := c.WritePrepared(d, c.Prepare(doc, d))
	return err
}

// WritePrepared is Write for a document that has its labels already.
func (c *Job) WritePrepared(d Destination, doc *formats.Document) (lost []formats.Warning, err error) {
	if !frame.IsStdout(d.Path) {
		defer c.Progress(func() string { return "writing " + d.Path })()
	}
	lost, err = c.encode(c.Ctx, formats.Encoder{Format: d.Format}, d.Path, doc)
	c.warnOf(lost)
	if err == nil {
		c.noteIfGollyRefuses(d, doc)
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
func (c *Job) encode(ctx context.Context, encoder formats.Encoder, path string, doc *formats.Document) ([]formats.Warning, error) {
	if frame.IsStdout(path) {
		return encoder.Write(ctx, c.Stdout, doc)
	}
	defer c.DelayExit()()
	return encoder.WriteFile(ctx, path, doc)
}

// CheckOutput is Destination for an -o that is to hold something other than a pattern.
func (c *Job) CheckOutput() error {
	c.targets = append(c.targets, target{path: c.Output})
	return c.CheckWritable(c.Output)
}

// WriteOutput writes such an output, which may come in small pieces. A file is replaced only by a whole one.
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
