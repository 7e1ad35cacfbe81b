package command

import (
	"fmt"

	"github.com/life/life/cmd/life/internal/batch"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/formats"
)

func infoCommand() frame.Command {
	var o batch.Options
	return frame.Command{
		Name:    "info",
		Args:    "SOURCE...",
		Summary: "describe a pattern file",
		About: `Prints the name, rule, generation, population and bounding box of SOURCE, the
format its content was found to be in, its author and its comments.

` + batch.About,
		Examples: []string{"life info gosper", "life info download.rle.gz --json", "life info patterns --brief"},
		Flags:    o.Flags("population, size and rule"),
		Shared:   frame.Runs | frame.PrintsJSON,
		Run:      o.Runner(describeFile),
	}
}

type infoResult struct {
	report.Summary
	Format   string   `json:"format"`
	Author   string   `json:"author"`
	Comments []string `json:"comments"`
}

func describeFile(q batch.Input) (batch.Result, error) {
	release, err := q.Pattern.Universe().Reserve(bytesToPrint(q.Document))
	if err != nil {
		return nil, err
	}
	defer release()
	return infoResult{report.Summarize(q.Document), q.Format.String(), q.Author, report.OrEmpty(q.Comments)}, nil
}

func (info infoResult) Brief() string {
	return fmt.Sprintf("%-8s %-11s %-12s", info.Population, info.Bounds.Size(), info.Rule)
}

// bytesToPrint allows for the few copies of doc's text that are made on its way out.
func bytesToPrint(doc *formats.Document) (bytes int64) {
	const perLine, copies = 150, 6
	for _, text := range doc.Comments {
		bytes += int64(perLine + copies*len(formats.Printable(text)))
	}
	return bytes
}

func (info infoResult) Print(page *frame.Page) {
	info.Summary.Print(page)
	page.Field("format", info.Format)
	page.Field("author", info.Author)
	label := "comments"
	for _, comment := range info.Comments {
		page.Line(label, comment)
		label = ""
	}
}
