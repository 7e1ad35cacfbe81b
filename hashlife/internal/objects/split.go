package objects

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/rule"
)

// A Splitter runs a cluster cell by cell, to see which cells depend on which.
// After the first generation of a period it works only where cells change.
type Splitter struct {
	// Check, if it fails, makes the call return nil.
	Check Check
	// Chose says that the last Split had a choice of neighbour, which another phase may make otherwise.
	Chose     bool
	surface   Surface
	even, odd rule.Table // by generation
	flashes   bool       // whether they differ
	counted   [9]bool    // which of the nine cells the rule looks at

	failed   bool
	isOdd    bool // never, unless the rule flashes
	sets     partition
	index    index
	sites    []site   // by number in index
	due      []int32  // the sites whose neighbourhood is new
	members  []member // that are born or die next; between periods, all that live
	contacts []contact
	recorded map[contact]bool
}

// A member is a cell and the set that it descends from.
type member struct {
	cell  geom.Cell
	label label
}

// A site is a cell that has had a live one among the nine around it.
type site struct {
	cell   geom.Cell
	labels neighbourhood
	due    bool
}

// A neighbourhood is the labels of nine cells, in reading order.
type neighbourhood [9]label

const centre = 4

// A contact is where three sets or more meet at a cell that does not live.
type contact struct {
	labels neighbourhood
	odd    bool
}

const nobody label = 0 // the label of a dead cell

// NewSplitter returns a Splitter for a rule of one species, on its grid.
func NewSplitter(r rule.Rule) *Splitter {
	even, odd, _ := r.Tables()
	s := &Splitter{surface: NewSurface(r.Grid()), even: even, odd: odd, flashes: r.Alternates(), recorded: map[contact]bool{}}
	for i := range s.counted {
		for n := 0; n < 512 && !s.counted[i]; n++ {
			other := n ^ 256>>i
			s.counted[i] = i == centre || s.even.Next(n) != s.even.Next(other) || s.odd.Next(n) != s.odd.Next(other)
		}
	}
	return s
}

// Split divides cells, which recur after period, into objects, each of which does
// by itself just what it does among the others. Some periods pass meanwhile, so a
// ship may come back further on. Odd says whether the cells are of an odd generation.
func (s *Splitter) Split(cells []geom.Cell, period int64, odd bool) [][]geom.Cell {
	s.start(cells, odd)
	for before := len(cells); s.run(period); {
		if s.united() {
			s.sets.all = append(s.sets.all[:0], cells)
			return s.sets.all
		}
		if before == len(cells) {
			s.anticipate(cells)
		}
		// Sparks only join their object once they have been born again, so no
		// choice is made until a period has joined nothing.
		now := len(s.objects())
		if now == before {
			s.resolveContacts()
			now = len(s.objects())
		}
		if now == before && !s.failed {
			slices.SortFunc(s.members, readingOrder)
			return s.group()
		}
		before = now
	}
	return nil
}

func readingOrder(a, b member) int { return geom.ReadingOrder(a.cell, b.cell) }

// anticipate makes, after the first period, the joins that further ones would come to. Cells that are now
// in one set start the next period so, and will go on as those in their places did in the first.
// Otherwise a ship that sends gliders from end to end would take a period for each.
func (s *Splitter) anticipate(cells []geom.Cell) {
	s.objects()
	slices.SortFunc(s.members, readingOrder)
	joined := slices.EqualFunc(s.members, cells, func(m member, c geom.Cell) bool { return m.cell.Sub(c) == s.members[0].cell.Sub(cells[0]) })
	for joined && s.check(0, 0) {
		joined = false
		first := zeroed(s.sets.place, len(s.sets.Sets)) // by root, the label that its first member's place started with
		for i, m := range s.members {
			if own, other := label(1+i), &first[s.sets.Root(m.label)]; *other == 0 {
				*other = int32(own)
			} else if s.sets.Root(own) != s.sets.Root(label(*other)) {
				s.sets.Join(own, label(*other))
				joined = true
			}
		}
	}
}

// Descendants runs any cells for some generations, and groups what they become by
// whether it has depended on the same cells.
func (s *Splitter) Descendants(cells []geom.Cell, generations int64, odd bool) [][]geom.Cell {
	s.start(cells, odd)
	if !s.run(generations) {
		return nil
	}
	return s.objects()
}

// Independent divides any cells into islands that do not touch. It keeps together those
// beside a cell that will live, or that would if one of them were alone.
func (s *Splitter) Independent(cells []geom.Cell, odd bool) [][]geom.Cell {
	s.start(cells, odd)
	if s.failed {
		return nil
	}
	for _, m := range s.members {
		s.surface.neighbours(m.cell, func(cell geom.Cell, _ int) {
			i, _ := s.index.number(cell)
			s.sets.Join(m.label, cmp.Or(s.sites[i].labels[centre], m.label))
		})
	}
	var room [9]label
	var needed []label // pairs, joined only at the end so that each island is judged alone
	for i := range s.sites {
		k := contact{s.sites[i].labels, s.isOdd}
		if sets, entry := s.setsIn(&k.labels, room[:0]); len(sets) > 1 && (s.table(k.odd).Next(entry) || s.remedy(&k, slices.Clone(sets)) != nil) {
			for _, l := range sets[1:] {
				needed = append(needed, sets[0], l)
			}
		}
	}
	for pair := range slices.Chunk(needed, 2) {
		s.joinAll(pair)
	}
	return s.group()
}

// start makes each cell a set.
func (s *Splitter) start(cells []geom.Cell, odd bool) {
	s.Chose, s.failed = false, false
	if !s.check(0, len(cells)) {
		return
	}
	s.sets.reset(1 + len(cells))
	s.index.reset()
	s.sites, s.due, s.members, s.isOdd = s.sites[:0], s.due[:0], slices.Grow(s.members[:0], len(cells)), s.flashes && odd
	for i, cell := range cells {
		s.members = append(s.members, member{cell, label(1 + i)})
	}
	s.update()
}

// objects groups the live cells by set.
func (s *Splitter) objects() [][]geom.Cell {
	s.members = s.members[:0]
	for i := range s.sites {
		if at := &s.sites[i]; at.labels[centre] != nobody {
			s.members = append(s.members, member{at.cell, at.labels[centre]})
		}
	}
	return s.group()
}

func (s *Splitter) group() [][]geom.Cell {
	return s.sets.groups(len(s.members), func(i int) (geom.Cell, label) { return s.members[i].cell, s.members[i].label })
}

func (s *Splitter) united() bool {
	only := nobody
	for i := range s.sites {
		if l := s.sets.Root(s.sites[i].labels[centre]); only == nobody {
			only = l
		} else if l != nobody && l != only {
			return false
		}
	}
	return true
}

// check calls Check at every few thousandth n, allowing for so many members. It reports whether to go on.
func (s *Splitter) check(n, members int) bool {
	if n%checkInterval == 0 && s.Check != nil && !s.failed {
		members = max(members, cap(s.members))
		s.failed = s.Check(s.index.bytes()+s.sets.bytes(members)+int64(24*members+60*cap(s.sites)+128*cap(s.contacts))) != nil
	}
	return !s.failed
}

// run takes the cells through some generations, or until they are one set. It reports whether to go on.
func (s *Splitter) run(generations int64) bool {
	s.contacts = s.contacts[:0]
	clear(s.recorded)
	for n, work := int64(0), 0; n < generations && s.check(0, 0); n++ {
		for i := 0; i < len(s.sites) && (n == 0 || s.flashes); i++ {
			s.markDue(int32(i))
		}
		s.members = s.members[:0]
		for i := 0; i < len(s.due) && s.check(i+1, 0); i++ {
			s.decide(&s.sites[s.due[i]])
		}
		work, s.due, s.isOdd = work+len(s.due), s.due[:0], s.flashes && !s.isOdd
		s.update()
		if work >= len(s.sites) { // so that looking costs less than stepping
			if s.united() {
				break
			}
			work = 0
		}
	}
	return !s.failed
}

func (s *Splitter) markDue(i int32) {
	if !s.sites[i].due {
		s.sites[i].due, s.due = true, append(s.due, i)
	}
}

// update enters the members in the sites around them.
func (s *Splitter) update() {
	for n, m := range s.members {
		if !s.check(n+1, 0) {
			return
		}
		s.surface.neighbours(m.cell, func(cell geom.Cell, place int) {
			i, fresh := s.index.number(cell)
			if fresh {
				s.sites = append(s.sites, site{cell: cell})
			}
			s.markDue(i)
			if s.counted[place] {
				s.sites[i].labels[place] = m.label
			}
		})
	}
}

// decide works out a site's next generation. A cell that lives joins all that it came from.
func (s *Splitter) decide(at *site) {
	var room [9]label
	sets, entry := s.setsIn(&at.labels, room[:0])
	lives := s.table(s.isOdd).Next(entry)
	switch k := (contact{at.labels, s.isOdd}); {
	case len(sets) < 2:
	case lives:
		s.joinAll(sets)
	case len(sets) == 2:
		s.joinAll(s.remedy(&k, sets))
	case !s.recorded[k]:
		s.contacts, s.recorded[k] = append(s.contacts, k), true
	}
	at.due = false
	switch {
	case lives && at.labels[centre] == nobody:
		s.members = append(s.members, member{at.cell, sets[0]})
	case !lives && at.labels[centre] != nobody:
		s.members = append(s.members, member{at.cell, nobody})
	}
}

func (s *Splitter) table(odd bool) *rule.Table {
	if odd {
		return &s.odd
	}
	return &s.even
}

// setsIn brings labels up to date. It appends those that differ, and returns their entry in a table.
func (s *Splitter) setsIn(labels *neighbourhood, sets []label) (_ []label, entry int) {
	var seen uint // branches on single cells are too hard to predict
	for i, l := range labels {
		live := uint(uint32(-l) >> 31)
		entry, seen = entry<<1|int(live), seen|live<<i
	}
	for ; seen != 0; seen &= seen - 1 {
		l := &labels[bits.TrailingZeros(seen)]
		*l = s.sets.Root(*l)
		if !slices.Contains(sets, *l) {
			sets = append(sets, *l)
		}
	}
	return sets, entry
}

// joinAll unites distinct sets, and reports whether there were several.
func (s *Splitter) joinAll(sets []label) bool {
	for _, l := range sets {
		s.sets.Join(sets[0], l)
	}
	return len(sets) > 1
}

// resolveContacts joins each set that alone would have a cell too many to the
// neighbours that suppress it. Where there is a choice of neighbour it waits,
// in case another contact settles the matter.
func (s *Splitter) resolveContacts() {
	var room, choiceRoom [9]label
	for joined := true; joined && s.check(0, 0); {
		joined = false
		var choice []label
		for i := range s.contacts {
			k := &s.contacts[i]
			if sets, _ := s.setsIn(&k.labels, room[:0]); len(sets) == 2 {
				joined = s.joinAll(s.remedy(k, sets)) || joined
			} else if len(choice) == 0 {
				choice = append(choiceRoom[:0], s.remedy(k, sets)...)
			}
		}
		if !joined && s.joinAll(choice) {
			joined, s.Chose = true, true
		}
	}
}

// remedy narrows the sets of k to those to join because one needs the others there, if any.
func (s *Splitter) remedy(k *contact, sets []label) []label {
	livesWith := func(a, b label) bool {
		entry := 0
		for i, l := range k.labels {
			if l == a || l == b {
				entry |= 256 >> i
			}
		}
		return s.table(k.odd).Next(entry)
	}
	for _, needy := range sets {
		if !livesWith(needy, needy) {
			continue
		}
		for _, other := range sets {
			if !livesWith(needy, other) {
				return append(sets[:0], needy, other)
			}
		}
		return sets
	}
	return nil
}
