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
func (d *decoding) readSnapshotHeader() error {
	if d.doc.Format != Cells || d.inData {
		return nil
	}
	line := d.line.Text
	if ruleText, generation, ok := syntax.CutSnapshotHeader(line); ok {
		d.snapshot = true
		err := d.setRule(string(ruleText), false)
		if odd := generation[len(generation)-1]%2 == 1; err == nil && odd && d.named.Alternates() {
			return d.readGeneration(generation) // the cells are holes in a live background
		}
		return err
	}
	view, isView := bytes.CutPrefix(line, []byte("!View "))
	switch box := bytes.Split(view, []byte(",")); {
	case !d.snapshot:
	case isView && len(box) == 4 && d.named.Grid().Bounded():
		return d.setCorner(box[0], box[1])
	case bytes.HasPrefix(line, []byte("!Scale 1:")):
		return d.here().unsupported("the picture is zoomed out, so it does not hold the cells; save the pattern with convert or jump -o")
	}
	return nil
}

// hasLetters reports whether the rows are those of a snapshot under a rule of many states.
func (d *decoding) hasLetters() bool {
	return d.snapshot && (d.ruleErr != nil || d.named.HasStates())
}

// A letterReader reads such rows.
type letterReader struct {
	*decoding
	states  int // that the cells may have
	builder *hashlife.Builder
	x, y    int64
}

func readLetters(d *decoding) (*hashlife.Pattern, error) {
	if d.ruleErr != nil { // only the rule says what O and X are
		return nil, d.ruleError(d.ruleErr, d.ruleLine)
	}
	r := &letterReader{decoding: d, states: d.named.States(), builder: d.universe.NewBuilder(d.named)}
	if err := d.readBody(r); err != nil {
		return nil, err
	}
	return r.builder.Pattern()
}

func (r *letterReader) accepts(line []byte) bool { return syntax.IsLetterRow(line) }

func (r *letterReader) read(l *text.Line) error {
	for i, c := range l.Text {
		switch state := int(c) - 'A' + 1; {
		case c == '.':
		case c == '?':
			return r.here().unsupported("the picture does not tell the states above 26 apart; save the pattern with convert or jump -o")
		case c < 'A' || c > 'Z':
			return r.unexpected(l.Text[i:], "a row of cells")
		case state >= r.states:
			return r.lacks(l.Number, r.named, int64(state))
		default:
			r.meet(hashlife.State(state))
			if err := r.builder.Add(hashlife.Run{Origin: r.corner, X: r.x + int64(i), Y: r.y, Length: 1, State: hashlife.State(state)}); err != nil {
				return err
			}
		}
	}
	r.x += int64(len(l.Text))
	if l.Ends {
		r.x, r.y = 0, r.y+1
	}
	return nil
}
