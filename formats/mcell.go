package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/formats/internal/mcell"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
)

// An mcellReader reads an MCell file, every line of which starts with a keyword.
type mcellReader struct {
	*decoding
	settings mcell.Settings
	cells    *mcell.Cells // nil until the first #L
}

func readMCell(d *decoding) (*hashlife.Pattern, error) {
	r := &mcellReader{decoding: d}
	d.in.Scan() // the signature
	for l := d.line; d.in.Scan() && !l.Fence && !d.definitions.Holds(l.Number); {
		if syntax.StartsPattern(l.Text) {
			d.warnOfSecondPattern()
			break
		}
		if err := cmp.Or(d.whole(), r.readLine(l.Text)); err != nil {
			return nil, err
		}
	}
	if r.cells == nil {
		return nil, d.at(d.in.Finished()).malformed("the file has no #L line of cells, so it may be cut short")
	}
	r.takeRule() // #BOARD and #WRAP may come late
	return r.cells.Pattern(cmp.Or(d.named.Grid(), r.settings.Board))
}

func (r *mcellReader) readLine(line []byte) error {
	field, value := text.CutField(line)
	switch keyword := string(field); {
	case len(line) == 0:
	case keyword == "#L":
		return r.readCells(value)
	case r.cells != nil && (keyword == "#RULE" || keyword == "#GOLLY" || keyword == "#GAME"):
		r.leaveOut(surroundingText)
		r.warnOnce("ignored %s, since it comes after the cells", keyword)
	case slices.Contains(mcell.Keywords(), keyword):
		return r.onThisLine(r.settings.Set(keyword, string(value), r.line.Number))
	case keyword == "#D" || keyword == "#N":
		return r.readNote()
	case mcell.LooksLikeCells(line):
		return r.here().malformed("cells that do not follow #L and a space: %s", excerpt(line))
	case line[0] != '#' || slices.Contains(mcell.Keywords(), strings.ToUpper(keyword)):
		r.leaveOut(surroundingText)
		r.warnOnce("skipped a line that does not start with one of MCell's keywords, in capitals")
	default:
		r.leaveOut("its settings for MCell")
	}
	return nil
}

func (r *mcellReader) readCells(items []byte) error {
	if r.cells == nil {
		r.takeRule()
		own, err := r.fileRule()
		if err != nil {
			return err
		}
		r.cells = mcell.NewCells(r.universe, r.settings, own)
		r.cells.Met, r.cells.Warn = r.meet, r.warnOnce
	}
	return r.onThisLine(r.cells.Read(items))
}

func (r *mcellReader) takeRule() {
	ruleText, err := r.settings.Rule()
	r.ruleText, r.ruleLine = ruleText, r.settings.RuleLine
	if err != nil {
		r.ruleErr = &UnsupportedError{r.at(r.ruleLine), err}
	}
	r.findRules()
}
