package text

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math/bits"
	"unicode/utf8"

	"github.com/life/life/formats/internal/budget"
)

const (
	// MaxWhole is the length up to which a line is delivered in one piece.
	MaxWhole = 2 << 20
	// The buffer starts at the size of a small file and doubles up to this.
	streamingSize = 128 << 10
)

// A Scanner reads lines in bounded memory. LF, CRLF and CR all end a line.
type Scanner struct {
	// Line is the result of the last Scan. Its bytes last until the next one.
	Line Line

	// Watcher, if set, sees each line once, however often it is scanned, and nil at the end. Its error stops the Scanner.
	Watcher func(*Line) error
	unseen  int // where in buf the lines that it has not seen start

	ctx context.Context
	r   io.Reader
	eof bool
	err error

	buf     []byte
	hold    *budget.Hold
	next    place
	mark    place
	marked  bool
	scratch []byte

	doubledCR bool // lines end in CR CR LF, as after converting to CRLF twice
	padded    bool
}

// A place is where a piece of a line starts.
type place struct {
	offset  int // in buf
	lines   int // finished before it
	midLine bool
}

// Err returns what stopped the Scanner, or nil if that was the end of the input.
func (s *Scanner) Err() error { return s.err }

// Padded reports whether NUL bytes were dropped from the end of the input, with no DOS end mark before them.
func (s *Scanner) Padded() bool { return s.padded }

// Mark starts to hold the input, from the next line on, for Rewind.
func (s *Scanner) Mark() { s.mark, s.marked = s.next, true }

// Held returns the number of bytes scanned since Mark.
func (s *Scanner) Held() int { return s.next.offset - s.mark.offset }

// Rewind goes back to the Mark and removes it.
func (s *Scanner) Rewind() { s.next, s.marked = s.mark, false }

// StartAt gives the first line a number, before any Scan.
func (s *Scanner) StartAt(number int) { s.next.lines = number - 1 }

// Ahead returns how many bytes the Watcher has seen beyond the current line.
func (s *Scanner) Ahead() int { return s.unseen - s.next.offset }

// LookAhead scans on for as long as more says, and comes back. There must be no Mark. The current Line keeps its bytes.
func (s *Scanner) LookAhead(more func() bool) {
	line, rest := s.Line, s.buf[s.next.offset:]
	s.buf, s.scratch = append(make([]byte, 0, cap(s.buf)), rest...), nil
	s.unseen, s.next.offset = s.Ahead(), 0
	for s.Mark(); more() && s.Scan(); {
	}
	s.Rewind()
	s.Line = line
}

// Finished returns the number of lines scanned to their end.
func (s *Scanner) Finished() int { return s.next.lines }

// Scan moves on to the next line, or to the next piece of a line longer than
// MaxWhole. It returns false at the end of the input or on an error.
func (s *Scanner) Scan() bool {
	if s.err != nil {
		return false
	}
	length, plain := 0, true
	for {
		rest := s.buf[s.next.offset:]
		length += plainPrefix(rest[length:])
		switch {
		case length == len(rest) && s.eof:
			return s.deliverLast(rest, plain)
		case length > MaxWhole:
			return s.deliver(rest[:pieceLength(rest)], 0, false, plain)
		case length < len(rest) && rest[length] == '\n':
			return s.deliver(rest[:length], 1, true, plain)
		case length < len(rest) && rest[length] != '\r':
			length, plain = length+1, false
		case length+2 < len(rest) || s.eof:
			return s.deliver(rest[:length], s.lineEndLength(rest[length:]), true, plain)
		case !s.fill():
			return false
		}
	}
}

// plainPrefix returns the number of leading bytes that are printable ASCII other
// than &, looking at eight at a time.
func plainPrefix(b []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(b); i += 8 {
		w := binary.LittleEndian.Uint64(b[i:])
		if odd := (w | (w - ' '*ones) | ((w ^ '&'*ones) - ones)) & highs; odd != 0 {
			return i + bits.TrailingZeros64(odd)/8
		}
	}
	for i < len(b) && b[i] >= ' ' && b[i] < utf8.RuneSelf && b[i] != '&' {
		i++
	}
	return i
}

// pieceLength cuts a long line between two characters.
func pieceLength(rest []byte) int {
	n := MaxWhole
	for n > MaxWhole-utf8.UTFMax && !utf8.RuneStart(rest[n]) {
		n--
	}
	return n
}

// lineEndLength measures a line end that starts with CR.
func (s *Scanner) lineEndLength(end []byte) int {
	doubled := bytes.HasPrefix(end, []byte("\r\r\n"))
	if s.next.lines == 0 {
		s.doubledCR = doubled
	}
	switch {
	case doubled && s.doubledCR:
		return 3
	case len(end) > 1 && end[1] == '\n':
		return 2
	}
	return 1
}

// deliverLast deals with what follows the last line end, where DOS leaves its
// end mark and block devices their padding.
func (s *Scanner) deliverLast(rest []byte, plain bool) bool {
	line := bytes.TrimRight(rest, "\x00\x04\x1a")
	if len(line) == 0 && s.next.lines == 0 && bytes.IndexByte(rest, 0) >= 0 {
		line = rest // there is nothing that this could be padding
	}
	beforeEndMark, _, _ := bytes.Cut(rest[len(line):], []byte("\x1a"))
	s.padded = s.padded || bytes.IndexByte(beforeEndMark, 0) >= 0
	if len(line) == 0 && !s.next.midLine {
		if s.Watcher != nil {
			s.err = s.Watcher(nil)
		}
		return false
	}
	return s.deliver(line, len(rest)-len(line), true, plain)
}

func (s *Scanner) deliver(raw []byte, skip int, ends, plain bool) bool {
	l := &s.Line
	l.Number, l.Starts, l.Ends, l.Fence = s.next.lines+1, !s.next.midLine, ends, false
	l.raw, l.Text, l.Indented = raw, raw, raw
	if !plain || len(raw) > 0 && (mayBeDecoration(raw[0]) || mayBeDecoration(raw[len(raw)-1])) {
		s.scratch = appendPlain(s.scratch[:0], raw)
		l.undecorate(s.scratch)
	}
	if s.Watcher != nil && s.next.offset >= s.unseen {
		s.unseen, s.err = s.next.offset+len(raw)+skip, s.Watcher(l)
	}
	s.next.offset += len(raw) + skip
	s.next.midLine = !ends
	if ends {
		s.next.lines++
	}
	return s.err == nil
}

// fill reads more input, and reports false on an error.
func (s *Scanner) fill() bool {
	if s.err = s.ctx.Err(); s.err != nil {
		return false
	}
	if len(s.buf) == cap(s.buf) {
		if s.err = s.makeRoom(); s.err != nil {
			return false
		}
	}
	n, err := s.r.Read(s.buf[len(s.buf):cap(s.buf)])
	s.buf = s.buf[:len(s.buf)+n]
	s.eof = err == io.EOF
	if !s.eof {
		s.err = err
	}
	return s.err == nil
}

func (s *Scanner) makeRoom() error {
	done := s.next.offset
	if s.marked {
		done = s.mark.offset
	}
	kept, room := s.buf[done:], s.buf[:0]
	if cap(room) < streamingSize || len(kept) > cap(room)/2 {
		if both := int64(3 * cap(room)); both > 4*MaxWhole { // the old buffer and the new
			if err := s.hold.Cover(both); err != nil {
				return err
			}
		}
		room = make([]byte, 0, 2*cap(room))
	}
	s.buf = append(room, kept...)
	s.next.offset -= done
	s.mark.offset -= done
	s.unseen -= done
	return nil
}
