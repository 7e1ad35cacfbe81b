package report

import (
	"cmp"
	"slices"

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
			names[p.Apgcode] = OrNull(NameOf(r, p.Apgcode))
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

func (list Objects) Print(page *frame.Page) {
	frame.Table(page, "X Y SIZE CELLS NAME KIND PERIOD HEADING LANE TIMING", slices.Values(list), func(o placedObject) []string {
		return []string{o.Bounds.X.String(), o.Bounds.Y.String(), o.Bounds.Size(), o.Population.String(),
			briefName(o.Name, o.Apgcode), o.Kind, o.Period.OrDash(), orDash(o.Direction), o.Lane.OrDash(), o.Timing.OrDash()}
	})
}
