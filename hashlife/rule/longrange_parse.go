package rule

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	mostReach    = 500
	shapeLetters = "MNC2+X*#BDHA3GL@W"
	hexDigits    = "0123456789abcdef"
)

// looksLongRange tells R5,C0,..., 5,34,45,34,58 and Catagolue's g4r2b... from names and other rules.
func (s scanner) looksLongRange() bool {
	if s.atDigit() {
		return strings.Count(s.rest(), ",") == 4
	}
	if s.accept('g') && s.digits() == "" || !s.accept('r') || s.digits() == "" {
		return false
	}
	return s.peek() == ',' || s.accept('b') && strings.Trim(strings.ToLower(s.rest()), hexDigits+"stz") == ""
}

// A rangeReader reads a rule of long range.
type rangeReader struct {
	scanner
	longRange
	lists     bool // whether it is spelt as HROT
	reachAt   int
	highest   int // of the counts
	highestAt int
}

func (p *rangeReader) expect(text string) {
	for _, c := range strings.ToLower(text) {
		if !p.accept(c) {
			p.failAt(p.pos, "expected %q, as in R5,C0,M1,S34..58,B34..45,NM or R2,C0,S2-3,5,B3-4", text)
		}
	}
}

func (p *rangeReader) readReach() {
	p.reachAt = p.here()
	p.reach = p.integer("the range", 1, mostReach)
}

func (p *rangeReader) count(least int) int {
	at := p.here()
	n := p.integer("this count", least, 1<<30)
	if n > p.highest {
		p.highest, p.highestAt = n, at
	}
	return n
}

func (p *rangeReader) interval(least int, between string) []Interval {
	least = p.count(least)
	p.expect(between)
	return []Interval{{least, p.count(least)}}
}

// list reads counts such as 2-3,5.
func (p *rangeReader) list() (all []Interval) {
	for p.atDigit() {
		least := p.count(0)
		most := least
		if p.accept('-') {
			most = p.count(least)
		}
		all = append(all, Interval{least, most})
		if ahead := p.scanner; !ahead.accept(',') || !ahead.atDigit() {
			break
		}
		p.accept(',')
	}
	return all
}

func (s scanner) longRangeRule() (Rule, error) {
	p := rangeReader{scanner: s, longRange: longRange{states: 2, shape: 'M'}}
	switch {
	case p.atDigit():
		p.readReach()
		p.expect(",")
		p.middle, p.birth = true, p.interval(0, ",")
		p.expect(",")
		p.survival = p.interval(1, ",")
	case strings.Contains(p.rest(), ","):
		p.readGolly()
	default:
		p.readCatagolue()
	}
	if p.peek() != endOfText || p.err != nil {
		return Rule{}, p.failAt(p.pos, "expected the end of the rule")
	}
	return p.define()
}

func (p *rangeReader) readGolly() {
	p.expect("R")
	p.readReach()
	p.expect(",C")
	p.states = max(p.integer("the number of states", 0, mostStates), 2)
	p.expect(",")
	if p.accept('m') {
		middle := p.integer("M", 0, 1)
		p.expect(",S")
		p.middle, p.survival = middle == 1, p.interval(middle, "..")
		p.expect(",B")
		p.birth = p.interval(0, "..")
	} else {
		p.expect("S")
		p.lists, p.survival = true, p.list()
		p.expect(",B")
		p.birth = p.list()
	}
	if p.accept(',') {
		p.expect("N")
		p.readShape()
	}
}

func (p *rangeReader) readShape() {
	i := strings.IndexRune(strings.ToLower(shapeLetters), p.peek())
	if i < 0 {
		p.failAt(p.pos, "after N comes one of %s", shapeLetters)
		return
	}
	p.shape = shapeLetters[i]
	p.pos++
	// The range is less for the shapes whose cost or sums grow faster.
	if most, ok := map[byte]int{'L': mostReach / 2, 'G': 50, '@': 100, 'W': 100}[p.shape]; ok && p.reach > most {
		p.failAt(p.reachAt, "under N%c the range is at most %d", p.shape, most)
	}
	if p.shape != '@' && p.shape != 'W' {
		return
	}
	at, cells := p.pos, (2*p.reach+1)*(2*p.reach+1)
	switch digits := p.hex(); {
	case p.shape == '@' && len(digits) == cells/4:
		p.listed = slices.Insert(bitsOf(digits), cells/2, 0)
	case p.shape == '@':
		p.failAt(at, "N@ takes %d hex digits at this range, not %d", cells/4, len(digits))
	case len(digits) == cells || len(digits) == 2*cells:
		p.readWeights(digits, len(digits)/cells)
	default:
		p.failAt(at, "NW takes %d or %d hex digits at this range, not %d", cells, 2*cells, len(digits))
	}
	if p.accept('h') {
		p.lattice = 'H'
	} else if p.accept('l') {
		p.lattice = 'L'
	}
}

func (p *rangeReader) readWeights(digits []int, width int) {
	for weight := range slices.Chunk(digits, width) {
		magnitude := weight[0] & 7
		if width == 2 {
			magnitude = magnitude<<4 | weight[1]
		}
		p.listed = append(p.listed, magnitude*(1-weight[0]>>3*2))
	}
	if at := p.pos; p.accept(',') {
		p.stateWeights = p.hex()
		if len(p.stateWeights) != p.states {
			p.failAt(at, "the weights of the states are %d hex digits, not %d", p.states, len(p.stateWeights))
		}
	}
}

func (p *rangeReader) hex() (digits []int) {
	for ; strings.ContainsRune(hexDigits, p.peek()); p.pos++ {
		digits = append(digits, strings.IndexRune(hexDigits, p.peek()))
	}
	return digits
}

// bitsOf returns the bits of hex digits, the highest first.
func bitsOf(digits []int) (bits []int) {
	for _, d := range digits {
		bits = append(bits, d>>3, d>>2&1, d>>1&1, d&1)
	}
	return bits
}

// readCatagolue reads r5b34t45s34t58 and r2b00000cs000006z, after any g and number of states.
func (p *rangeReader) readCatagolue() {
	if p.accept('g') {
		p.states = p.integer("the number of states", 2, mostStates)
	}
	p.expect("r")
	p.readReach()
	p.expect("b")
	if strings.ContainsAny(p.rest(), "tT") {
		p.middle, p.birth = true, p.interval(0, "t")
		p.expect("s")
		p.survival = p.interval(1, "t")
		return
	}
	counts := func() (all []Interval) {
		at := p.pos
		bits := bitsOf(p.hex())
		if want := p.reach * (p.reach + 1); len(bits) != 4*want {
			p.failAt(at, "at this range b and s each take %d hex digits, not %d", want, len(bits)/4)
		}
		for i, bit := range bits {
			if n := len(bits) - i; bit == 1 {
				all = append(all, Interval{n, n})
			}
		}
		return all
	}
	p.lists, p.birth = true, counts()
	p.expect("s")
	p.survival = counts()
	if p.accept('z') {
		p.survival = append(p.survival, Interval{})
	}
}

func merged(intervals []Interval) (all []Interval) {
	for _, i := range slices.SortedFunc(slices.Values(intervals), func(a, b Interval) int { return a.Least - b.Least }) {
		all = withInterval(all, i)
	}
	return all
}

func (p *rangeReader) define() (Rule, error) {
	p.birth, p.survival = merged(p.birth), merged(p.survival)
	if p.stateWeights == nil {
		p.stateWeights = append([]int{0, 1}, make([]int, p.states-2)...)
	}
	name := p.spelling()
	d, _ := intern(name, func() (*definition, error) {
		l := p.longRange
		l.eachWeight(func(_, _, weight int) { l.positive, l.negative = l.positive+max(weight, 0), l.negative+min(weight, 0) })
		return &definition{name: name, longRange: &l}, nil
	})
	l := d.longRange
	if most := l.positive * max(1, slices.Max(l.stateWeights)); p.highest > most {
		return Rule{}, p.failAt(p.highestAt, "in this neighbourhood a count is at most %d", most)
	}
	// Of its table, a rule of long range has only what becomes of empty space and of full.
	ends := map[int]bool{0: l.lives(false, 0), allAlive: l.lives(true, l.full())}
	if ends[0] && l.states > 2 {
		return Rule{}, &UnsupportedError{Text: p.text, Family: "B0 Generations"}
	}
	r := newRule(tabulate(func(i int) bool { return ends[i] }), Moore, birthSurvival)
	r.family, r.moreStates, r.definition = LongRange, uint8(l.states-2), d
	if l.lattice == 'H' || strings.IndexByte("HA3", l.shape) >= 0 {
		r.neighbourhood = Hexagonal
	}
	return r, nil
}

// spelling is Golly's.
func (p *rangeReader) spelling() string {
	text := fmt.Appendf(nil, "R%d,C%d", p.reach, p.states*min(p.states-2, 1))
	if p.lists {
		text = fmt.Appendf(text, ",S%s,B%s", spellList(p.survival), spellList(p.birth))
	} else {
		s, b, middle := p.survival[0], p.birth[0], map[bool]int{true: 1}[p.middle]
		text = fmt.Appendf(text, ",M%d,S%d..%d,B%d..%d", middle, s.Least, s.Most, b.Least, b.Most)
	}
	if !p.lists || p.shape != 'M' {
		text = append(text, ',', 'N', p.shape)
	}
	if p.listed != nil {
		_, data, _ := strings.Cut(strings.ToLower(strings.Join(strings.Fields(p.text[:p.end]), "")), strings.ToLower(",N"+string(p.shape)))
		text = append(text, strings.NewReplacer("h", "H", "l", "L").Replace(data)...)
	}
	return string(text)
}

func spellList(intervals []Interval) string {
	parts := make([]string, len(intervals))
	for n, i := range intervals {
		parts[n] = strconv.Itoa(i.Least)
		if i.Most > i.Least {
			parts[n] += "-" + strconv.Itoa(i.Most)
		}
	}
	return strings.Join(parts, ",")
}
