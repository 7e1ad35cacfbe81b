package formats

import (
	"bytes"
	"cmp"
	"math/big"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
)

// A timeline is the recording that Golly may save with a macrocell pattern: a line
// "#FRAMES count start base^exponent", and among the nodes "#FRAME index node".
// Only the frame that is the pattern is kept.
type timeline struct {
	frames, seen int64
	current      *big.Int // the index of the frame at the file's generation, if there is one

	node       int // of the current frame, or until then of the last
	hasCurrent bool
	nodesThen  int // how many nodes came before the last frame

	levels []uint16 // of each node, since any may turn out to be the root
	hold   *budget.Hold
}

// readTimelineLine reports whether a line is one of those, and not a comment that starts with the same word.
func (r *nodeReader) readTimelineLine(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("#FRAME")) {
		return false
	}
	word, numbers := text.CutField(line)
	first, rest := text.CutField(numbers)
	second, step := text.CutField(rest)
	number, isNumber := syntax.SmallInteger(first)
	node, isNode := syntax.SmallInteger(second)
	switch t := &r.timeline; {
	case !syntax.ConsistsOf(numbers, "0123456789^"+text.Separators):
		return false
	case string(word) == "#FRAMES" && r.nodes == 0:
		if isNumber {
			t.frames = max(t.frames, number)
		}
		t.current = r.frameAtGeneration(second, step)
	case string(word) != "#FRAME" || t.frames == 0:
		return false
	case !isNumber || !isNode || len(step) > 0:
		r.malformed("a frame of a timeline is an index and a node, not %s", excerpt(line))
	default:
		r.use(node)
		t.seen, t.nodesThen = t.seen+1, r.nodes
		if !t.hasCurrent {
			t.node, t.hasCurrent = int(node), t.current != nil && t.current.Cmp(big.NewInt(number)) == 0
		}
	}
	return true
}

// frameAtGeneration returns the index of the frame at #G, or nil if none can be.
func (r *nodeReader) frameAtGeneration(startField, stepField []byte) *big.Int {
	baseField, exponentField, _ := bytes.Cut(stepField, []byte("^"))
	base, isBase := syntax.SmallInteger(baseField)
	exponent, isExponent := syntax.SmallInteger(exponentField)
	start, isStart := bigInteger(startField)
	if !isStart || !isBase || !isExponent || base == 0 || exponent > maxLevel {
		return nil
	}
	elapsed := new(big.Int).Sub(cmp.Or(r.generation, new(big.Int)), start)
	index, rest := elapsed.QuoRem(elapsed, new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil), new(big.Int))
	if rest.Sign() != 0 {
		return nil
	}
	return index
}
