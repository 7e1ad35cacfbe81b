package web

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/hashlife"
)

func TestScalesAreSpelt(t *testing.T) {
	for text, want := range map[string]string{"16": "16:1, 5 cells", "1000": "128:1, 1 cell", "1:1": "1:1, 100 cells", "1:3": "1:4, 500 cells", "1:2^60": "1:2^60, 1e20 cells"} {
		if z, err := Zooms.Parse(text); err != nil || z.Spell(6)+", "+rulerAt(z).Label != want {
			t.Errorf("%s is %v with %v, %v; want %s", text, z, rulerAt(z), err, want)
		}
	}
}

func TestTheCameraIsExactAtAnyDistance(t *testing.T) {
	random, on := rand.New(rand.NewPCG(3, 4)), control.Stage{Width: 1001, Height: 700}
	for range 2000 {
		number := func() *big.Int {
			return new(big.Int).Lsh(big.NewInt(1+random.Int64N(1000)), random.UintN(1<<random.UintN(16)))
		}
		box := hashlife.Rect{X: new(big.Int).Neg(number()), Y: number(), Width: number(), Height: number()}
		v := control.Camera{Pose: on.Framing(box, 0, Zooms.Fitting), Stage: on}
		p := v.Place(box)
		if filled := max((p.Right-p.Left)/on.Width, (p.Bottom-p.Top)/on.Height); !v.Shows(box) || filled < 0.85 && v.Zoom < Zooms.Fitting-zoomSlack {
			t.Fatalf("at %v, a box is framed as %v", v.Zoom, p)
		}
		x, y := on.Width*random.Float64(), on.Height*random.Float64()
		cell := v.CellAt(x, y)
		near := control.Camera{Pose: v.ZoomedAt(Zooms.Nearest, x, y), Stage: on}
		if p := near.Place(cell.Box(hashlife.Pt(1, 1))); x < p.Left-0.1 || x > p.Right+0.1 || y < p.Top-0.1 || y > p.Bottom+0.1 || math.Abs(p.Right-p.Left-128) > 1e-6 {
			t.Fatalf("zooming in from %v at %v,%v left its cell at %v", v.Zoom, x, y, p)
		}
		if r := rulerAt(v.Zoom); r.Pixels < 50 || r.Pixels > 131 {
			t.Fatalf("at %v the ruler is %v", v.Zoom, r)
		}
	}
}
