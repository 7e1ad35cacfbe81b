package analysis

import (
	"slices"

	"github.com/life/life/hashlife/rule"
)

const nobody label = -1

// A contact is a neighbourhood whose centre is dead in the next generation, and
// the labels of its live cells in reading order.
type contact struct {
	labels [9]label
	odd    bool
}

// A splitter runs a cluster cell by cell, to see which cells depend on which.
type splitter struct {
	*unionFind
	surface
	tables   map[bool]rule.Table // by whether the generation is odd
	counted  [9]bool             // which of the nine cells the rule looks at
	odd      bool
	cells    []vec
	labels   []label // of the cells
	sites    siteList
	edges    bool // whether the grid has any
	contacts []contact
	recorded map[contact]bool
}

// split divides the cells of a cycle into objects, each of which does by itself
// just what it does among the others. Some periods pass meanwhile, so a ship
// comes back further on.
func (c *calc) split(y cycle, cells []vec) [][]vec {
	s := newSplitter(y.pattern, cells)
	// Sparks only join their object once they have been born again, so contacts
	// mean nothing until descent has joined all that it will.
	for _, watchContacts := range []bool{false, true} {
		for before := -1; before != s.liveSets() && c.ok(); {
			before = s.liveSets()
			s.contacts, s.recorded = nil, map[contact]bool{}
			for n := int64(0); n < y.period && c.ok(); n++ {
				if s.step(watchContacts); s.united() {
					return [][]vec{cells}
				}
			}
			s.resolveContacts()
		}
	}
	sets := make(map[vec]label, len(s.cells))
	for i, cell := range s.cells {
		sets[cell] = s.root(s.labels[i])
	}
	sortCells(s.cells)
	return groupBy(s.cells, func(cell vec) label { return sets[cell] })
}

func newSplitter(p pattern, cells []vec) *splitter {
	r := p.Rule()
	s := &splitter{
		unionFind: newUnionFind(len(cells)), surface: surfaceOf(p),
		tables: map[bool]rule.Table{false: r.Table(false), true: r.Table(true)},
		odd:    oddStep(p), cells: cells, labels: make([]label, len(cells)), edges: r.Grid().Bounded(),
	}
	for i := range cells {
		s.labels[i] = label(i)
	}
	for i := range s.counted {
		s.counted[i] = i == 4 || matters(s.tables[false], i) || matters(s.tables[true], i)
	}
	return s
}

// matters reports whether the i-th of the nine cells ever changes the outcome.
func matters(t rule.Table, i int) bool {
	for index := range 512 {
		if t.Next(index) != t.Next(index^(256>>i)) {
			return true
		}
	}
	return false
}

func (s *splitter) liveSets() int {
	roots := map[label]bool{}
	for _, l := range s.labels {
		roots[s.root(l)] = true
	}
	return len(roots)
}

func (s *splitter) united() bool {
	return !slices.ContainsFunc(s.labels, func(l label) bool { return s.root(l) != s.root(s.labels[0]) })
}

// step makes one generation. A cell that lives joins all that it came from.
func (s *splitter) step(watchContacts bool) {
	table := s.tables[s.odd]
	s.survey()
	s.cells, s.labels = nil, nil
	var room [9]label
	for _, site := range s.sites.all {
		k := contact{site.labels, s.odd}
		sets := s.setsIn(k, room[:0])
		if table.Next(s.index(k, sets...)) {
			s.joinAll(sets)
			s.cells, s.labels = append(s.cells, site.cell), append(s.labels, sets[0])
		} else if watchContacts && len(sets) > 1 && !s.recorded[k] {
			s.contacts, s.recorded[k] = append(s.contacts, k), true
		}
	}
	s.odd = !s.odd
}

// survey lists the neighbourhoods that have a live cell.
func (s *splitter) survey() {
	s.sites.reset()
	if s.edges {
		s.surveyAcrossEdges()
		return
	}
	for n, live := range s.cells {
		l := s.root(s.labels[n])
		for i := range 9 {
			if at := s.sites.at(live.neighbour(i)); s.counted[8-i] {
				at.labels[8-i] = l
			}
		}
	}
}

// surveyAcrossEdges looks outward from each site, since an edge may turn or
// repeat its neighbours.
func (s *splitter) surveyAcrossEdges() {
	labels := make(map[vec]label, len(s.cells))
	for n, live := range s.cells {
		labels[live] = s.root(s.labels[n])
		for i := range 9 {
			if cell, exists := s.fold(live.neighbour(i)); exists {
				s.sites.at(cell)
			}
		}
	}
	for n := range s.sites.all {
		at := &s.sites.all[n]
		for i := range at.labels {
			cell, exists := s.fold(at.cell.neighbour(i))
			if l, live := labels[cell]; live && exists && s.counted[i] {
				at.labels[i] = l
			}
		}
	}
}

// setsIn appends the sets that have a cell in k.
func (s *splitter) setsIn(k contact, sets []label) []label {
	for _, l := range k.labels {
		if l != nobody && !slices.Contains(sets, s.root(l)) {
			sets = append(sets, s.root(l))
		}
	}
	return sets
}

// index returns k's entry in a rule table, if only the given sets were there.
func (s *splitter) index(k contact, sets ...label) int {
	index := 0
	for i, l := range k.labels {
		if l != nobody && slices.Contains(sets, s.root(l)) {
			index |= 256 >> i
		}
	}
	return index
}

func (s *splitter) joinAll(sets []label) {
	for _, l := range sets {
		s.join(sets[0], l)
	}
}

// resolveContacts joins each set that alone would have a cell too many to the
// neighbours that suppress it. Where there is a choice of neighbour it waits,
// in case another contact settles the matter.
func (s *splitter) resolveContacts() {
	for {
		before := s.sets
		var choice []label
		for _, k := range s.contacts {
			if sets := s.setsIn(k, nil); len(sets) == 2 {
				s.joinAll(s.remedy(k, sets))
			} else if choice == nil {
				choice = s.remedy(k, sets)
			}
		}
		if s.sets == before {
			if choice == nil {
				return
			}
			s.joinAll(choice)
		}
	}
}

// remedy returns sets to join because one of them needs the others at k, or nil.
func (s *splitter) remedy(k contact, sets []label) []label {
	lives := func(sets ...label) bool { return s.tables[k.odd].Next(s.index(k, sets...)) }
	for _, needy := range sets {
		if !lives(needy) {
			continue
		}
		for _, other := range sets {
			if !lives(needy, other) {
				return []label{needy, other}
			}
		}
		return sets
	}
	return nil
}
