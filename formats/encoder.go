package formats

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/hashlife"
)

// Write writes d in the format f. The warnings name what f cannot hold. Unless
// the error is w's own, nothing has been written when it fails.
func Write(w io.Writer, d *Document, f Format) ([]Warning, error) {
	return Encoder{Format: f}.Write(context.Background(), w, d)
}

// WriteFile writes d in the format that [FormatOf] gives for path, gzipped if
// path ends in .gz. It replaces the file as [ReplaceFile] does, unless that is a zip archive.
func WriteFile(path string, d *Document) ([]Warning, error) {
	f, ok := FormatOf(path)
	if !ok {
		return nil, Location{File: path}.unsupported("the name gives no format; end it in .rle, .cells, .lif or .mc")
	}
	return Encoder{Format: f}.WriteFile(context.Background(), path, d)
}

// ReplaceFile gives the file at path the content that write produces, or leaves
// it as it was if anything fails or ctx ends. It follows symbolic links, even to a file that
// does not exist yet, and keeps the permissions of one that does, or narrows them
// if it cannot keep its group. A device, a named pipe or a descriptor such as
// /dev/stdout is written in place. A file that cannot be replaced is refused before
// write is called, and the temporary files of killed writers in its folder are removed.
func ReplaceFile(ctx context.Context, path string, write func(io.Writer) error) error {
	return safefile.Replace(ctx, path, write)
}

// An Encoder writes patterns in one format.
type Encoder struct {
	Format Format

	// Progress, if set, is called whenever the destination has taken more of the pattern.
	Progress func()
}

// Write is like the function [Write], and stops when ctx ends.
func (enc Encoder) Write(ctx context.Context, w io.Writer, d *Document) ([]Warning, error) {
	return enc.encode(ctx, d, Location{}, func(e *encoding) error { return e.writeTo(safefile.Writer(ctx, w)) })
}

// WriteFile is like the function [WriteFile], but uses the Encoder's format
// whatever the name. If ctx ends first, the file is left as it was.
func (enc Encoder) WriteFile(ctx context.Context, path string, d *Document) ([]Warning, error) {
	if IsZip(path) {
		return nil, Location{File: path}.unsupported("the file is a zip archive, and is not written over")
	}
	return enc.encode(ctx, d, Location{File: path}, func(e *encoding) error {
		if strings.HasSuffix(strings.ToLower(path), gzipExtension) {
			return safefile.Replace(ctx, path, e.writeGzipped)
		}
		return safefile.Replace(ctx, path, e.writeTo)
	})
}

// encode plans a file, and calls write if that finds nothing wrong.
func (enc Encoder) encode(ctx context.Context, d *Document, file Location, write func(*encoding) error) ([]Warning, error) {
	if d == nil || d.Pattern == nil {
		return nil, errors.New("the document has no pattern")
	}
	p, err := d.Pattern.WithContext(ctx).Wrap()
	if errors.Is(err, hashlife.ErrOffGrid) {
		return nil, &LimitError{file, err}
	} else if err != nil {
		return nil, err
	}
	e := &encoding{Encoder: enc, ctx: ctx, file: file, doc: d, pattern: p, hold: budget.NewHold(p.Universe())}
	defer e.hold.Release()
	e.plan()
	if err := cmp.Or(e.err, ctx.Err()); err != nil {
		return nil, err
	}
	if err := write(e); err != nil {
		return nil, err
	}
	return e.warnings(), nil
}

// IsZip reports whether path is a plain file that starts as a zip archive does.
func IsZip(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var magic [4]byte
	_, err = io.ReadFull(f, magic[:])
	return err == nil && (string(magic[:]) == "PK\x03\x04" || string(magic[:]) == "PK\x05\x06")
}

func (e *encoding) writeTo(w io.Writer) error {
	return output.Write(w, e.head, e.Format.spec().cells, e.pattern, e.tail, e.Progress)
}

func (e *encoding) writeGzipped(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10) // gzip writes a few hundred bytes at a time
	packer := gzip.NewWriter(buffered)
	// After a failed write, these two only repeat its error.
	return cmp.Or(e.writeTo(packer), packer.Close(), buffered.Flush())
}
