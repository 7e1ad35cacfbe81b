package formats

import (
	"bytes"
	"math"
	"math/big"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

const (
	leafLevel  = 3 // of the 8x8 leaves of two-state files
	leafSide   = 1 << leafLevel
	stateLevel = 1 // of the 2x2 leaves of multi-state files
)

// A nodeReader reads the nodes of a macrocell file.
type nodeReader struct {
	*decoding
	own    rule.Rule
	states int64                 // that the cells may have
	tree   *hashlife.TreeBuilder // nil until the first node
	nodes  int
	used   []uint64 // a bit for each node, from 0, that a parent or a frame has named

	unclosed int // the line of the last node, if that is a leaf without its final $
	timeline timeline
}

// use notes that a node has been named; 0 is the empty square.
func (r *nodeReader) use(node int64) error {
	if node > int64(r.nodes) {
		return r.here().malformed("node %d is used before it is defined", node)
	}
	r.used[node/64] |= 1 << (node % 64)
	return nil
}

// firstUnused returns the first node that nothing has named, or else the last.
func (r *nodeReader) firstUnused() int {
	node := 1
	for node < r.nodes && r.used[node/64]>>(node%64)&1 != 0 {
		node++
	}
	return node
}

func readMacrocell(d *decoding) (*hashlife.Pattern, error) {
	r := &nodeReader{decoding: d, used: []uint64{0}, timeline: timeline{hold: budget.NewHold(d.universe)}}
	defer r.timeline.hold.Release()
	for first, done := true, false; !done && d.in.Scan(); first = false {
		var err error
		switch {
		case first && syntax.IsMacrocellSignature(d.line.Text):
		case r.isTimelineLine(d.line.Text):
			err = r.readTimelineLine(d.line.Text)
		default:
			done, err = d.readBodyLine(r)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.unclosed > 0 {
		return nil, d.at(r.unclosed).malformed("the leaf's last row does not end with $, so the file may be cut short")
	}
	root, err := r.root()
	if err != nil {
		return nil, err
	}
	return r.patternOf(root)
}

// root returns the number of the node that is the pattern. It fails at any sign that the true one is missing.
func (r *nodeReader) root() (int, error) {
	last, end, t := r.nodes, r.in.Finished(), r.timeline
	if t.frames > 0 {
		r.leaveOut("the frames of a timeline")
	}
	switch node := r.firstUnused(); {
	case t.seen < t.frames && t.hasCurrent:
		r.warn(end, "the timeline has %d of its %d frames, so the file may be cut short", t.seen, t.frames)
	case t.seen < t.frames:
		return 0, r.at(end).malformed("the timeline has %d of its %d frames, so the file is cut short", t.seen, t.frames)
	case node < last:
		return 0, r.at(end).malformed("node %d is not part of the last node, the root, so the file is cut short", node)
	}
	return t.root(last), nil
}

func (r *nodeReader) patternOf(root int) (*hashlife.Pattern, error) {
	if root == 0 {
		r.findRulesAgain()
		return r.universe.Empty(r.own), nil
	}
	centre := output.MacrocellCentre()
	if root < r.nodes {
		// The builder returns its last square, so the root becomes the south-east quarter of one.
		level := hashlife.Level(r.timeline.levels[root-1])
		if err := r.tree.Add(hashlife.Square{Level: level + 1, Children: [4]uint32{3: uint32(root)}}); err != nil {
			return nil, err
		}
		half := new(big.Int).Lsh(big.NewInt(1), uint(level-1))
		centre = centre.Sub(hashlife.Point{X: half, Y: half})
	}
	return r.tree.Pattern(centre)
}

func (r *nodeReader) accepts(line []byte) bool { return syntax.IsLeaf(line) || syntax.IsDigit(line[0]) }

func (r *nodeReader) read(l *text.Line) (err error) {
	if err := r.whole(); err != nil {
		return err
	}
	if r.tree == nil {
		r.findRulesAgain()
		if r.own, err = r.fileRule(); err != nil {
			return err
		}
		r.tree, r.states = r.universe.NewTreeBuilder(r.own), int64(r.own.States())
	}
	var square hashlife.Square
	isInner := syntax.IsDigit(l.Text[0])
	if isInner {
		err = r.readInner(&square, l.Text)
	} else {
		err = r.readLeaf(&square, l.Text)
	}
	if err != nil {
		return err
	}
	r.unclosed = 0
	if !isInner && l.Text[len(l.Text)-1] != '$' {
		r.unclosed = l.Number
	}
	return r.add(square)
}

func (r *nodeReader) add(square hashlife.Square) error {
	if r.nodes == math.MaxInt32 {
		return r.here().overLimit("the file is over the limit of 2^31 nodes")
	}
	if err := r.tree.Add(square); err != nil {
		return r.onThisLine(err) // a child of the wrong level
	}
	r.nodes++
	if r.nodes%64 == 0 {
		r.used = append(r.used, 0)
	}
	return r.timeline.addNode(square.Level)
}

func (r *nodeReader) readLeaf(square *hashlife.Square, line []byte) error {
	square.Level, square.Leaf = leafLevel, true
	var x, y uint
	for i, c := range line {
		switch {
		case c != '$' && c != '.' && c != '*':
			return r.unexpected(line[i:], "a macrocell leaf")
		case y == leafSide || x == leafSide && c != '$':
			return r.here().malformed("the leaf is larger than 8 x 8 cells")
		case c == '$':
			x, y = 0, y+1
		default:
			square.Cells |= uint64(^c>>2&1) << (leafSide*y + x) // bit 2 tells . from *
			x++
		}
	}
	return nil
}

func (r *nodeReader) readInner(square *hashlife.Square, line []byte) error {
	var numbers [5]int64
	rest := line
	for i := range numbers {
		var field []byte
		field, rest = text.CutField(rest)
		n, ok := syntax.SmallInteger(field)
		if !ok && syntax.AllDigits(field) {
			n, ok = math.MaxInt64, true
		}
		if !ok || n < 0 || i == len(numbers)-1 && len(rest) > 0 {
			return r.here().malformed("a macrocell node is a level and four children, not %s", excerpt(line))
		}
		numbers[i] = n
	}
	level, children := numbers[0], [4]int64(numbers[1:])
	square.Level = hashlife.Level(level)
	switch {
	case level > maxLevel:
		digits := line[:len(line)-len(bytes.TrimLeft(line, "0123456789"))]
		return r.here().overLimit("level %.20s is over the limit of 40,000 for a macrocell file", digits)
	case level == 0:
		return r.here().malformed("a macrocell node cannot have level 0")
	case level == stateLevel:
		return r.setStates(square, children)
	}
	return r.setChildren(square, children)
}

func (r *nodeReader) setStates(square *hashlife.Square, numbers [4]int64) error {
	square.Leaf = true
	for i, n := range numbers {
		if n >= r.states {
			return r.lacks(r.line.Number, r.own, n)
		}
		square.States[i] = hashlife.State(n)
		r.meet(square.States[i])
	}
	return nil
}

func (r *nodeReader) setChildren(square *hashlife.Square, numbers [4]int64) error {
	for i, n := range numbers {
		if err := r.use(n); err != nil {
			return err
		}
		square.Children[i] = uint32(n)
	}
	return nil
}
