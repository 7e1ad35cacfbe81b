package formats

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An itemReader turns the items of RLE or MCell, such as 2obo$, into runs. Its input may be cut
// anywhere, even inside a count.
type itemReader struct {
	*decoding
	builder *hashlife.Builder

	// What the letters mean is up to the format.
	prefixes string                                       // each stands for StateLetters more states than the one before
	stateOf  func(tag []byte, extra int64) hashlife.State // of the first character, and the states that its prefix adds

	origin *hashlife.Point // nil until x or y would pass near
	x, y   int64

	count    int64
	counting bool // a count has begun; it may still be 0
	prefix   byte // the first letter of a state such as pA

	common [256]itemClass
	runs   [runBatch]shortRun
}

// An itemClass is 0 for a character that needs care, or else one of these flags
// with, in the low bits, the digit's value or the tag's State.
type itemClass uint8

const (
	classDigit itemClass = 1 << 4
	classTag   itemClass = 1 << 5
	classLive  itemClass = 1 << 6
	classValue           = classDigit - 1
)

// A shortRun packs a run into a word: 32 bits of x from the start of its batch,
// 24 of length, and its tag's itemClass.
type shortRun uint64

const (
	smallCount = 1 << 24
	runBatch   = 128
)

func newItemReader(d *decoding, own rule.Rule, prefixes string, stateOf func([]byte, int64) hashlife.State) *itemReader {
	r := &itemReader{decoding: d, builder: d.universe.NewBuilder(own), prefixes: prefixes, stateOf: stateOf}
	for digit := range itemClass(10) {
		r.common['0'+digit] = classDigit | digit
	}
	return r
}

// read takes items up to any !, and returns what follows it.
func (r *itemReader) read(items []byte) (after []byte, ended bool) {
	for len(items) > 0 && r.err == nil {
		taken := 0
		if r.prefix == 0 && r.counting == (r.count > 0) && r.x < near/2 {
			taken = r.readCommon(items[:min(len(items), runBatch)])
		}
		switch {
		case taken > 0:
			items = items[taken:]
		case items[0] == '!' && r.prefix == 0:
			return items[1:], true
		default:
			r.readRare(items)
			items = items[1:]
		}
	}
	return nil, false
}

// readCommon takes digits and known tags up to the first thing that needs care.
func (r *itemReader) readCommon(items []byte) (taken int) {
	x := r.x
	taken, kept := r.scanCommon(items)
	for _, run := range r.runs[:kept] {
		r.fail(r.builder.Add(hashlife.Run{
			Origin: r.origin, X: x + int64(run>>32), Y: r.y,
			Length: int64(uint32(run) >> 8), State: hashlife.State(itemClass(run) & classValue),
		}))
	}
	return taken
}

// scanCommon fills runs. Whether a digit, a dead or a live tag comes next is as
// good as random, so it does not branch on that: each character writes a run, and
// only a live tag keeps it.
func (r *itemReader) scanCommon(items []byte) (taken int, kept uint) {
	offset, count := uint64(0), uint64(r.count)
	for ; taken < len(items) && count < smallCount; taken++ {
		class := uint64(r.common[items[taken]])
		ifDigit := -(class / uint64(classDigit) & 1)
		next := (10*count + class&uint64(classValue)) & ifDigit
		if class == 0 || next|^ifDigit == 0 { // the second is a leading 0
			break
		}
		length := count + (count-1)>>63 // 1 if there is no count
		r.runs[kept%runBatch] = shortRun(offset<<32 | length<<8 | class)
		kept += uint(class / uint64(classLive))
		offset, count = offset+length&^ifDigit, next
	}
	r.x, r.count, r.counting = r.x+int64(offset), int64(count), count > 0
	return taken, kept
}

// readRare takes the first character of items, whatever it is.
func (r *itemReader) readRare(items []byte) {
	switch c := items[0]; {
	case c == ' ' || c == '\t':
	case r.prefix != 0 && (c < 'A' || c > 'X'):
		r.malformed("the state letter %c must be followed by a capital, A to X", r.prefix)
	case syntax.IsDigit(c) && r.count > (math.MaxInt64-int64(c-'0'))/10:
		r.fail(r.here().overLimit("the count is too large: the limit for a run is under 2^63"))
	case syntax.IsDigit(c):
		r.count, r.counting = 10*r.count+int64(c-'0'), true
	case strings.IndexByte(r.prefixes, c) >= 0:
		r.prefix = c
	case r.counting && r.count == 0:
		r.malformed("a count of 0, which programs read in different ways")
	case c == '$':
		r.skipRows(r.takeCount())
	default:
		r.addRun(r.takeCount(), r.takeState(items))
	}
}

func (r *itemReader) takeCount() int64 {
	length := max(r.count, 1)
	r.count, r.counting = 0, false
	return length
}

// takeState also lets readCommon take the same tag from now on.
func (r *itemReader) takeState(tag []byte) hashlife.State {
	state := r.stateOf(tag, output.StateLetters*int64(1+strings.IndexByte(r.prefixes, r.prefix)))
	if class := itemClass(state); r.prefix == 0 && class <= classValue {
		r.common[tag[0]] = classTag | classLive*min(class, 1) | class
	}
	r.prefix = 0
	return state
}

func (r *itemReader) addRun(length int64, state hashlife.State) {
	for length > 0 && r.err == nil {
		if r.x >= near/2 {
			r.origin, r.x = new(cmp.Or(r.origin, &hashlife.Point{}).Add(hashlife.Pt(r.x, 0))), 0
		}
		part := min(length, near/2)
		r.fail(r.builder.Add(hashlife.Run{Origin: r.origin, X: r.x, Y: r.y, Length: part, State: state}))
		r.x, length = r.x+part, length-part
	}
}

func (r *itemReader) skipRows(n int64) {
	r.x = 0
	if n < near-r.y && (r.origin == nil || r.origin.X.Sign() == 0) {
		r.y += n
		return
	}
	row := cmp.Or(r.origin, &hashlife.Point{}).Add(hashlife.Pt(0, r.y))
	r.origin, r.y = &hashlife.Point{X: new(big.Int), Y: plus(row.Y, n)}, 0
}

// rows returns how many rows have begun.
func (r *itemReader) rows() int64 {
	if r.origin != nil { // too many or too long to have been cut unnoticed
		return math.MaxInt64
	}
	return r.y + min(r.x, 1)
}
