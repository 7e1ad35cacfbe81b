// Package text turns a file, however it was saved, packed or pasted, into clean
// lines. Every pattern format is read through it, so each kind of mess is dealt
// with once:
//
//   - gzip, UTF-16 and quoted-printable are undone by [Open];
//   - line ends, end marks and lines of any length are the [Scanner]'s business;
//   - odd spaces, typographic look-alikes, mail quoting, spreadsheet
//     quotes and padding, forum markup and colour codes are tidied out of each [Line].
package text

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"io"
	"mime/quotedprintable"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/formats/internal/budget"
)

const (
	sniffSize = 1024
	// Browsers sometimes compress a compressed download; a gzip quine never ends.
	maxGzipLayers = 3
)

// A DamagedError reports compressed data that cannot be unpacked.
type DamagedError struct{ Problem string }

func (e *DamagedError) Error() string { return e.Problem }

// A ForeignError reports input that is a known kind of file other than text.
type ForeignError struct{ Kind string }

func (e *ForeignError) Error() string { return "the file is " + e.Kind }

// Open returns a Scanner for the text that r holds. A buffer larger than one line
// needs is counted in hold.
func Open(ctx context.Context, r io.Reader, hold *budget.Hold) (*Scanner, error) {
	for layers := 0; ; layers++ {
		buffered := bufio.NewReaderSize(r, sniffSize)
		head, err := buffered.Peek(sniffSize)
		if err != nil && err != io.EOF {
			return nil, err
		}
		r = buffered
		if err == io.EOF {
			r = bytes.NewReader(head) // a terminal would wait for a second end of file
		}
		if !bytes.HasPrefix(head, []byte("\x1f\x8b")) || layers == maxGzipLayers {
			if kind := foreignKind(string(head[:min(len(head), 8)])); kind != "" {
				return nil, &ForeignError{kind}
			}
			return &Scanner{ctx: ctx, r: decoded(r, head), hold: hold, buf: make([]byte, 0, len(head)+64)}, nil
		}
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return nil, asDamage(err)
		}
		r = gunzipper{unpacked}
	}
}

func foreignKind(head string) string {
	for _, file := range [...]struct{ magic, kind string }{
		{"PK\x03\x04", "a zip archive or an office document; name it on the command line, or take the pattern out of it"},
		{"7z\xbc\xaf", "a 7z archive; unpack it first"},
		{"\xfd7zXZ", "compressed with xz; unpack it first"},
		{"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
		{"BZh9", "compressed with bzip2; unpack it first"},
		{"\x1f\x8b", "gzipped too many times over; unpack it first"},
		{"\x89PNG", "a PNG image, not a pattern"},
		{"GIF8", "a GIF image, not a pattern"},
		{"\xff\xd8\xff", "a JPEG image, not a pattern"},
		{"%PDF", "a PDF document, not a pattern"},
		{`{\rtf`, "rich text (RTF); save it as plain text"},
	} {
		if strings.HasPrefix(head, file.magic) {
			return file.kind
		}
	}
	return ""
}

// decoded undoes the quoting of mail, and UTF-16.
func decoded(r io.Reader, head []byte) io.Reader {
	for _, sign := range [...]string{"\nx =3D ", "\nx=3D", "\nContent-Transfer-Encoding: quoted-printable"} {
		if bytes.Contains(head, []byte(sign)) || bytes.HasPrefix(head, []byte(sign[1:])) {
			return quotedprintable.NewReader(r)
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

type gunzipper struct{ unpacked io.Reader }

func (g gunzipper) Read(p []byte) (int, error) {
	n, err := g.unpacked.Read(p)
	return n, asDamage(err)
}

// asDamage words the errors of bad gzip data, and passes on any other.
func asDamage(err error) error {
	switch _, corrupt := err.(flate.CorruptInputError); {
	case err == io.ErrUnexpectedEOF:
		return &DamagedError{"the gzip data is cut short (truncated)"}
	case corrupt || err == gzip.ErrHeader || err == gzip.ErrChecksum:
		return &DamagedError{"the gzip data is damaged (" + strings.TrimPrefix(err.Error(), "gzip: ") + ")"}
	}
	return err
}
