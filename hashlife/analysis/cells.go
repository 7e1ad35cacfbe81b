package analysis

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

const (
	// maxCells bounds the lists of single cells, which cost about 200 bytes a
	// cell while they are worked on, outside the Universe's budget.
	maxCells = 4_000_000

	// maxCellReach keeps listed coordinates, and sums of them, within an int64.
	maxCellReach = 1 << 59
)

// listCells returns the cells of p in row order, unless there are too many or
// they are too far from the origin.
func listCells(p pattern) ([]vec, bool) {
	box := bounds(p)
	_, near := toVec(box.Corner(), maxCellReach)
	_, small := toVec(hashlife.Point{X: box.Width, Y: box.Height}, maxCellReach)
	if !near || !small || below(big.NewInt(maxCells), p.Population()) {
		return nil, false
	}
	cells := make([]vec, 0, p.Population().Int64())
	for run := range p.Runs() {
		first := vec{run.X, run.Y}
		if run.Origin != nil {
			first = first.plus(vec{run.Origin.X.Int64(), run.Origin.Y.Int64()})
		}
		for i := range run.Length {
			cells = append(cells, first.plus(vec{x: i}))
		}
	}
	return cells, true
}

// build makes a pattern of cells, with the rule and generation of model.
func (c *calc) build(model pattern, cells []vec) pattern {
	return c.do(model, func() (pattern, error) {
		builder := model.Universe().NewBuilder(model.Rule())
		for _, cell := range cells {
			if err := builder.Add(hashlife.Run{X: cell.x, Y: cell.y, Length: 1, State: hashlife.Alive}); err != nil {
				return nil, err
			}
		}
		return builder.Pattern()
	}).WithGeneration(model.Generation())
}

// shapeOf returns a key that two lists share if one is the other moved.
func shapeOf(cells []vec) string {
	key := make([]byte, 0, 2*len(cells))
	for _, cell := range cells {
		from := cell.minus(cells[0])
		key = binary.AppendVarint(binary.AppendVarint(key, from.x), from.y)
	}
	return string(key)
}

func sortCells(cells []vec) {
	slices.SortFunc(cells, func(a, b vec) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
}

// neighbour returns the i-th of the nine cells around v, in reading order.
func (v vec) neighbour(i int) vec { return v.plus(vec{int64(i%3 - 1), int64(i/3 - 1)}) }

// clusters sorts cells into groups that cannot affect each other while each
// stays within its part of room. Room must include the cells, and where they are
// after a shift; each group is then together with what it becomes.
func (c *calc) clusters(cells, room []vec, shift vec, s surface) [][]vec {
	sets := newUnionFind(len(room))
	owner := make(map[vec]label, 3*len(room))
	for n, cell := range room {
		if n%4096 == 0 && !c.ok() {
			return nil
		}
		for i := range 9 {
			if next, exists := s.fold(cell.neighbour(i)); exists {
				if other, taken := owner[next]; taken {
					sets.join(other, label(n))
				} else {
					owner[next] = label(n)
				}
			}
		}
	}
	for _, cell := range cells {
		moved, _ := s.fold(cell.plus(shift))
		sets.join(owner[cell], owner[moved])
	}
	return groupBy(cells, func(cell vec) label { return sets.root(owner[cell]) })
}

// groupBy keeps the order of cells, within groups and between them.
func groupBy(cells []vec, labelOf func(vec) label) [][]vec {
	var groups [][]vec
	index := map[label]int{}
	for _, cell := range cells {
		l := labelOf(cell)
		i, seen := index[l]
		if !seen {
			i, index[l], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], cell)
	}
	return groups
}

// A label names a set in a unionFind.
type label int32

type unionFind struct {
	parent []label
	sets   int
}

func newUnionFind(n int) *unionFind {
	u := &unionFind{parent: make([]label, n), sets: n}
	for i := range u.parent {
		u.parent[i] = label(i)
	}
	return u
}

func (u *unionFind) root(l label) label {
	for u.parent[l] != l {
		u.parent[l] = u.parent[u.parent[l]]
		l = u.parent[l]
	}
	return l
}

func (u *unionFind) join(a, b label) {
	if a, b = u.root(a), u.root(b); a != b {
		u.parent[max(a, b)] = min(a, b)
		u.sets--
	}
}
