package command

import (
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

func objectsCommand() frame.Command {
	return frame.Command{
		Name:    "objects",
		Args:    "SOURCE [COUNT]",
		Summary: "list the objects of a generation, with their places",
		About: `Takes SOURCE apart after COUNT generations, settled or not, and lists each
object with its box, in reading order. What does not repeat when left alone
is "active". A ship has a direction, and a glider a lane and a timing.

Those two stay the same as it flies. Mirror it about the cell 0,0 to head SE.
At the generation that is its timing, it is then the catalog's glider, with
the corner of its box at LANE,0.`,
		Examples: []string{"life objects gosper 100", "life objects synthesis.rle | grep -c glider", "life objects r-pentomino 1103 --json"},
		Shared:   frame.Runs | frame.PrintsJSON,
		Run:      files.With(runObjects),
	}
}

func runObjects(c *files.Job) error {
	doc, err := c.LoadAdvanced(c.Args[0])
	if err != nil {
		return err
	}
	if doc.Pattern.Rule().Marked() && doc.Pattern.PopulationOf(rule.Wall).Sign() > 0 {
		c.Warn("each object is named as it would be away from the walls")
	}
	stop := c.Progress(func() string { return "taking the pattern apart" })
	placed, err := analysis.Objects(c.Ctx, doc.Pattern)
	stop()
	if err != nil {
		return err
	}
	const bytesPerObject = 2000 // as it is listed and printed
	release, err := doc.Pattern.Universe().Reserve(bytesPerObject * int64(len(placed)))
	if err != nil {
		return err
	}
	defer release()
	return c.PrintResult(report.NewObjects(placed, doc.Pattern.Rule()))
}
