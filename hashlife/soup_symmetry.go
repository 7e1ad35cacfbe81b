package hashlife

import (
	"fmt"
	"strings"

	"github.com/life/life/hashlife/internal/geom"
)

// A Symmetry is a group of rotations and reflections that leave a soup unchanged.
// Whether the centre lies on a cell or between cells follows from the soup's size.
type Symmetry uint8

// The symmetries.
const (
	C1         Symmetry = iota // none
	C2                         // a half turn
	C4                         // a quarter turn; square soups only
	D2                         // left mirrors right
	D2Diagonal                 // mirrored in the main diagonal; square soups only
	D4                         // left mirrors right, and top mirrors bottom
	D4Diagonal                 // mirrored in both diagonals; square soups only
	D8                         // every rotation and reflection; square soups only
)

var symmetryNames = [...]string{"C1", "C2", "C4", "D2", "D2_x", "D4", "D4_x", "D8"}

// String returns the name that [ParseSymmetry] reads.
func (s Symmetry) String() string {
	if s > D8 {
		return fmt.Sprintf("Symmetry(%d)", uint8(s))
	}
	return symmetryNames[s]
}

// ParseSymmetry reads C1, C2, C4, D2, D2_x, D4, D4_x or D8, in either case. The
// names with an x are the diagonal ones.
func ParseSymmetry(name string) (Symmetry, error) {
	for s, known := range symmetryNames {
		if strings.EqualFold(name, known) {
			return Symmetry(s), nil
		}
	}
	return C1, fmt.Errorf("unknown symmetry %q: choose from %s", name, strings.Join(symmetryNames[:], ", "))
}

func (s Symmetry) needsSquare() bool {
	return s == C4 || s == D2Diagonal || s == D4Diagonal || s == D8
}

// copies returns the steps that complete a soup from its free cells: each adds a
// turned copy of all that came before.
func (s Symmetry) copies() []geom.Orientation {
	return [...][]geom.Orientation{
		C2:         {geom.Rotate180},
		C4:         {geom.Rotate90, geom.Rotate180},
		D2:         {geom.FlipX},
		D2Diagonal: {geom.Transpose},
		D4:         {geom.FlipX, geom.FlipY},
		D4Diagonal: {geom.Transpose, geom.Rotate180},
		D8:         {geom.Transpose, geom.FlipX, geom.FlipY},
	}[s]
}

// freeCells tells which of the 64 cells from x,y rightward are drawn at random.
// There is exactly one in each set of cells that the symmetry makes equal.
func (s Symmetry) freeCells(x, y, width, height int64) uint64 {
	half := (width + 1) / 2
	below, middle := 2*y >= height, 2*y+1 == height
	from, to := int64(0), width
	switch {
	case s == C1:
	case s == D2Diagonal:
		to = y + 1
	case s == D4Diagonal:
		to = min(y+1, width-y)
	case s == D2:
		to = half
	case below:
		to = 0
	case s == D8:
		to = y + 1
	case s == C4 && middle:
		from, to = half-1, half
	case s != C2 || middle:
		to = half
	}
	before := func(end int64) uint64 { return ^(^uint64(0) << max(0, end-x)) }
	return before(to) &^ before(from)
}
