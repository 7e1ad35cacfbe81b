package objects

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// Extended Wechsler text has a digit for each column of a strip, w, x and y for
// gaps, and z between strips.
const (
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	shortestY   = 4 // the gap that y0 stands for
	longestY    = int64(shortestY + len(digits) - 1)
)

// MaxText is the longest text that a Speller keeps. None that long holds more
// than MaxCells, or has a side of more than SideBits binary digits.
const (
	MaxText  = 1_000_000
	MaxCells = MaxText * stripHeight
	SideBits = 25
)

// A Speller keeps the canonical text of the phases that it is shown: the shortest
// in any orientation, and the first in ASCII order among those.
type Speller struct {
	orientations    []geom.Orientation
	best, candidate []byte
	keys            []uint64
}

// NewSpeller returns a Speller that tries the orientations that r respects.
func NewSpeller(r rule.Rule) *Speller {
	s, isotropic := &Speller{}, r.Isotropic()
	for o := range geom.Orientations {
		if isotropic || o.Preserves(r.Table(false).Next) && o.Preserves(r.Table(true).Next) {
			s.orientations = append(s.orientations, o)
		}
	}
	return s
}

// Text returns the best text since the last call, which is empty if none was short enough.
func (s *Speller) Text() []byte {
	text := s.best
	s.best = s.best[:0]
	return text
}

// Consider shows s one phase, which must be within SideBits across.
func (s *Speller) Consider(cells []geom.Cell) {
	for _, o := range s.orientations {
		text := s.spell(cells, o)
		if len(text) <= MaxText && (len(s.best) == 0 || len(text) < len(s.best) || len(text) == len(s.best) && bytes.Compare(text, s.best) < 0) {
			s.best, text = text, s.best
		}
		s.candidate = text
	}
}

func (s *Speller) spell(cells []geom.Cell, o geom.Orientation) []byte {
	corner := geom.Cell{X: math.MaxInt64, Y: math.MaxInt64}
	for _, c := range cells {
		c = o.Cell(c)
		corner = geom.Cell{X: min(corner.X, c.X), Y: min(corner.Y, c.Y)}
	}
	// Keys sort by strip, then column, then row within the strip.
	const rowBits = 3
	s.keys = slices.Grow(s.keys[:0], len(cells))
	for _, c := range cells {
		c = o.Cell(c).Sub(corner)
		s.keys = append(s.keys, uint64(c.Y/stripHeight<<32|c.X<<rowBits|c.Y%stripHeight))
	}
	slices.Sort(s.keys)

	text, strip, x := s.candidate[:0], uint64(0), int64(0)
	for keys := s.keys; len(keys) > 0 && len(text) <= MaxText; {
		first, column := keys[0], 0
		for ; len(keys) > 0 && keys[0]>>rowBits == first>>rowBits; keys = keys[1:] {
			column |= 1 << (keys[0] % (1 << rowBits))
		}
		for ; strip < first>>32; strip++ {
			text, x = append(text, 'z'), 0
		}
		at := int64(uint32(first) >> rowBits)
		text, x = append(appendGap(text, at-x), digits[column]), at+1
	}
	return text
}

func appendGap(text []byte, gap int64) []byte {
	for ; gap > longestY; gap -= longestY {
		text = append(text, "yz"...)
	}
	switch {
	case gap >= shortestY:
		return append(text, 'y', digits[gap-shortestY])
	case gap > 0:
		return append(text, "0wx"[gap-1])
	}
	return text
}

// Read yields the cells of a text, whose first strip starts at 0,0. An error
// comes last, and reads as what the text does wrong.
func Read(text string) iter.Seq2[geom.Cell, error] {
	return func(yield func(geom.Cell, error) bool) {
		var at geom.Cell
		inGap := false
		for _, c := range text {
			switch value := int64(strings.IndexRune(digits, c)); {
			case value < 0:
				yield(at, fmt.Errorf("has the unexpected character %q", c))
				return
			case inGap:
				at.X, inGap = at.X+shortestY+value, false
			case c == 'w' || c == 'x':
				at.X += 2 + int64(c-'w')
			case c == 'y':
				inGap = true
			case c == 'z':
				at = geom.Cell{Y: at.Y + stripHeight}
			default:
				for row := range int64(stripHeight) {
					if value>>row&1 != 0 && !yield(at.Add(geom.Cell{Y: row}), nil) {
						return
					}
				}
				at.X++
			}
		}
		if inGap {
			yield(at, errors.New("is cut short after a y"))
		}
	}
}
