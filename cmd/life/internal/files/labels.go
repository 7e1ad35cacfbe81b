package files

import (
	"math/big"
	"slices"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// WarnOfUnusedLabels is for a command that might have written a pattern, and will not.
func (c *Job) WarnOfUnusedLabels() {
	for _, name := range []string{"name", "author", "comment", "bare"} {
		if c.IsSet(name) {
			c.Warn("--%s does nothing, since no pattern is to be output", name)
		}
	}
}

// Prepare returns doc as it is to be written to Dest.
func (c *Job) Prepare(doc *formats.Document) *formats.Document {
	return c.withLabels(selfContained(doc, c.Dest), c.Dest.Format)
}

// withLabels applies --bare, --name, --author and --comment.
func (c *Job) withLabels(doc *formats.Document, format formats.Format) *formats.Document {
	labelled := *doc
	if c.Bare {
		labelled = formats.Document{Pattern: stripped(doc.Pattern, format)}
	}
	if c.Name != nil {
		labelled.Name = *c.Name
	}
	if c.Author != nil {
		labelled.Author = *c.Author
	}
	labelled.Comments = append(slices.Clip(labelled.Comments), c.Comments...)
	return &labelled
}

// stripped drops the generation and the position, unless the cells would then mean
// something else, or the format has the position in them.
func stripped(p *hashlife.Pattern, format formats.Format) *hashlife.Pattern {
	p = p.WithGeneration(EarliestLike(p))
	if placed := format == formats.Life105 || format == formats.Life106 || format == formats.Macrocell; placed || p.Rule().Grid().Bounded() {
		return p
	}
	return AtOrigin(p)
}

// EarliestLike returns the first generation at which the cells of p keep their meaning.
func EarliestLike(p *hashlife.Pattern) *big.Int {
	if p.Rule().Alternates() {
		return big.NewInt(int64(p.Generation().Bit(0)))
	}
	return new(big.Int)
}

// AtOrigin moves the corner of p's box to 0,0.
func AtOrigin(p *hashlife.Pattern) *hashlife.Pattern {
	box, _ := p.Bounds()
	return p.Shift(hashlife.Point{}.Sub(box.Corner()))
}
