package source

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/life/life/formats"
)

// IsFrom reports whether the pattern was read from the plain file at path, under any of its names.
func (l Loaded) IsFrom(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && os.SameFile(l.file, info)
}

// SameFile reports whether two paths lead to one plain file.
func SameFile(a, b string) bool {
	info, _ := os.Stat(a)
	return Loaded{file: info}.IsFrom(b)
}

// CheckOverwrite fails if writing over the file at path, which doc was read from, would lose something in it.
func CheckOverwrite(ctx context.Context, path string, doc *formats.Document, format formats.Format) error {
	if doc.LeftOut != "" {
		return fmt.Errorf("%s is not written over, since that would lose %s", path, doc.LeftOut)
	}
	if HoldsEverything(format) {
		return nil
	}
	lost, err := formats.Encoder{Format: format}.Write(ctx, io.Discard, doc)
	if len(lost) > 0 {
		return fmt.Errorf("%s is not written over, since %s", path, lost[0].Message)
	}
	return err
}

// HoldsEverything reports whether a format keeps the position, the generation and all states.
func HoldsEverything(f formats.Format) bool { return f == formats.RLE || f == formats.Macrocell }

// Formats returns those that a pattern can be written in.
func Formats() []formats.Format {
	return []formats.Format{formats.RLE, formats.Cells, formats.Life105, formats.Life106, formats.Macrocell, formats.Apgcode}
}
