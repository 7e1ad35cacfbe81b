package catalog

import (
	"cmp"
	"embed"
	"strconv"
	"strings"
	"sync"

	"github.com/life/life/hashlife/rule"
)

//go:embed patterns/*.rle
var files embed.FS

const (
	folder    = "patterns"
	extension = ".rle"
)

// record is the head of a pattern file, still as text: a lookup scans every
// record, and pays for parsing only the one it finds.
type record struct {
	name, title, author, description     string
	kind, period, aliases, apgcode, rule string
	size                                 string // such as "x = 3, y = 3"
}

// records yields every record. Each file is read when it is first reached, so that a lookup stops early.
func records(yield func(*record) bool) {
	for _, read := range readers() {
		if !yield(read()) {
			return
		}
	}
}

var readers = sync.OnceValue(func() (all []func() *record) {
	for _, file := range must(files.ReadDir(folder)) {
		all = append(all, sync.OnceValue(func() *record {
			return scan(strings.TrimSuffix(file.Name(), extension), string(must(files.ReadFile(folder+"/"+file.Name()))))
		}))
	}
	return all
})

// scan reads the lines of a pattern file up to its RLE header.
func scan(name, text string) *record {
	r := &record{name: name}
	for line := range strings.Lines(text) {
		tag, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch key, value, _ := strings.Cut(rest, ": "); {
		case tag == "#N":
			r.title = rest
		case tag == "#O":
			r.author = rest
		case tag != "#C":
			r.size, r.rule, _ = strings.Cut(strings.TrimSpace(line), ", rule = ")
			return r
		case key == "Kind":
			r.kind = value
		case key == "Period":
			r.period = value
		case key == "Aliases":
			r.aliases = value
		case key == "Apgcode":
			r.apgcode = value
		default:
			r.description = strings.TrimSpace(r.description + " " + rest)
		}
	}
	return r
}

// names returns everything the pattern is called.
func (r *record) names() []string {
	return append(r.aliasList(), r.name, r.title)
}

func (r *record) aliasList() []string {
	return strings.Fields(strings.ReplaceAll(r.aliases, ",", " "))
}

func (r *record) entry() Entry {
	e := Entry{Name: r.name, Title: r.title, Aliases: r.aliasList(), Description: r.description}
	e.Discoverer, e.Year = splitAuthor(r.author)
	e.Kind, e.Rule = must(ParseKind(r.kind)), must(rule.Parse(r.rule))
	e.Period = must(strconv.Atoi(cmp.Or(r.period, "0")))
	return e
}

// splitAuthor splits "Names, year", either part of which may be missing.
func splitAuthor(author string) (discoverer string, year int) {
	last := strings.LastIndex(author, " ") + 1
	year, err := strconv.Atoi(author[last:])
	if err != nil {
		return author, 0
	}
	return strings.TrimRight(author[:last], ", "), year
}

// must guards the embedded files, every one of which the tests load.
func must[T any](value T, err error) T {
	if err != nil {
		panic("catalog: " + err.Error())
	}
	return value
}
