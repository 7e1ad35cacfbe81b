package command

import (
	"fmt"

	"github.com/life/life/formats"
)

func infoCommand() command {
	return command{
		name:    "info",
		args:    "SOURCE",
		summary: "describe a pattern file",
		about: `Prints the name, rule, generation, population and bounding box of SOURCE, the
format its content was found to be in, its author and its comments.`,
		examples: []string{"life info gosper", "life info download.rle.gz --json"},
		shared:   reads | printsJSON,
		run:      runInfo,
	}
}

type infoResult struct {
	summary
	Format   string   `json:"format"`
	Author   string   `json:"author"`
	Comments []string `json:"comments"`
}

func runInfo(c *invocation) error {
	doc, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	info := newInfoResult(doc)
	if c.json {
		return writeJSON(c.stdout, info)
	}
	fmt.Fprint(c.stdout, info.fields())
	return nil
}

func newInfoResult(doc *formats.Document) infoResult {
	return infoResult{summarize(doc), doc.Format.String(), doc.Author, orEmpty(doc.Comments)}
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
