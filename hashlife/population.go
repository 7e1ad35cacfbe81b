package hashlife

import (
	"math/big"
	"math/bits"
	"runtime"

	"github.com/life/life/hashlife/internal/store"
)

// wordLevel is the largest square whose population is sure to fit a machine word.
const wordLevel Level = 31

// Population returns the number of live cells. Only the first call has a cost.
func (p *Pattern) Population() *big.Int { return new(big.Int).Set(p.population(livePlane)) }

// PopulationOf returns the number of cells of one species; for Dead, 0.
func (p *Pattern) PopulationOf(species State) *big.Int {
	switch species {
	case Alive:
		return difference(p.population(livePlane), p.population(secondPlane))
	case Second:
		return new(big.Int).Set(p.population(secondPlane))
	}
	return new(big.Int)
}

func (p *Pattern) population(plane int) *big.Int {
	return p.measures.population[plane].get(func() *big.Int {
		defer runtime.KeepAlive(p)
		c := cellCounter{store: p.universe.store, known: map[store.ID]uint64{}}
		total, part := new(big.Int), new(big.Int)
		level := min(p.tree.level, wordLevel)
		for id, times := range occurrences(c.store, p.tree.planes[plane], p.tree.level-level) {
			total.Add(total, part.Mul(times, part.SetUint64(c.count(id, level))))
		}
		return total
	})
}

// occurrences counts how often each square lies depth levels below root. Going
// down rather than up keeps only two levels of large numbers at a time.
func occurrences(s *store.Store, root store.ID, depth Level) map[store.ID]*big.Int {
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
	store *store.Store
	known map[store.ID]uint64
}

func (c *cellCounter) count(id store.ID, level Level) uint64 {
	if id == store.Empty {
		return 0
	}
	if level == leafLevel {
		return uint64(liveCells(c.store.Leaf(id)))
	}
	total, ok := c.known[id]
	if !ok {
		for _, child := range c.store.Children(id).Quarters() {
			total += c.count(child, level-1)
		}
		c.known[id] = total
	}
	return total
}

func liveCells(cells *store.Leaf) (count int) {
	for y := 0; y < leafSide; y += 2 {
		count += bits.OnesCount64(uint64(cells[y]) | uint64(cells[y+1])<<32)
	}
	return count
}
