package geom

import "testing"

func TestSquareHasTheNumberedOrientations(t *testing.T) {
	c := Cell{2, 3}
	for i, o := range Numbered {
		if got, want := Square[i].Cell(c), o.Cell(c); got != want {
			t.Errorf("orientation %d: got %v, want %v", i, got, want)
		}
	}
}
