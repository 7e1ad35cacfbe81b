package store

import "testing"

func TestScatteredLeavesLeaveRoomForNodes(t *testing.T) {
	const budget = 16 << 20
	s := New(budget, 1)
	u := enteredUser(t, s)
	var kept []ID
	for first := 1; s.Collections() == 0; first += 256 {
		leaves := make([]Leaf, 256)
		for i := range leaves {
			leaves[i] = numberedLeaf(first + i)
		}
		u.held = append(kept, make([]ID, len(leaves))...)
		check(t, u.Leaves(leaves, u.held[len(kept):]))
		kept = u.held[:len(kept)+1]
	}
	u.held = kept
	for i := range int(budget / 4 / nodeCost) {
		u.held = append(u.held, Empty)
		quad := Join(kept[i%100], kept[i/100%100], kept[i/10_000], Empty)
		if err := u.Nodes([]Quad{quad}, u.held[len(u.held)-1:]); err != nil {
			t.Fatalf("with %d leaves and %d nodes held: %v", len(kept), i, err)
		}
	}
}
