package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/algebra"
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/internal/recur"
	"github.com/life/life/hashlife/rule"
)

// Collisions returns every distinct way in which a and b can meet, having come from
// afar, under a's rule. Collisions that differ only by a symmetry or by their starting
// distance count once. Each is a pattern of the two just before their boxes come close,
// with a turned as it was given; [Census] says what it leaves.
//
// Both must be of one Universe and repeat within 2,048 generations, and one at least
// must be a spaceship. The rule must have two states, a range of one cell and a steady background, on the
// unbounded plane. The cost is the product of the cells of each in all its phases,
// which must be no more than 65,536.
func Collisions(ctx context.Context, a, b *hashlife.Pattern) ([]*hashlife.Pattern, error) {
	return algebra.Do(ctx, func(ops *algebra.Ops) ([]pattern, error) { return collisions(ops, a, b) })
}

func collisions(ops *algebra.Ops, a, b pattern) ([]pattern, error) {
	a = ops.SeparableCells(a).WithGeneration(nil)
	if algebra.Bounded(a) || a.Rule().Alternates() {
		return nil, fmt.Errorf("collisions need the unbounded plane and a background that does not flash, not %s", a.Rule())
	}
	b = under(ops, a, b).WithGeneration(nil)
	first, second := newCollider(ops, a, "first"), newCollider(ops, b, "second")
	if !first.Moves() && !second.Moves() {
		return nil, errors.New("neither pattern is a spaceship, so they never meet")
	}
	var found []pattern
	seen, speller := map[string]bool{}, objects.NewSpeller(a.Rule())
	for _, o := range orientationsOf(a.Rule()) {
		second = newCollider(ops, ops.Turned(b, o), "second")
		if !ops.OK() || first.Velocity() == second.Velocity() {
			continue
		}
		e := newEncounter(ops, a, first, second)
		for _, contact := range e.firstContacts() {
			speller.Consider(e.cells(contact))
			if key := string(speller.Text()); !seen[key] {
				p := ops.Build(a, slices.Values(e.cells(e.approach(contact))))
				seen[key], found = true, append(found, algebra.Moved(p, algebra.ToOrigin(p)))
			}
		}
	}
	return found, nil
}

// A collider is the phases of an object, from one whose box has its corner at 0,0.
type collider struct {
	recur.Motion
	phases [][]cell
}

// newCollider fails ops unless p repeats, and is small enough.
func newCollider(ops *algebra.Ops, p pattern, which string) collider {
	const mostCells = 1 << 16 // in all phases together
	p = algebra.Moved(p, algebra.ToOrigin(p))
	y, repeats := recur.OwnCycle(ops, p)
	if !repeats || p.Empty() {
		ops.Check(fmt.Errorf("the %s pattern is not a still life, an oscillator or a spaceship", which))
	}
	k, cells := collider{Motion: y.Motion}, int64(0)
	for _, phase := range ops.Generations(p, y.Period, 1) {
		cells += num.AtMost(phase.Population(), algebra.MaxCells)
		if cells > mostCells || algebra.Bounds(phase).Level() > 16 {
			ops.Check(fmt.Errorf("the %s pattern is over the limit of %d cells, in all its phases or across", which, mostCells))
			break
		}
		k.phases = append(k.phases, slices.Collect(algebra.CellsOf(phase)))
	}
	return k
}

// reach returns a distance from the origin that no phase exceeds.
func (k collider) reach() (reach int64) {
	for _, at := range slices.Concat(k.phases...) {
		reach = max(reach, at.Length())
	}
	return reach + k.Shift.Length()
}

// A placement is a moment in which two objects are in two phases, the second moved by offset.
type placement struct {
	first, second int
	offset        cell
}

// An encounter is two objects of different velocities.
type encounter struct {
	ops           *algebra.Ops
	first, second collider
	touching      map[placement]bool // where the next generation is not that of each alone
}

func newEncounter(ops *algebra.Ops, model pattern, first, second collider) *encounter {
	const placementBytes = 200
	e := &encounter{ops, first, second, map[placement]bool{}}
	table, _, _ := model.Rule().Tables()
	for j, phase := range second.phases {
		theirs := sitesByEntry(phase)
		for i, phase := range first.phases {
			for entry, sites := range sitesByEntry(phase) {
				if !ops.Claim(algebra.Lists, model, placementBytes*int64(len(e.touching)>>10<<10)) {
					return e
				}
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
			e.touching[placement{first, second, at.Sub(other)}] = true
		}
	}
}

// before returns the placement a generation earlier.
func (e *encounter) before(s placement) placement {
	if s.first == 0 {
		s.first, s.offset = len(e.first.phases), s.offset.Add(e.first.Shift)
	}
	if s.second == 0 {
		s.second, s.offset = len(e.second.phases), s.offset.Sub(e.second.Shift)
	}
	return placement{s.first - 1, s.second - 1, s.offset}
}

// firstContacts returns the placements that touch, and have no such placement in their past.
func (e *encounter) firstContacts() (contacts []placement) {
	far := 2 * (e.first.reach() + e.second.reach() + 2)
	for contact := range e.touching {
		if !e.ops.OK() {
			return nil
		}
		s := e.before(contact)
		for !e.touching[s] && s.offset.Length() <= far {
			s = e.before(s)
		}
		if !e.touching[s] {
			contacts = append(contacts, contact)
		}
	}
	slices.SortFunc(contacts, func(a, b placement) int {
		return cmp.Or(geom.ReadingOrder(a.offset, b.offset), a.first-b.first, a.second-b.second)
	})
	return contacts
}

// approach goes back from a contact until the first object is as it was given, and
// the boxes of the two have no neighbour in common.
func (e *encounter) approach(s placement) placement {
	for box := geom.Around(e.first.phases[0]); s.first != 0 || box.Distance(geom.Around(e.second.phases[s.second]).Moved(s.offset)) <= 2; {
		s = e.before(s)
	}
	return s
}

func (e *encounter) cells(s placement) []cell {
	return append(geom.AppendMoved(nil, e.second.phases[s.second], s.offset), e.first.phases[s.first]...)
}
