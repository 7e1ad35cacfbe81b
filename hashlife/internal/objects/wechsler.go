package objects

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"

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
	orientations    []geom.Matrix
	best, candidate []byte
	keys            []uint64
	columns         []byte
}

// NewSpeller returns a Speller that tries the orientations that r respects: of the
// twelve of a hexagon if r is hexagonal, and otherwise of the eight of a square.
func NewSpeller(r rule.Rule) *Speller {
	square := Orientations(r)
	if len(square) == len(geom.Square) && r.Neighbourhood() != rule.Hexagonal || !Hexagonal(r) { // the first test is the quicker
		return &Speller{orientations: square}
	}
	respectsAll := respects(r, geom.SixthTurn) && respects(r, geom.Matrix{B: 1, C: 1}) // this and a swap of x and y make all the others
	return &Speller{orientations: slices.DeleteFunc(slices.Clone(geom.Hexagonal[:]), func(m geom.Matrix) bool { return !respectsAll && !respects(r, m) })}
}

// Orientations returns those of [geom.Square] in which a pattern does under r what it did before.
func Orientations(r rule.Rule) []geom.Matrix {
	all := geom.Square
	if last := lastIsotropic.Load(); last != nil && *last == r {
		return all[:]
	} else if r.Isotropic() {
		lastIsotropic.Store(&r)
		return all[:]
	}
	return slices.DeleteFunc(all[:], func(m geom.Matrix) bool { return !respects(r, m) })
}

// lastIsotropic spares a run of small jobs the test, which takes as long as spelling a glider.
var lastIsotropic atomic.Pointer[rule.Rule]

// Hexagonal reports whether r has that neighbourhood, or is written for a square one and yet turns as a hexagon does.
func Hexagonal(r rule.Rule) bool {
	turn := geom.SixthTurn
	if r.IsLongRange() {
		turn = geom.Matrix{A: 0, B: -1, C: 1, D: -1} // a third, which is all that three rays allow
	}
	return r.Neighbourhood() == rule.Hexagonal || !r.Isotropic() && respects(r, turn)
}

func respects(r rule.Rule, m geom.Matrix) bool { return r.Respects(m.A, m.B, m.C, m.D) }

// Text returns the best text since the last call, which is empty if none was short enough.
func (s *Speller) Text() []byte {
	text := s.best
	s.best = s.best[:0]
	return text
}

// Apgcode puts before a canonical text what kind of object it is.
func Apgcode(text []byte, period, population int, moves bool) string {
	switch {
	case moves:
		return fmt.Sprintf("xq%d_%s", period, text)
	case period > 1:
		return fmt.Sprintf("xp%d_%s", period, text)
	}
	return fmt.Sprintf("xs%d_%s", population, text)
}

// Consider shows s one phase, which must be within SideBits across.
func (s *Speller) Consider(cells []geom.Cell) {
	if len(cells) == 0 {
		return
	}
	for _, turn := range s.orientations {
		text := s.spell(s.sortKeys(cells, turn))
		if len(text) <= MaxText && (len(s.best) == 0 || len(text) < len(s.best) || len(text) == len(s.best) && bytes.Compare(text, s.best) < 0) {
			s.best, text = text, s.best
		}
		s.candidate = text
	}
}

// A key is a strip, a column in it, and some of the column's digit.
func key(strip, x int64, digit byte) uint64 { return uint64(strip<<32|x<<stripHeight) | uint64(digit) }

// sortKeys returns the keys of the turned cells, in rising order.
func (s *Speller) sortKeys(cells []geom.Cell, turn geom.Matrix) []uint64 {
	const columnsPerCell = 16 // up to which a table of all columns is faster than sorting
	box := turn.Around(cells)
	s.keys = slices.Grow(s.keys[:0], len(cells)+1)
	size := (box.Height/stripHeight + 1) * box.Width
	if size > columnsPerCell*int64(len(cells)) {
		for _, c := range cells {
			c = turn.Cell(c).Sub(box.Corner())
			s.keys = append(s.keys, key(c.Y/stripHeight, c.X, 1<<(c.Y%stripHeight)))
		}
		slices.Sort(s.keys)
		return s.keys
	}
	s.columns = zeroed(s.columns, int(size))
	for _, c := range cells {
		c = turn.Cell(c).Sub(box.Corner())
		s.columns[c.Y/stripHeight*box.Width+c.X] |= 1 << (c.Y % stripHeight)
	}
	keys, n := s.keys[:len(cells)+1], 0
	for strip := range size / box.Width {
		for x, digit := range s.columns[strip*box.Width:][:box.Width] {
			keys[n] = key(strip, int64(x), digit)
			n += int(-uint32(digit) >> 31) // kept unless it is empty, without a branch
		}
	}
	return keys[:n]
}

// spell stops once the text is too long to be kept.
func (s *Speller) spell(keys []uint64) []byte {
	text, strip, x := s.candidate[:0], uint64(0), int64(0)
	for len(keys) > 0 && len(text) <= cmp.Or(len(s.best), MaxText) {
		first, column := keys[0], uint64(0)
		for ; len(keys) > 0 && keys[0]>>stripHeight == first>>stripHeight; keys = keys[1:] {
			column |= keys[0] % (1 << stripHeight)
		}
		for ; strip < first>>32; strip++ {
			text, x = append(text, 'z'), 0
		}
		at := int64(uint32(first) >> stripHeight)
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
