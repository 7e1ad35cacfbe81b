package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/life/life/formats"
)

// destination is where a pattern goes, and in what format.
type destination struct {
	path   string
	format formats.Format
}

func (d destination) isStdout() bool { return isStdout(d.path) }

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
	return d, nil
}

// checkWritable catches, ahead of time, the usual reasons why a file cannot be written.
func checkWritable(path string) error {
	if isStdout(path) {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a directory", path)
	}
	folder, _ := filepath.Split(path)
	if _, err := os.Stat(folder + "."); os.IsNotExist(err) {
		return fmt.Errorf("%s: the folder %s does not exist", path, filepath.Clean(folder))
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return nil
}

// isDevice reports whether path is something like /dev/null or a named pipe.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// write writes a pattern, and warns of what the format cannot hold.
func (c *invocation) write(d destination, doc *formats.Document) error {
	if !d.isStdout() {
		defer c.progress(func() string { return "writing " + d.path })()
	}
	warnings, err := c.encode(c.ctx, d, doc)
	c.warnOf(warnings)
	return err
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

// uninterrupted makes an exit wait for write to finish or to remove its temporary file.
func (c *invocation) uninterrupted(ctx context.Context, write func() error) error {
	c.writing.Add(1)
	defer c.writing.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	return write()
}
