package command

import (
	"math/big"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

// labels are the flags that say what a written pattern has besides its cells.
type labels struct {
	name, author *string // nil: the source's own
	comments     []string
	bare         bool
}

func (l *labels) flags() []cli.Flag {
	return []cli.Flag{
		valueFlag(&l.name, optional(anyText), "name", "", "write `TEXT` as the pattern's name"),
		valueFlag(&l.author, optional(anyText), "author", "", "write `TEXT` as its author"),
		listFlag(&l.comments, "comment", "add `TEXT` to its comments"),
		switchFlag(&l.bare, "bare", "write only the header and the cells: no name, comments, position or generation"),
	}
}

// warnOfIdleLabels is for a command that might have written a pattern, and will not.
func (c *invocation) warnOfIdleLabels() {
	for _, flag := range new(labels).flags() {
		if name := flag.Names()[0]; c.isSet(name) {
			c.warn("--%s does nothing, since no pattern is to be output", name)
		}
	}
}

// apply returns doc as it is to be written.
func (l *labels) apply(doc *formats.Document, format formats.Format) *formats.Document {
	labelled := *doc
	if l.bare {
		labelled = formats.Document{Pattern: stripped(doc.Pattern, format)}
	}
	if l.name != nil {
		labelled.Name = *l.name
	}
	if l.author != nil {
		labelled.Author = *l.author
	}
	labelled.Comments = append(slices.Clip(labelled.Comments), l.comments...)
	return &labelled
}

// stripped drops the generation and the position, unless the cells would then mean
// something else, or the format has the position in them.
func stripped(p *hashlife.Pattern, format formats.Format) *hashlife.Pattern {
	p = p.WithGeneration(earliestLike(p))
	if placed := format == formats.Life105 || format == formats.Life106 || format == formats.Macrocell; placed || p.Rule().Grid().Bounded() {
		return p
	}
	return atOrigin(p)
}

// earliestLike returns the first generation at which the cells of p keep their meaning.
func earliestLike(p *hashlife.Pattern) *big.Int {
	if p.Rule().Alternates() {
		return big.NewInt(int64(p.Generation().Bit(0)))
	}
	return new(big.Int)
}

// atOrigin moves the corner of p's box to 0,0.
func atOrigin(p *hashlife.Pattern) *hashlife.Pattern {
	box, _ := p.Bounds()
	return p.Shift(hashlife.Point{}.Sub(box.Corner()))
}
