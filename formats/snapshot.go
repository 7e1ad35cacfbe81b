package formats

import (
	"bytes"

	"github.com/life/life/hashlife/rule"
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

// cutSnapshotHeader takes the first of those lines apart.
func cutSnapshotHeader(line []byte) (ruleText, generation []byte, ok bool) {
	rest, ok := bytes.CutPrefix(line, []byte("!Rule "))
	ruleText, rest, _ = bytes.Cut(rest, []byte(", generation "))
	generation, _, whole := bytes.Cut(rest, []byte(", population "))
	return ruleText, generation, ok && whole && allDigits(generation)
}

func isSnapshotHeader(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("!")) {
		return false
	}
	_, _, ok := cutSnapshotHeader(line)
	return ok
}

// readSnapshotHeader acts on a comment, if it is one of a snapshot's.
func (d *decoding) readSnapshotHeader() error {
	if d.doc.Format != Cells || d.inData {
		return nil
	}
	line := d.line.Text
	if ruleText, generation, ok := cutSnapshotHeader(line); ok {
		d.snapshot = true
		err := d.setRule(string(ruleText), false)
		if r := d.named.rule.Unmarked(); err == nil && r.States() > 2 && r.Family() != rule.Immigration {
			return d.here().unsupported("the picture does not tell the states of the rule %s apart; save the pattern with convert or jump -o", r)
		}
		if odd := generation[len(generation)-1]%2 == 1; err == nil && odd && d.named.rule.Alternates() {
			return d.readGeneration(generation) // the cells are holes in a live background
		}
		return err
	}
	view, isView := bytes.CutPrefix(line, []byte("!View "))
	switch box := bytes.Split(view, []byte(",")); {
	case !d.snapshot:
	case isView && len(box) == 4 && d.named.rule.Grid().Bounded():
		return d.setCorner(box[0], box[1])
	case bytes.HasPrefix(line, []byte("!Scale 1:")):
		return d.here().unsupported("the picture is zoomed out, so it does not hold the cells; save the pattern with convert or jump -o")
	}
	return nil
}
