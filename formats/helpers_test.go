package formats_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// sample is the cells of 2obo$2bo$o!, which has no symmetry to hide a mistake.
const sample = "0,0 1,0 3,0 2,1 0,2"

// failer is what testing.TB and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("works through megabytes")
	}
}

func newUniverse(t failer) *hashlife.Universe {
	t.Helper()
	u, err := hashlife.New(hashlife.Options{Memory: 1 << 30, Threads: 1})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return u
}

func read(t failer, u *hashlife.Universe, file string) *formats.Document {
	t.Helper()
	doc, err := formats.Read(u, strings.NewReader(file))
	if err != nil {
		t.Fatalf("reading %.300q: %v", file, err)
	}
	return doc
}

func write(t failer, doc *formats.Document, f formats.Format) (string, []formats.Warning) {
	t.Helper()
	var file strings.Builder
	warnings, err := formats.Write(&file, doc, f)
	if err != nil {
		t.Fatalf("writing %s: %v", f, err)
	}
	return file.String(), warnings
}

// cellsOf lists the live cells as "x,y", in row order.
func cellsOf(p *hashlife.Pattern) string {
	var cells []string
	for run := range p.Runs() {
		for i := range run.Length {
			at := hashlife.Pt(run.X+i, run.Y)
			if run.Origin != nil {
				at.X.Add(at.X, run.Origin.X)
				at.Y.Add(at.Y, run.Origin.Y)
			}
			cells = append(cells, fmt.Sprintf("%d,%d", at.X, at.Y))
		}
	}
	return strings.Join(cells, " ")
}

func gzipped(file string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	w.Write([]byte(file))
	w.Close()
	return packed.String()
}
