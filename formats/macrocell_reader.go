package formats

import (
	"bytes"
	"cmp"
	"errors"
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
	own   rule.Rule
	tree  *hashlife.TreeBuilder // nil until the first node
	nodes int
	used  []uint64 // a bit for each node, from 0, that a parent or a frame has named

	lastLine int  // of the last node
	unclosed bool // that is a leaf without its final $
	timeline timeline
}

// use notes that a node has been named; 0 is the empty square.
func (r *nodeReader) use(node int64) uint32 {
	if node > int64(r.nodes) {
		r.malformed("node %d is used before it is defined", node)
		return 0
	}
	r.used[node/64] |= 1 << (node % 64)
	return uint32(node)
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
	isNode := func(line []byte) bool { return syntax.IsLeaf(line) || syntax.IsDigit(line[0]) }
	d.readBody(body{accepts: isNode, take: r.readNode, special: func(l *text.Line) bool {
		return l.Number == d.start && syntax.IsMacrocellSignature(l.Text) || r.readTimelineLine(l.Text)
	}})
	if err := cmp.Or(d.err, r.checkWhole()); err != nil {
		return nil, err
	}
	if t := r.timeline; t.hasCurrent || t.seen > 0 && t.nodesThen == r.nodes {
		return r.patternOf(t.node)
	}
	return r.patternOf(r.nodes)
}

// checkWhole fails at any sign that the true root is missing.
func (r *nodeReader) checkWhole() error {
	end, t := r.in.Finished(), r.timeline
	switch node := r.firstUnused(); {
	case r.unclosed:
		return r.at(r.lastLine).malformed("the leaf's last row does not end with $, so the file may be cut short")
	case t.seen < t.frames && t.hasCurrent:
		r.warn(end, "the timeline has %d of its %d frames, so the file may be cut short", t.seen, t.frames)
	case t.seen < t.frames:
		return r.at(end).malformed("the timeline has %d of its %d frames, so the file is cut short", t.seen, t.frames)
	case node < r.nodes:
		return r.at(end).malformed("node %d is not part of the last node, the root, so the file is cut short", node)
	}
	return nil
}

func (r *nodeReader) patternOf(root int) (*hashlife.Pattern, error) {
	if r.timeline.frames > 0 {
		r.leaveOut("the frames of a timeline")
	}
	if root == 0 {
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

func (r *nodeReader) readNode(l *text.Line) {
	if r.tree == nil {
		r.findRulesAgain()
		r.own = r.ownRule()
		r.tree = r.universe.NewTreeBuilder(r.own)
	}
	var square hashlife.Square
	if syntax.IsDigit(l.Text[0]) {
		r.readInner(&square, l.Text)
	} else {
		r.readLeaf(&square, l.Text)
	}
	if r.nodes == math.MaxInt32 {
		r.fail(r.here().overLimit("the file is over the limit of 2^31 nodes"))
	}
	if r.err != nil {
		return
	}
	r.lastLine, r.unclosed = l.Number, square.Level == leafLevel && square.Leaf && l.Text[len(l.Text)-1] != '$'
	if err := r.tree.Add(square); err != nil {
		if _, full := errors.AsType[*hashlife.MemoryError](err); !full {
			err = &SyntaxError{r.here(), err} // a child of the wrong level
		}
		r.fail(err)
	}
	r.nodes++
	if r.nodes%64 == 0 {
		r.used = append(r.used, 0)
	}
	if t := &r.timeline; t.frames > 0 {
		t.levels = append(t.levels, uint16(square.Level))
		r.fail(t.hold.Cover(4 * int64(len(t.levels)))) // they grow by copying
	}
}

func (r *nodeReader) readLeaf(square *hashlife.Square, line []byte) {
	square.Level, square.Leaf = leafLevel, true
	var x, y uint
	for i, c := range line {
		switch {
		case c != '$' && c != '.' && c != '*':
			r.unexpected(line[i:], "a macrocell leaf")
			return
		case y == leafSide || x == leafSide && c != '$':
			r.malformed("the leaf is larger than 8 x 8 cells")
			return
		case c == '$':
			x, y = 0, y+1
		default:
			square.Cells |= uint64(^c>>2&1) << (leafSide*y + x) // bit 2 tells . from *
			x++
		}
	}
}

func (r *nodeReader) readInner(square *hashlife.Square, line []byte) {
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
			r.malformed("a macrocell node is a level and four children, not %s", excerpt(line))
			return
		}
		numbers[i] = n
	}
	level := numbers[0]
	if level > maxLevel {
		digits := line[:len(line)-len(bytes.TrimLeft(line, "0123456789"))]
		r.fail(r.here().overLimit("level %.20s is over the limit of 40,000 for a macrocell file", digits))
	} else if level == 0 {
		r.malformed("a macrocell node cannot have level 0")
	}
	square.Level, square.Leaf = hashlife.Level(level), level == stateLevel
	for i, n := range numbers[1:] {
		if square.Leaf {
			square.States[i] = r.meet(n, r.own)
		} else {
			square.Children[i] = r.use(n)
		}
	}
}
