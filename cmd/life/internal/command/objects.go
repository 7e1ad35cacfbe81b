package command

import (
	"cmp"
	"fmt"

	"github.com/life/life/catalog"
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
		Shared:   frame.Reads | frame.PrintsJSON,
		Run:      files.With(runObjects),
	}
}

func runObjects(c *files.Job) error {
	doc, err := c.LoadAdvanced(0)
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
	return c.PrintResult(newObjectList(placed, doc.Pattern.Rule()))
}

type objectList []placedObject

type placedObject struct {
	Apgcode    *string        `json:"apgcode"`
	Name       *string        `json:"name"`
	Kind       string         `json:"kind"`
	Period     report.Decimal `json:"period"`
	DX         report.Decimal `json:"dx"`
	DY         report.Decimal `json:"dy"`
	Population report.Decimal `json:"population"`
	Bounds     *report.Bounds `json:"bounds"`
	Direction  *string        `json:"direction"`
	Lane       report.Decimal `json:"lane"`
	Timing     report.Decimal `json:"timing"`
}

func newObjectList(placed []analysis.Placed, r rule.Rule) objectList {
	list, names := make(objectList, len(placed)), map[string]*string{}
	for i, p := range placed {
		if _, known := names[p.Apgcode]; !known {
			entry, _ := catalog.ByApgcode(r, p.Apgcode)
			names[p.Apgcode] = report.OrNull(entry.Name)
		}
		list[i] = placedObject{
			Apgcode: report.OrNull(p.Apgcode), Name: names[p.Apgcode], Kind: p.Kind.String(), Period: report.IntOrNull(p.Period),
			Population: report.Int(p.Population), Bounds: report.NewBounds(p.Bounds),
			Direction: report.OrNull(compass(p.DX, p.DY)), Lane: report.Big(p.Lane), Timing: report.Big(p.Timing),
		}
		if p.Period > 0 {
			list[i].DX, list[i].DY = report.Int(p.DX), report.Int(p.DY)
		}
	}
	return list
}

// compass names a direction on the screen, where north is up.
func compass(dx, dy int64) string {
	return [...]string{"N", "", "S"}[1+cmp.Compare(dy, 0)] + [...]string{"W", "", "E"}[1+cmp.Compare(dx, 0)]
}

func (list objectList) String() string {
	return frame.Table("X\tY\tSIZE\tCELLS\tNAME\tKIND\tPERIOD\tHEADING\tLANE\tTIMING", list, func(o placedObject) string {
		return fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s", o.Bounds.X, o.Bounds.Y, o.Bounds.Size(), o.Population,
			briefName(o.Name, o.Apgcode), o.Kind, o.Period.OrDash(), *cmp.Or(o.Direction, new("-")), o.Lane.OrDash(), o.Timing.OrDash())
	})
}
