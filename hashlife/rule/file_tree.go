package rule

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A decisionTree is a @TREE: each cell in turn picks a branch, and the last branch is the new state.
type decisionTree struct {
	states, nodes int
	order         []int    // the places in a block, as they are asked
	branches      []uint32 // one for each state of each node; above depth 1, where a node's own start
	depths        []uint8
}

func readTree(s section) (automaton, error) {
	t, last := new(decisionTree), s.line
	for at, line := range s.lines {
		var err error
		if key, value, ok := strings.Cut(line, "="); ok && len(t.depths) == 0 {
			err = t.set(strings.TrimSpace(key), value)
		} else {
			err = t.addNode(strings.Fields(line))
		}
		last = at
		if err != nil {
			return automaton{}, s.fail(last, err)
		}
	}
	switch {
	case len(t.depths) == 0:
		return automaton{}, s.fail(last, errors.New("the tree has no nodes"))
	case len(t.depths) != t.nodes:
		return automaton{}, s.fail(last, fmt.Errorf("the tree has %d nodes, but num_nodes is %d", len(t.depths), t.nodes))
	case int(t.depths[t.nodes-1]) != len(t.order):
		return automaton{}, s.fail(last, fmt.Errorf("the last node is the root, so its depth must be %d", len(t.order)))
	}
	a := automaton{states: t.states, next: t.next}
	if len(t.order) < 9 {
		a.neighbourhood = VonNeumann
	}
	return a, nil
}

func (t *decisionTree) set(key, value string) (err error) {
	switch key {
	case "num_states":
		t.states, err = number(value, key, 2, mostStates)
	case "num_nodes":
		t.nodes, err = number(value, key, 1, math.MaxInt32)
	case "num_neighbors":
		t.order = map[string][]int{
			"4": {atN, atW, atE, atS, atC},
			"8": {atNW, atNE, atSW, atSE, atN, atW, atE, atS, atC},
		}[strings.TrimSpace(value)]
		if t.order == nil {
			err = errors.New("num_neighbors must be 4 or 8")
		}
	default:
		err = fmt.Errorf("unknown setting %s", quote(key))
	}
	return err
}

func (t *decisionTree) addNode(fields []string) error {
	if slices.Contains([]int{t.states, t.nodes, len(t.order)}, 0) {
		return errors.New("num_states, num_neighbors and num_nodes must come before the nodes")
	}
	if len(fields) != 1+t.states {
		return fmt.Errorf("a node is a depth and %d entries, not %d", t.states, len(fields)-1)
	}
	depth, err := number(fields[0], "a depth", 1, len(t.order))
	if err != nil {
		return err
	}
	for _, field := range fields[1:] {
		branch, err := t.branch(field, depth)
		if err != nil {
			return err
		}
		t.branches = append(t.branches, uint32(branch))
	}
	t.depths = append(t.depths, uint8(depth))
	return nil
}

func (t *decisionTree) branch(field string, depth int) (int, error) {
	if depth == 1 {
		return number(field, "a state", 0, t.states-1)
	}
	node, err := number(field, "", 0, len(t.depths)-1)
	if err != nil || int(t.depths[node]) != depth-1 {
		return 0, fmt.Errorf("%s is not an earlier node of depth %d", quote(field), depth-1)
	}
	return node * t.states, nil
}

func (t *decisionTree) next(block *[9]uint8) uint8 {
	at := uint32(len(t.branches) - t.states)
	for _, place := range t.order {
		at = t.branches[at:][:t.states][block[place]]
	}
	return uint8(at)
}
