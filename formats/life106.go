package formats

import (
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func readLife106(d *decoding) (*hashlife.Pattern, error) {
	builder := d.universe.NewBuilder(rule.Rule{})
	var used int64 // the bits of all coordinates together
	readPair := func(l *text.Line) {
		xField, yField := syntax.CutPair(l.Text)
		x, xSmall := syntax.SmallInteger(xField)
		y, ySmall := syntax.SmallInteger(yField)
		switch {
		case xSmall && ySmall:
			used |= x | y
			d.fail(builder.Add(hashlife.Run{X: x, Y: y, Length: 1, State: hashlife.Alive}))
		case syntax.IsPair(l.Text):
			used = -1
			cell := &hashlife.Point{X: d.integer(xField, "coordinate"), Y: d.integer(yField, "coordinate")}
			d.fail(builder.Add(hashlife.Run{Origin: cell, Length: 1, State: hashlife.Alive}))
		default:
			d.malformed("a line of Life 1.06 is two whole numbers, x and y, not %s", excerpt(l.Text))
		}
	}
	d.readBody(body{accepts: syntax.IsPair, take: readPair})
	if !d.declaresLife && used>>1 == 0 {
		d.warn(0, "lines of two 0s and 1s are read as coordinates, not as rows of cells")
	}
	return builder.Pattern()
}
