package objects

import (
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A Splitter runs a cluster cell by cell, to see which cells depend on which.
type Splitter struct {
	Check   Check
	surface Surface
	tables  [2]rule.Table // by the generation's parity
	counted [9]bool       // which of the nine cells the rule looks at

	sets     partition
	live     []member
	parity   int32
	index    index
	sites    []site // by number in index
	contacts []contact
	recorded map[contact]bool
}

// A member is a live cell and the set that it descends from.
type member struct {
	cell  geom.Cell
	label label
}

// A site is a cell that has a live one among the nine around it.
type site struct {
	cell geom.Cell
	contact
}

// A contact is the labels of nine cells, in reading order, at an even or odd generation.
type contact struct {
	labels [9]label
	parity int32
}

const nobody label = 0 // the label of a dead cell

// NewSplitter returns a Splitter for a rule of one species, on its grid.
func NewSplitter(r rule.Rule) *Splitter {
	s := &Splitter{surface: NewSurface(r.Grid()), tables: [2]rule.Table{r.Table(false), r.Table(true)}, recorded: map[contact]bool{}}
	s.counted[4] = true
	for i := range s.counted {
		for n := 0; n < 512 && !s.counted[i]; n++ {
			s.counted[i] = slices.ContainsFunc(s.tables[:], func(t rule.Table) bool { return t.Next(n) != t.Next(n^256>>i) })
		}
	}
	return s
}

// Split divides cells, which recur after period, into objects, each of which does
// by itself just what it does among the others. Some periods pass meanwhile, so a
// ship may come back further on. Odd says whether the cells are of an odd generation.
func (s *Splitter) Split(cells []geom.Cell, period int64, odd bool) ([][]geom.Cell, error) {
	s.sets.reset(1 + len(cells))
	s.live, s.parity = s.live[:0], 0
	if odd {
		s.parity = 1
	}
	for i, cell := range cells {
		s.live = append(s.live, member{cell, label(1 + i)})
	}
	// Sparks only join their object once they have been born again, so contacts
	// mean nothing until descent has joined all that it will.
	for _, watchContacts := range [2]bool{false, true} {
		for before, now := -1, len(s.objects()); before != now; before, now = now, len(s.objects()) {
			s.contacts = s.contacts[:0]
			clear(s.recorded)
			for range period {
				if err := s.step(watchContacts); err != nil {
					return nil, err
				}
				if s.united() {
					s.sets.all = append(s.sets.all[:0], cells)
					return s.sets.all, nil
				}
			}
			s.resolveContacts()
		}
	}
	slices.SortFunc(s.live, func(a, b member) int { return readingOrder(a.cell, b.cell) })
	return s.objects(), nil
}

func (s *Splitter) objects() [][]geom.Cell {
	return s.sets.groups(len(s.live), func(i int) (geom.Cell, label) { return s.live[i].cell, s.live[i].label })
}

func (s *Splitter) united() bool {
	return !slices.ContainsFunc(s.live, func(m member) bool { return s.sets.root(m.label) != s.sets.root(s.live[0].label) })
}

// check calls Check at every few thousandth n.
func (s *Splitter) check(n int) error {
	if n%checkInterval != 0 || s.Check == nil {
		return nil
	}
	return s.Check(s.index.bytes() + s.sets.bytes(len(s.live)) + int64(24*cap(s.live)+56*cap(s.sites)+128*cap(s.contacts)))
}

// step makes one generation. A cell that lives joins all that it came from. Where
// several sets meet at a cell that does not, the contact may be recorded.
func (s *Splitter) step(watchContacts bool) error {
	s.index.reset()
	s.sites = s.sites[:0]
	for n, m := range s.live {
		if err := s.check(n); err != nil {
			return err
		}
		root := s.sets.root(m.label)
		s.surface.neighbours(m.cell, func(cell geom.Cell, place int) {
			i, fresh := s.index.number(cell)
			if fresh {
				s.sites = append(s.sites, site{cell, contact{parity: s.parity}})
			}
			if s.counted[place] {
				s.sites[i].labels[place] = root
			}
		})
	}
	s.live, s.parity = s.live[:0], 1-s.parity
	var room [9]label
	for n := range s.sites {
		if err := s.check(n + 1); err != nil {
			return err
		}
		k := &s.sites[n].contact
		if sets := s.setsIn(k, room[:0]); s.lives(k, sets...) {
			s.joinAll(sets)
			s.live = append(s.live, member{s.sites[n].cell, sets[0]})
		} else if watchContacts && len(sets) > 1 && !s.recorded[*k] {
			s.contacts, s.recorded[*k] = append(s.contacts, *k), true
		}
	}
	return nil
}

// setsIn brings the labels of k up to date, and appends those that differ.
func (s *Splitter) setsIn(k *contact, sets []label) []label {
	for i, l := range k.labels {
		if l == nobody {
			continue
		}
		if k.labels[i] = s.sets.root(l); !slices.Contains(sets, k.labels[i]) {
			sets = append(sets, k.labels[i])
		}
	}
	return sets
}

// lives reports whether the centre of k would live if only the given sets were there.
func (s *Splitter) lives(k *contact, sets ...label) bool {
	entry := 0
	for i, l := range k.labels {
		if l != nobody && slices.Contains(sets, l) {
			entry |= 256 >> i
		}
	}
	return s.tables[k.parity].Next(entry)
}

func (s *Splitter) joinAll(sets []label) {
	for _, l := range sets {
		s.sets.join(sets[0], l)
	}
}

// resolveContacts joins each set that alone would have a cell too many to the
// neighbours that suppress it. Where there is a choice of neighbour it waits,
// in case another contact settles the matter.
func (s *Splitter) resolveContacts() {
	var room, choiceRoom [9]label
	for before := -1; before != s.sets.joins; {
		before = s.sets.joins
		var choice []label
		for i := range s.contacts {
			k := &s.contacts[i]
			if sets := s.setsIn(k, room[:0]); len(sets) == 2 {
				s.joinAll(s.remedy(k, sets))
			} else if len(choice) == 0 {
				choice = append(choiceRoom[:0], s.remedy(k, sets)...)
			}
		}
		if before == s.sets.joins {
			s.joinAll(choice)
		}
	}
}

// remedy narrows the sets of k to those to join because one needs the others there, if any.
func (s *Splitter) remedy(k *contact, sets []label) []label {
	for _, needy := range sets {
		if !s.lives(k, needy) {
			continue
		}
		for _, other := range sets {
			if !s.lives(k, needy, other) {
				return append(sets[:0], needy, other)
			}
		}
		return sets
	}
	return nil
}
