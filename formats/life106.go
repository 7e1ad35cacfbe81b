package formats

import (
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// A pairReader reads Life 1.06.
type pairReader struct {
	*decoding
	builder *hashlife.Builder
	used    int64 // the bits of all coordinates together
}

func readLife106(d *decoding) (*hashlife.Pattern, error) {
	r := &pairReader{decoding: d, builder: d.universe.NewBuilder(rule.Rule{})}
	if err := d.readBody(r); err != nil {
		return nil, err
	}
	if !d.declaresLife && r.used>>1 == 0 {
		d.warn(0, "lines of two 0s and 1s are read as coordinates, not as rows of cells")
	}
	return r.builder.Pattern()
}

func (r *pairReader) accepts(line []byte) bool { return syntax.IsPair(line) }

func (r *pairReader) read(l *text.Line) error {
	if err := r.whole(); err != nil {
		return err
	}
	xField, yField := syntax.CutPair(l.Text)
	x, xSmall := syntax.SmallInteger(xField)
	y, ySmall := syntax.SmallInteger(yField)
	if xSmall && ySmall {
		r.used |= x | y
		return r.builder.Add(hashlife.Run{X: x, Y: y, Length: 1, State: hashlife.Alive})
	}
	if !syntax.IsPair(l.Text) {
		return r.here().malformed("a line of Life 1.06 is two whole numbers, x and y, not %s", excerpt(l.Text))
	}
	cell, err := r.here().point(xField, yField)
	if err != nil {
		return err
	}
	r.used = -1
	return r.builder.Add(hashlife.Run{Origin: cell, Length: 1, State: hashlife.Alive})
}
