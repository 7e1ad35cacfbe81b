package analysis

import (
	"math/big"
	"slices"

	"github.com/life/life/hashlife"
)

// A vec is a cell's position or a displacement.
type vec struct{ x, y int64 }

func (v vec) plus(w vec) vec     { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec    { return vec{v.x - w.x, v.y - w.y} }
func (v vec) over(n int64) vec   { return vec{v.x / n, v.y / n} }
func (v vec) zero() bool         { return v == vec{} }
func (v vec) length() int64      { return max(abs(v.x), abs(v.y)) }
func (v vec) pt() hashlife.Point { return hashlife.Pt(v.x, v.y) }

func (v vec) times(n *big.Int) hashlife.Point {
	return hashlife.Point{X: scale(n, v.x), Y: scale(n, v.y)}
}

// cross is positive if w turns clockwise from v, and zero if they are parallel.
func (v vec) cross(w vec) *big.Int {
	return sub(scale(big.NewInt(v.x), w.y), scale(big.NewInt(v.y), w.x))
}

// toVec narrows a displacement, unless it is longer than most.
func toVec(p hashlife.Point, most int64) (vec, bool) {
	limit := big.NewInt(most)
	return vec{p.X.Int64(), p.Y.Int64()}, p.X.CmpAbs(limit) <= 0 && p.Y.CmpAbs(limit) <= 0
}

func offset(p, by hashlife.Point) hashlife.Point {
	return hashlife.Point{X: add(p.X, by.X), Y: add(p.Y, by.Y)}
}

// around returns the square of cells no further than radius from centre.
func around(centre hashlife.Point, radius *big.Int) hashlife.Rect {
	side := add(scale(radius, 2), big.NewInt(1))
	return hashlife.Rect{X: sub(centre.X, radius), Y: sub(centre.Y, radius), Width: side, Height: side}
}

// An axis picks x or y out of points and rectangles.
type axis bool

const (
	horizontal axis = false
	vertical   axis = true
)

// majorAxis returns the axis along which v goes further.
func majorAxis(v vec) axis { return abs(v.y) > abs(v.x) }

func (a axis) of(v vec) int64 {
	if a == vertical {
		return v.y
	}
	return v.x
}

func (a axis) span(r hashlife.Rect) (from, size *big.Int) {
	if a == vertical {
		return r.Y, r.Height
	}
	return r.X, r.Width
}

func (a axis) withSpan(r hashlife.Rect, from, size *big.Int) hashlife.Rect {
	if a == vertical {
		r.Y, r.Height = from, size
	} else {
		r.X, r.Width = from, size
	}
	return r
}

func add(a, b *big.Int) *big.Int         { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int         { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int         { return new(big.Int).Mul(a, b) }
func neg(a *big.Int) *big.Int            { return new(big.Int).Neg(a) }
func half(a *big.Int) *big.Int           { return new(big.Int).Rsh(a, 1) }
func scale(a *big.Int, n int64) *big.Int { return mul(a, big.NewInt(n)) }
func powerOfTwo(exponent int) *big.Int   { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }
func equal(a, b *big.Int) bool           { return a.Cmp(b) == 0 }
func below(a, b *big.Int) bool           { return a.Cmp(b) < 0 }

// floorDiv and ceilDiv need b > 0.
func floorDiv(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }
func ceilDiv(a, b *big.Int) *big.Int  { return neg(floorDiv(neg(a), b)) }

func greater(a, b *big.Int) *big.Int {
	if below(a, b) {
		return b
	}
	return a
}

func lesser(a, b *big.Int) *big.Int {
	if below(a, b) {
		return a
	}
	return b
}

func ratio(a, b *big.Int) float64 {
	r, _ := new(big.Rat).SetFrac(a, b).Float64()
	return r
}

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

func lcm(a, b int64) int64 { return a / gcd(a, b) * b }

// primeFactors lists the factors of n, each as often as it divides n.
func primeFactors(n int64) []int64 {
	var factors []int64
	for p := int64(2); p*p <= n; p++ {
		for ; n%p == 0; n /= p {
			factors = append(factors, p)
		}
	}
	if n > 1 {
		factors = append(factors, n)
	}
	return factors
}

// divisors lists the divisors of n in rising order.
func divisors(n int64) []int64 {
	all := []int64{1}
	for _, p := range primeFactors(n) {
		for _, d := range all {
			all = append(all, d*p)
		}
		slices.Sort(all)
		all = slices.Compact(all)
	}
	return all
}
