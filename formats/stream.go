package formats

import (
	"context"
	"errors"
	"io"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/safefile"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
)

// A Stream reads the patterns of one text in turn, in bounded memory: a forum post,
// files joined end to end, or a list of RLEs or apgcodes. Words between patterns are
// skipped, and comment lines go with the pattern that follows them. A rule file in the
// text serves every pattern that names it. A Stream is for one goroutine at a time.
type Stream struct {
	dec   Decoder
	ctx   context.Context
	input io.Reader
	hold  budget.Hold
	split *syntax.Splitter
	ended bool
}

// NewStream returns a Stream that reads the patterns in r with dec's options, and stops when ctx ends.
func (dec Decoder) NewStream(ctx context.Context, r io.Reader) *Stream {
	return &Stream{dec: dec, ctx: ctx, input: safefile.Reader(ctx, r)}
}

// ErrLateRule says that an embedded rule lay too far on for a [Stream] to use it.
var ErrLateRule = errors.New("comes too long after a pattern that names it, which was read under another of that name; put the rule first")

// Read reads the next pattern into u, or returns [io.EOF] after the last. An error
// in one pattern does not affect the next. A text without any is a [*SyntaxError].
// If a rule came too late for its pattern, a [*LimitError] that wraps [ErrLateRule] follows the last.
// Line numbers count from the start of the text, and u may differ from call to call.
func (s *Stream) Read(u *hashlife.Universe) (*Document, error) {
	if s.ended && s.split != nil && s.split.Rules.Late != nil {
		late := s.split.Rules.Late
		s.split = nil
		return nil, Location{s.dec.Name, late.First}.overLimit("the rule %s %w", excerpt([]byte(late.Name)), ErrLateRule)
	} else if s.ended {
		return nil, io.EOF
	}
	s.hold = *budget.NewHold(u)
	defer s.hold.Release()
	whole := decoding{Decoder: s.dec}
	if s.split == nil {
		in, err := text.Open(s.ctx, s.input, &s.hold)
		if err != nil {
			s.ended = true
			return nil, whole.inputError(err, 0)
		}
		s.split = syntax.NewSplitter(in, &s.hold)
	}
	var doc *Document
	var err error
	if s.split.NextPattern() {
		part := &decoding{Decoder: s.dec, ctx: s.ctx, universe: u, definitions: s.split.Rules, firstLine: s.split.FirstLine()}
		doc, err = part.decode(s.split)
		io.Copy(io.Discard, s.split) // what follows a fault; the splitter keeps any error
	} else {
		err = whole.at(0).malformed("there is no pattern in the text")
	}
	s.ended = !s.split.HasMore
	if line, err := s.split.Err(); err != nil {
		return nil, whole.inputError(err, line)
	}
	return doc, err
}
