package formats

import (
	"bytes"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
)

// A snapshot is the plaintext that life show prints, under these comments:
//
//	!Rule B36/S23, generation 7, population 5
//	!View 0,0,4,3
//	!Scale 1:2, each character is 2 x 2 cells   (only if it is zoomed out)
//
// Its rule is obeyed. The generation and the place are left as plaintext has them,
// unless the cells would then mean something else. A comment that is only passed
// on is written with a blank after the !, and so is never taken for one of these.
// Under a rule of many states, A to Z are states 1 to 26, and ? is any higher one.

// readSnapshotHeader acts on a comment, if it is one of a snapshot's.
func readSnapshotHeader(d *decoding) {
	line := d.line.Text
	ruleText, generation, isFirst := syntax.CutSnapshotHeader(line)
	view, isView := bytes.CutPrefix(line, []byte("!View "))
	switch box := bytes.SplitN(view, []byte(","), 5); {
	case d.doc.Format != Cells || d.inData:
	case isFirst:
		d.snapshot = true
		d.setRule(string(ruleText))
		if odd := generation[len(generation)-1]%2 == 1; odd && d.named.Alternates() {
			d.readGeneration(generation) // the cells are holes in a live background
		}
	case !d.snapshot:
	case isView && len(box) == 4 && d.named.Grid().Bounded():
		d.setCorner(box[0], box[1])
	case bytes.HasPrefix(line, []byte("!Scale 1:")):
		d.fail(d.here().unsupported("the picture is zoomed out, so it does not hold the cells; save the pattern with convert or jump -o"))
	}
}

// readLetters reads the rows of a snapshot under a rule of many states.
func readLetters(d *decoding) (*hashlife.Pattern, error) {
	if d.ruleErr != nil { // only the rule says what O and X are
		return nil, d.at(d.ruleLine).ruleError(d.ruleErr)
	}
	own := d.named // which a later line may replace
	builder := d.universe.NewBuilder(own)
	var x, y int64
	d.readBody(body{accepts: syntax.IsLetterRow, take: func(l *text.Line) {
		for i := 0; i < len(l.Text) && d.err == nil; i, x = i+1, x+1 {
			switch c := l.Text[i]; {
			case c == '.':
			case c == '?':
				d.fail(d.here().unsupported("the picture does not tell the states above 26 apart; save the pattern with convert or jump -o"))
			case c < 'A' || c > 'Z':
				d.unexpected(l.Text[i:], "a row of cells")
			default:
				d.fail(builder.Add(hashlife.Run{Origin: d.corner, X: x, Y: y, Length: 1, State: d.meet(int64(c-'A'+1), own)}))
			}
		}
		if l.Ends {
			x, y = 0, y+1
		}
	}})
	return builder.Pattern()
}
