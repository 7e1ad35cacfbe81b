package catalog

import (
	"embed"
	"errors"
	"fmt"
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
	listing, err := files.ReadDir(folder)
	must(folder, err)
	for _, file := range listing {
		all = append(all, sync.OnceValue(func() *record {
			text, err := files.ReadFile(folder + "/" + file.Name())
			must(file.Name(), err)
			return scan(strings.TrimSuffix(file.Name(), extension), string(text))
		}))
	}
	return all
})

// scan reads the lines of a pattern file up to its RLE header.
func scan(name, text string) *record {
	r := &record{name: name}
	for line := range strings.Lines(text) {
		tag, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch tag {
		case "#N":
			r.title = rest
		case "#O":
			r.author = rest
		case "#C":
			r.addComment(rest)
		default:
			r.size, r.rule, _ = strings.Cut(strings.TrimSpace(line), ", rule = ")
			return r
		}
	}
	return r
}

func (r *record) addComment(comment string) {
	switch key, value, _ := strings.Cut(comment, ": "); key {
	case "Kind":
		r.kind = value
	case "Period":
		r.period = value
	case "Aliases":
		r.aliases = value
	case "Apgcode":
		r.apgcode = value
	default:
		r.description = strings.TrimSpace(r.description + " " + comment)
	}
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
	var kindErr, ruleErr, periodErr error
	e.Kind, kindErr = ParseKind(r.kind)
	e.Rule, ruleErr = rule.Parse(r.rule)
	if r.period != "" {
		e.Period, periodErr = strconv.Atoi(r.period)
	}
	must(r.name, errors.Join(kindErr, ruleErr, periodErr))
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
func must(name string, err error) {
	if err != nil {
		panic(fmt.Sprintf("catalog: %s: %v", name, err))
	}
}
