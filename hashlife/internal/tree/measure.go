package tree

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
)

// Bounds returns the smallest rectangle that holds all live cells, or four zeros.
// Only the first call has a cost.
func (t Tree) Bounds() geom.Rect {
	if t.Empty() {
		return geom.Box{}.Rect()
	}
	box := t.ownBounds()
	corner, size := t.corner.Add(geom.Point{X: box.X, Y: box.Y}), box.Size().Moved(geom.Cell{})
	return geom.Rect{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}

// ownBounds counts from the corner of t, which is not empty.
func (t Tree) ownBounds() geom.Rect {
	return t.measures.bounds.get(func() geom.Rect {
		defer t.doneReading()
		first := geom.Point{X: t.outermost(across, false), Y: t.outermost(down, false)}
		last := geom.Point{X: t.outermost(across, true), Y: t.outermost(down, true)}
		return geom.Between(first, last.Add(geom.Pt(1, 1)))
	})
}

// axis is the bit that tells the two halves of a square apart in the index of a quarter.
type axis int

const (
	across axis = 1
	down   axis = 2
)

// outermost returns the first or last column or row with a live cell, counted
// from the tree's corner. It follows the distinct squares along that edge.
func (t Tree) outermost(along axis, last bool) *big.Int {
	s, position := t.workspace.store, new(num.Roomy).Zero()
	var room [3][16]store.ID
	edge, halves := append(room[0][:0], t.id), [2][]store.ID{room[1][:], room[2][:]}
	for level := t.level; level > leafLevel; level-- {
		halves[0], halves[1] = halves[0][:0], halves[1][:0]
		for _, id := range edge {
			for i, child := range s.Children(id).Quarters() {
				if half := min(i&int(along), 1); child != store.Empty {
					halves[half] = append(halves[half], child)
				}
			}
		}
		half := 0
		if len(halves[0]) == 0 || last && len(halves[1]) > 0 {
			half = 1
			position.SetBit(position, int(level-1), 1)
		}
		slices.Sort(halves[half])
		edge = append(edge[:0], slices.Compact(halves[half])...)
	}
	var used uint32
	for _, id := range edge {
		used |= usedLines(s.Plane(id, 0), along)
	}
	line := bits.TrailingZeros32(used)
	if last {
		line = bits.Len32(used) - 1
	}
	return position.Add(position, big.NewInt(int64(line)))
}

// usedLines returns a bit for each column or row of a leaf that has a live cell.
func usedLines(cells *store.Leaf, along axis) (used uint32) {
	for y, row := range cells {
		if along == across {
			used |= row
		} else if row != 0 {
			used |= 1 << y
		}
	}
	return used
}

// wordLevel is the largest square whose population is sure to fit a machine word.
const wordLevel geom.Level = 31

// Population returns the number of live cells. Only the first call has a cost.
func (t Tree) Population() *big.Int {
	total := new(num.Roomy).Zero()
	for _, n := range t.populations() {
		total.Add(total, n)
	}
	return total
}

// PopulationOf returns the number of cells of one state; for dead ones, 0.
func (t Tree) PopulationOf(state State) *big.Int {
	if all := t.populations(); state > 0 && int(state) <= len(all) {
		return num.Copy(all[state-1])
	}
	return new(big.Int)
}

// Highest returns the highest state of any cell.
func (t Tree) Highest() State {
	for i, n := range slices.Backward(t.populations()) {
		if n.Sign() != 0 {
			return State(i + 1)
		}
	}
	return 0
}

func (t Tree) populations() []*big.Int {
	return t.measures.populations.get(func() []*big.Int {
		defer t.doneReading()
		c := cellCounter{account: account{store: t.workspace.store}, planes: t.planes}
		defer c.close()
		totals, counts := make([]*big.Int, 1<<(t.planes-1)), make([]uint64, 1<<(t.planes-1))
		if t.level <= wordLevel {
			c.add(counts, t.id, t.level)
		}
		for i := range totals {
			totals[i] = new(num.Roomy).Zero().SetUint64(counts[i])
		}
		if t.level <= wordLevel {
			return totals
		}
		level, part := wordLevel, new(big.Int)
		for id, times := range occurrences(c.store, t.id, t.level-level) {
			clear(counts)
			c.add(counts, id, level)
			for i, total := range totals {
				total.Add(total, part.Mul(times, part.SetUint64(counts[i])))
			}
		}
		return totals
	})
}

// occurrences counts how often each square lies depth levels below root. Going
// down rather than up keeps only two levels of large numbers at a time.
func occurrences(s *store.Store, root store.ID, depth geom.Level) map[store.ID]*big.Int {
	counts, below := map[store.ID]*big.Int{root: big.NewInt(1)}, map[store.ID]*big.Int{}
	var spare []*big.Int
	for range depth {
		for id, times := range counts {
			for _, child := range s.Children(id).Quarters() {
				if count := below[child]; count != nil {
					count.Add(count, times)
				} else if last := len(spare) - 1; child != store.Empty && last >= 0 {
					below[child], spare = spare[last].Set(times), spare[:last]
				} else if child != store.Empty {
					below[child] = new(big.Int).Set(times)
				}
			}
			spare = append(spare, times)
		}
		clear(counts)
		counts, below = below, counts
	}
	return counts
}

type cellCounter struct {
	account
	planes int
	known  memo[store.ID, uint32] // places in counts
	counts []uint64
}

// add adds the cells of a square to the counts of each state.
func (c *cellCounter) add(counts []uint64, id store.ID, level geom.Level) {
	switch {
	case id == store.Empty:
		return
	case level == leafLevel:
		c.addLeaf(counts, id, c.store.Plane(id, 0), c.planes-1)
		return
	case level == leafLevel+1: // most nodes are of this size, and counting one costs no more than looking it up
		for _, child := range c.store.Children(id).Quarters() {
			c.add(counts, child, leafLevel)
		}
		return
	}
	place, ok := c.known[id]
	if !ok {
		var few [4]uint64
		own := append(few[:0], make([]uint64, len(counts))...)
		for _, child := range c.store.Children(id).Quarters() {
			c.add(own, child, level-1)
		}
		place, c.counts = uint32(len(c.counts)/len(own)), append(c.counts, own...)
		c.known.offer(&c.account, id, place)
		c.charge(int64(len(own)) * 16)
	}
	for i, n := range c.counts[int(place)*len(counts):][:len(counts)] {
		counts[i] += n
	}
}

// addLeaf sorts some cells of a leaf by its planes, from the given one down.
func (c *cellCounter) addLeaf(counts []uint64, id store.ID, cells *store.Leaf, plane int) {
	if plane == 0 {
		counts[0] += uint64(liveCells(cells))
		return
	}
	var unset, set store.Leaf
	for y, row := range c.store.Plane(id, plane) {
		unset[y], set[y] = cells[y]&^row, cells[y]&row
	}
	c.addLeaf(counts, id, &unset, plane-1)
	if set != (store.Leaf{}) {
		c.addLeaf(counts[1<<(plane-1):], id, &set, plane-1)
	}
}

func liveCells(cells *store.Leaf) (count int) {
	for y := 0; y < leafSide; y += 2 {
		count += bits.OnesCount64(uint64(cells[y]) | uint64(cells[y+1])<<32)
	}
	return count
}
