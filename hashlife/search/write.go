package search

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Write writes t as the result file that docs/search.md defines, on one line. Each object
// gets the name that nameOf gives it, or null for "". It fails if the root is not UTF-8.
func (t *Tally) Write(w io.Writer, nameOf func(apgcode string) string) error {
	return t.Summary().write(w, t.Objects(), func(o Object) string { return nameOf(o.Apgcode) })
}

func (r *Result) write(to io.Writer, objects iter.Seq[Object], nameOf func(Object) string) error {
	if !utf8.ValidString(r.Root) { // encoding/json would quietly write another
		return fmt.Errorf("the seed %q is not UTF-8, so JSON cannot hold it", r.Root)
	}
	w := &jsonWriter{Writer: bufio.NewWriter(to)}
	w.encoder = json.NewEncoder(&w.encoded)
	w.encoder.SetEscapeHTML(false)
	w.put(`{"version":`, fileVersion)
	w.put(`,"rule":`, r.Rule.String())
	w.put(`,"symmetry":`, r.Recipe.String())
	w.put(`,"seed":`, r.Root)
	w.put(`,"soups":`, r.Soups())
	putList(w, "ranges", slices.Values(r.Ranges), func(done Range) []Index { return []Index{done.First, done.End} })
	putList(w, "objects", objects, func(o Object) fileObject {
		f := fileObject{Apgcode: o.Apgcode, Count: o.Count}
		if name := nameOf(o); name != "" {
			f.Name = &name
		}
		for _, i := range o.Samples {
			f.Samples = append(f.Samples, r.Seed(i))
		}
		return f
	})
	putList(w, "longest", slices.Values(r.Longest), func(l Lived) fileLived { return fileLived{r.Seed(l.Soup), &l.Lifespan} })
	putList(w, "unsettled", slices.Values(r.Unsettled), r.Seed)
	if slices.ContainsFunc(r.reasons, func(why Reason) bool { return why != Unrecorded }) {
		putList(w, "reasons", slices.Values(r.Unsettled), func(i Index) string { return r.Reason(i).String() })
	}
	w.WriteString("}\n")
	return w.Flush()
}

// A jsonWriter writes one value at a time. Flush returns its first error.
type jsonWriter struct {
	*bufio.Writer
	encoder *json.Encoder
	encoded bytes.Buffer
}

// put writes a value after some punctuation.
func (w *jsonWriter) put(before string, value any) error {
	w.encoded.Reset()
	_ = w.encoder.Encode(value) // texts and integers cannot fail
	text := bytes.TrimSpace(w.encoded.Bytes())
	w.WriteString(before)
	for {
		i := bytes.IndexFunc(text, isControl)
		if i < 0 {
			_, err := w.Write(text)
			return err
		}
		control, size := utf8.DecodeRune(text[i:])
		fmt.Fprintf(w, `%s\u%04x`, text[:i], control)
		text = text[i+size:]
	}
}

// isControl picks those that encoding/json would let through to a terminal.
func isControl(r rune) bool { return r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

func putList[T, Stored any](w *jsonWriter, key string, items iter.Seq[T], stored func(T) Stored) {
	fmt.Fprintf(w, `,%q:[`, key)
	comma := ""
	for item := range items {
		if w.put(comma, stored(item)) != nil {
			return
		}
		comma = ","
	}
	w.WriteByte(']')
}
