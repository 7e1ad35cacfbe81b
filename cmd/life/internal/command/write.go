package command

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// destination is where a pattern goes, and in what format.
type destination struct {
	path   string
	format formats.Format
}

func (d destination) isStdout() bool { return isStdout(d.path) }

func (d destination) holdsEverything() bool { return source.HoldsEverything(d.format) }

func isStdout(path string) bool {
	return path == "" || path == "-" || path == "/dev/stdout"
}

// destination checks -o and --format; without -o it is stdout. Call it before the
// work, so that a slip of the keyboard does not cost the result.
func (c *invocation) destination() (destination, error) {
	path, format := c.output, c.format
	d := destination{path: path, format: formats.RLE}
	if err := checkWritable(path); err != nil {
		return d, err
	}
	if byExtension, known := formats.FormatOf(path); format != nil {
		d.format = *format
	} else if known {
		d.format = byExtension
	} else if !d.isStdout() && !isDevice(path) {
		err := usagef("%s: the extension names no pattern format", path)
		return d, withHint(err, "use .rle, .cells, .lif or .mc (each may add .gz), or give --format")
	}
	c.targets = append(c.targets, target{path, &d.format})
	return d, nil
}

// checkWritable finds out ahead of time whether a file can be written, by starting to.
func checkWritable(path string) error {
	switch {
	case isStdout(path):
		return nil
	case isNamedPipe(path): // whose reader would take a trial for the whole content
		return checkPipeWritable(path)
	}
	errOnlyATrial := errors.New("only a trial")
	if err := formats.ReplaceFile(path, func(io.Writer) error { return errOnlyATrial }); err != errOnlyATrial {
		return err
	}
	return nil
}

func isNamedPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

// isDevice reports whether path is something like /dev/null or a named pipe.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// write writes a pattern, and warns of what the format cannot hold.
func (c *invocation) write(d destination, doc *formats.Document) error {
	_, err := c.writeAsItIs(d, c.labels.apply(selfContained(doc, d), d.format))
	return err
}

// writeAsItIs is write for a document that has its labels already.
func (c *invocation) writeAsItIs(d destination, doc *formats.Document) (lost []formats.Warning, err error) {
	if !d.isStdout() {
		defer c.progress(func() string { return "writing " + d.path })()
	}
	lost, err = c.encode(c.ctx, d, doc)
	c.warnOf(lost)
	if err == nil {
		c.noteIfGollyRefuses(d, doc.Pattern.Rule())
	}
	return lost, err
}

// noteIfGollyRefuses tells of a file that is sound, but of no use in the program
// that it is most likely meant for.
func (c *invocation) noteIfGollyRefuses(d destination, r rule.Rule) {
	switch {
	case d.isStdout():
	case r.HasSpecies() && d.holdsEverything():
		c.note("Golly opens %s only if it has been given an Immigration.rule", d.path)
	case r.Alternates() && d.format == formats.Macrocell:
		c.note("Golly cannot open %s, a macrocell file under a rule with B0 and without S8; for Golly, write .rle", d.path)
	}
}

// summaryStream is stdout, unless -o has sent a pattern there.
func (c *invocation) summaryStream() io.Writer {
	if c.output != "" && isStdout(c.output) {
		return c.stderr.file
	}
	return c.stdout
}

func (c *invocation) encode(ctx context.Context, d destination, doc *formats.Document) (warnings []formats.Warning, err error) {
	encoder := formats.Encoder{Format: d.format}
	if d.isStdout() {
		return encoder.Write(ctx, c.stdout, doc)
	}
	err = c.uninterrupted(ctx, func() (err error) {
		warnings, err = encoder.WriteFile(ctx, d.path, doc)
		return err
	})
	return warnings, err
}

// replaceFile streams content to path, whole or not at all. It returns as soon as
// ctx ends, even if content takes no notice or waits for the reader of a pipe.
func (c *invocation) replaceFile(ctx context.Context, path string, content func(io.Writer) error) error {
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		buffered := bufio.NewWriterSize(w, 32<<10)
		err := content(buffered)
		if err == nil {
			err = buffered.Flush()
		}
		w.CloseWithError(err)
	}()
	made := bufio.NewReader(r)
	if _, err := made.Peek(1); err != nil && err != io.EOF {
		return err // without waiting for a pipe to have a reader
	}
	replace := func() error {
		return formats.ReplaceFile(path, func(file io.Writer) error {
			_, err := made.WriteTo(file)
			return err
		})
	}
	if !isDevice(path) {
		return c.uninterrupted(ctx, replace)
	}
	done := make(chan error, 1) // there is no temporary file to wait for
	go func() { done <- replace() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// uninterrupted makes an exit wait for write to finish or to remove its temporary file.
func (c *invocation) uninterrupted(ctx context.Context, write func() error) error {
	c.writing.Add(1)
	defer c.writing.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	return write()
}
