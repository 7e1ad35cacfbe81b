package rule

import (
	"math"
	"strconv"
	"strings"
)

// A decisionTree is a @TREE: each cell in turn picks a branch, and the last branch is the new state.
type decisionTree struct {
	states, nodes int
	neighbourhood Neighbourhood
	order         []int    // the places in a block, as they are asked
	branches      []uint32 // one for each state of each node; above depth 1, where a node's own start
	depths        []uint8
}

func readTree(r *sectionReader) (automaton, error) {
	t := new(decisionTree)
	r.eachLine(func(line string) {
		if key, value, ok := strings.Cut(line, "="); ok && len(t.depths) == 0 {
			t.set(r, strings.TrimSpace(key), strings.TrimSpace(value))
		} else {
			t.addNode(r, strings.Fields(line))
		}
	})
	switch {
	case len(t.depths) == 0:
		r.fail("the tree has no nodes")
	case len(t.depths) != t.nodes:
		r.fail("the tree has %d nodes, but num_nodes is %d", len(t.depths), t.nodes)
	case int(t.depths[t.nodes-1]) != len(t.order):
		r.fail("the last node is the root, so its depth must be %d", len(t.order))
	}
	return automaton{states: t.states, neighbourhood: t.neighbourhood, next: t.next}, r.err
}

func (t *decisionTree) set(r *sectionReader, key, value string) {
	switch {
	case key == "num_states":
		t.states = r.number(value, key, 2, mostStates)
	case key == "num_nodes":
		t.nodes = r.number(value, key, 1, math.MaxInt32)
	case key != "num_neighbors":
		r.fail("unknown setting %s", quote(key))
	case value == "4":
		t.neighbourhood, t.order = VonNeumann, []int{atN, atW, atE, atS, atC}
	case value == "8":
		t.neighbourhood, t.order = Moore, []int{atNW, atNE, atSW, atSE, atN, atW, atE, atS, atC}
	default:
		r.fail("num_neighbors must be 4 or 8")
	}
}

func (t *decisionTree) addNode(r *sectionReader, fields []string) {
	if t.states == 0 || t.nodes == 0 || t.order == nil {
		r.fail("num_states, num_neighbors and num_nodes must come before the nodes")
	}
	if len(fields) != 1+t.states {
		r.fail("a node is a depth and %d entries, not %d", t.states, len(fields)-1)
	}
	depth := r.number(fields[0], "a depth", 1, len(t.order))
	for _, field := range fields[1:] {
		t.branches = append(t.branches, uint32(t.branch(r, field, depth)))
	}
	t.depths = append(t.depths, uint8(depth))
}

func (t *decisionTree) branch(r *sectionReader, field string, depth int) int {
	if depth == 1 {
		return r.number(field, "a state", 0, t.states-1)
	}
	node, err := strconv.ParseUint(field, 10, 31)
	if err != nil || int(node) >= len(t.depths) || int(t.depths[node]) != depth-1 {
		r.fail("%s is not an earlier node of depth %d", quote(field), depth-1)
	}
	return int(node) * t.states
}

func (t *decisionTree) next(block *[9]uint8) uint8 {
	at := uint32(len(t.branches) - t.states)
	for _, place := range t.order {
		at = t.branches[at:][:t.states][block[place]]
	}
	return uint8(at)
}
