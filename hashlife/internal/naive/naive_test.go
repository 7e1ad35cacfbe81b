package naive

import (
	"testing"

	"github.com/life/life/hashlife/rule"
)

func glider(x, y int64) World {
	return World{{x + 1, y}: 1, {x + 2, y + 1}: 1, {x, y + 2}: 1, {x + 1, y + 2}: 1, {x + 2, y + 2}: 1}
}

func TestKnownOutcomes(t *testing.T) {
	for _, c := range []struct {
		rule        string
		start, want World
		generations int
	}{
		{"B3/S23", glider(0, 0), glider(3, 3), 12},
		{"B3/S23:T8,7", glider(0, 0), glider(0, 0), 4 * 8 * 7},
		{"B3/S23:K8*,7", glider(0, 0), glider(0, 0), 4 * 8 * 14},
		{"B3/S23:P8,8", glider(0, 0), World{{2, 2}: 1, {3, 2}: 1, {2, 3}: 1, {3, 3}: 1}, 30},
		{"Immigration", World{{-1, 0}: 2, {0, 0}: 1, {1, 0}: 2}, World{{0, -1}: 2, {0, 0}: 1, {0, 1}: 2}, 1},
	} {
		r, err := rule.Parse(c.rule)
		if err != nil {
			t.Fatal(err)
		}
		if diff := c.start.Advance(r, 0, c.generations).Diff(c.want); diff != "" {
			t.Errorf("%v: %s", r, diff)
		}
	}
}
