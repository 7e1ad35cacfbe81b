package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

// Collisions returns every distinct way in which a and b can meet, having come from
// afar, under a's rule. Collisions that differ only by a symmetry or by their starting
// distance count once. Each is a pattern of the two just before their boxes come close,
// with a turned as it was given; [Census] says what it leaves.
//
// Both must be of one Universe and repeat within 2,048 generations, and one at least
// must be a spaceship. The rule must have two states and a steady background, on the
// unbounded plane. The cost is the product of the cells of each in all its phases,
// which must be no more than 65,536.
func Collisions(ctx context.Context, a, b *hashlife.Pattern) (_ []*hashlife.Pattern, err error) {
	c := &calc{ctx: ctx}
	defer c.finish(&err)
	if a = c.liveCells(a).WithGeneration(nil); bounded(a) || a.Rule().Alternates() {
		return nil, fmt.Errorf("collisions need the unbounded plane and a background that does not flash, not %s", a.Rule())
	}
	b = c.under(a, b).WithGeneration(nil)
	first, second := c.collider(a, "first"), c.collider(b, "second")
	if !first.moves() && !second.moves() {
		return nil, errors.New("neither pattern is a spaceship, so they never meet")
	}
	var found []pattern
	seen, speller := map[string]bool{}, objects.NewSpeller(a.Rule())
	for _, o := range orientationsOf(a.Rule()) {
		if second = c.collider(c.turned(b, o), "second"); first.velocity() == second.velocity() {
			continue
		}
		e := c.newEncounter(a, first, second)
		for _, contact := range e.firstContacts() {
			speller.Consider(e.cells(contact))
			if key := string(speller.Text()); !seen[key] {
				p := c.build(a, slices.Values(e.cells(e.approach(contact))))
				seen[key], found = true, append(found, moved(p, toOrigin(p)))
			}
		}
	}
	return found, nil
}

// A collider is the phases of an object, from one whose box has its corner at 0,0.
type collider struct {
	motion
	phases [][]cell
}

func (c *calc) collider(p pattern, which string) collider {
	const mostCells = 1 << 16 // in all phases together
	p = moved(p, toOrigin(p))
	y, repeats := c.ownCycle(p)
	if !repeats || p.Empty() {
		check(fmt.Errorf("the %s pattern is not a still life, an oscillator or a spaceship", which))
	}
	k, cells := collider{motion: y.motion}, int64(0)
	for range y.period {
		if cells += num.AtMost(p.Population(), maxCells); cells > mostCells || bounds(p).Level() > 16 {
			check(fmt.Errorf("the %s pattern is over the limit of %d cells, in all its phases or across", which, mostCells))
		}
		k.phases, p = append(k.phases, slices.Collect(cellsOf(p))), c.advance(p, 1)
	}
	return k
}

// back returns the phase before, and how the object's origin moves in going back to it.
func (k collider) back(phase int) (int, cell) {
	if phase > 0 {
		return phase - 1, cell{}
	}
	return len(k.phases) - 1, cell{}.Sub(k.shift)
}

// reach returns a distance from the origin that no phase exceeds.
func (k collider) reach() (reach int64) {
	for _, at := range slices.Concat(k.phases...) {
		reach = max(reach, at.Length())
	}
	return reach + k.shift.Length()
}

// A stance is a moment in which two objects are in two phases, the second moved by offset.
type stance struct {
	first, second int
	offset        cell
}

// An encounter is two objects of different velocities.
type encounter struct {
	*calc
	first, second collider
	touching      map[stance]bool // where the next generation is not that of each alone
}

func (c *calc) newEncounter(model pattern, first, second collider) *encounter {
	const stanceBytes = 200
	e := &encounter{c, first, second, map[stance]bool{}}
	table, _, _ := model.Rule().Tables()
	for j, phase := range second.phases {
		theirs := sitesByEntry(phase)
		for i, phase := range first.phases {
			for entry, sites := range sitesByEntry(phase) {
				check(cmp.Or(c.ctx.Err(), c.lists.set(model, stanceBytes*int64(len(e.touching)>>10<<10))))
				for other, otherSites := range theirs {
					if interfere(table, entry, other) {
						e.addTouching(i, j, sites, otherSites)
					}
				}
			}
		}
	}
	return e
}

func sitesByEntry(cells []cell) map[int][]cell {
	sites := map[int][]cell{}
	for at, entry := range neighbourhoods(slices.Values(cells)) {
		sites[entry] = append(sites[entry], at)
	}
	return sites
}

// interfere reports whether two neighbourhoods of one cell overlap, or do together what they do not alone.
func interfere(table rule.Table, a, b int) bool {
	return a&b != 0 || table.Next(a|b) != (table.Next(a) || table.Next(b))
}

func (e *encounter) addTouching(first, second int, sites, otherSites []cell) {
	for _, at := range sites {
		for _, other := range otherSites {
			e.touching[stance{first, second, at.Sub(other)}] = true
		}
	}
}

// before returns the stance a generation earlier.
func (e *encounter) before(s stance) stance {
	first, own := e.first.back(s.first)
	second, other := e.second.back(s.second)
	return stance{first, second, s.offset.Add(other).Sub(own)}
}

// firstContacts returns the stances that touch, and have no such stance in their past.
func (e *encounter) firstContacts() (contacts []stance) {
	far := 2 * (e.first.reach() + e.second.reach() + 2)
	for contact := range e.touching {
		check(e.ctx.Err())
		s := e.before(contact)
		for !e.touching[s] && s.offset.Length() <= far {
			s = e.before(s)
		}
		if !e.touching[s] {
			contacts = append(contacts, contact)
		}
	}
	slices.SortFunc(contacts, func(a, b stance) int {
		return cmp.Or(geom.ReadingOrder(a.offset, b.offset), a.first-b.first, a.second-b.second)
	})
	return contacts
}

// approach goes back from a contact until the first object is as it was given, and
// the boxes of the two have no neighbour in common.
func (e *encounter) approach(s stance) stance {
	for box := geom.Around(e.first.phases[0]); s.first != 0 || box.Distance(geom.Around(e.second.phases[s.second]).Moved(s.offset)) <= 2; {
		s = e.before(s)
	}
	return s
}

func (e *encounter) cells(s stance) []cell {
	return append(geom.AppendMoved(nil, e.second.phases[s.second], s.offset), e.first.phases[s.first]...)
}
