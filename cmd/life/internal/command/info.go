package command

import (
	"fmt"

	"github.com/life/life/formats"
)

func infoCommand() command {
	var o batchOptions
	return command{
		name:    "info",
		args:    "SOURCE...",
		summary: "describe a pattern file",
		about: `Prints the name, rule, generation, population and bounding box of SOURCE, the
format its content was found to be in, its author and its comments.

` + aboutBatches,
		examples: []string{"life info gosper", "life info download.rle.gz --json", "life info patterns --brief"},
		flags:    o.flags("population, size and rule"),
		shared:   reads | printsJSON,
		run:      func(c *invocation) error { return o.answer(c, describeFile) },
	}
}

type infoResult struct {
	summary
	Format   string   `json:"format"`
	Author   string   `json:"author"`
	Comments []string `json:"comments"`
}

func describeFile(q question) (answer, error) {
	release, err := q.Pattern.Universe().Reserve(bytesToPrint(q.Document))
	if err != nil {
		return nil, err
	}
	defer release()
	return infoResult{summarize(q.Document), q.Format.String(), q.Author, orEmpty(q.Comments)}, nil
}

func (info infoResult) String() string { return info.fields().String() }

func (info infoResult) brief() string {
	return fmt.Sprintf("%-8s %-11s %-12s", info.Population, info.Bounds.size(), info.Rule)
}

// bytesToPrint allows for the few copies of doc's text that are made on its way out.
func bytesToPrint(doc *formats.Document) (bytes int64) {
	const perLine, copies = 150, 6
	for _, text := range doc.Comments {
		bytes += int64(perLine + copies*len(formats.Printable(text)))
	}
	return bytes
}

func (info infoResult) fields() fields {
	f := info.summary.fields()
	f.add("format", info.Format)
	f.add("author", info.Author)
	label := "comments"
	for _, comment := range info.Comments {
		f = append(f, field{label, comment})
		label = ""
	}
	return f
}
