package report

import (
	"cmp"
	"fmt"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// Objects are those of one generation, with their places.
type Objects []placedObject

type placedObject struct {
	Apgcode    *string `json:"apgcode"`
	Name       *string `json:"name"`
	Kind       string  `json:"kind"`
	Period     Decimal `json:"period"`
	DX         Decimal `json:"dx"`
	DY         Decimal `json:"dy"`
	Population Decimal `json:"population"`
	Bounds     *Bounds `json:"bounds"`
	Direction  *string `json:"direction"`
	Lane       Decimal `json:"lane"`
	Timing     Decimal `json:"timing"`
}

// NewObjects names them as under r.
func NewObjects(placed []analysis.Placed, r rule.Rule) Objects {
	list, names := make(Objects, len(placed)), map[string]*string{}
	for i, p := range placed {
		if _, known := names[p.Apgcode]; !known {
			entry, _ := catalog.ByApgcode(r, p.Apgcode)
			names[p.Apgcode] = OrNull(entry.Name)
		}
		list[i] = placedObject{
			Apgcode: OrNull(p.Apgcode), Name: names[p.Apgcode], Kind: p.Kind.String(), Period: IntOrNull(p.Period),
			Population: Int(p.Population), Bounds: newBounds(p.Bounds),
			Direction: OrNull(compass(p.DX, p.DY)), Lane: Big(p.Lane), Timing: Big(p.Timing),
		}
		if p.Period > 0 {
			list[i].DX, list[i].DY = Int(p.DX), Int(p.DY)
		}
	}
	return list
}

// compass names a direction on the screen, where north is up.
func compass(dx, dy int64) string {
	return [...]string{"N", "", "S"}[1+cmp.Compare(dy, 0)] + [...]string{"W", "", "E"}[1+cmp.Compare(dx, 0)]
}

func (list Objects) String() string {
	return frame.Table("X\tY\tSIZE\tCELLS\tNAME\tKIND\tPERIOD\tHEADING\tLANE\tTIMING", list, func(o placedObject) string {
		return fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s", o.Bounds.X, o.Bounds.Y, o.Bounds.Size(), o.Population,
			briefName(o.Name, o.Apgcode), o.Kind, o.Period.OrDash(), *cmp.Or(o.Direction, new("-")), o.Lane.OrDash(), o.Timing.OrDash())
	})
}
