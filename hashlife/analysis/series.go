package analysis

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/num"
)

// Sampling chooses the generations of a [Series].
type Sampling struct {
	Span *big.Int // generations from the first sample to the last
	// Points is the number of samples, at least 2 unless Span is 0. With more
	// than Span, every generation is sampled once.
	Points int
	// Logarithmic spaces the samples by equal ratios instead of equal steps.
	Logarithmic bool
	// ByState also counts the cells of each state.
	ByState bool
}

// A Sample is the exact population of one generation.
type Sample struct {
	Generation *big.Int
	Population *big.Int
	States     []*big.Int // the cells of state 1, 2 and so on; nil unless [Sampling.ByState] is set
}

// Series yields the population of p, and of later generations up to s.Span on.
// Each sample costs one jump from the sample before. An error, which is that of
// [hashlife.Pattern.Advance] or says that s is invalid, ends the series.
func Series(ctx context.Context, p *hashlife.Pattern, s Sampling) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		if s.Span == nil || s.Span.Sign() < 0 || s.Points < 1+s.Span.Sign() {
			yield(Sample{}, errors.New("a series needs a span of 0 or more, and a point for each end"))
			return
		}
		steps, current := num.AtMost(s.Span, int64(s.Points-1)), p
		for i := range steps + 1 {
			reached := num.Sub(current.Generation(), p.Generation())
			next, err := current.Advance(ctx, num.Sub(s.offset(i, steps, reached), reached))
			if err != nil {
				yield(Sample{}, err)
				return
			}
			current = next
			if !yield(s.sampleOf(current), nil) {
				return
			}
		}
	}
}

func (s Sampling) sampleOf(p *hashlife.Pattern) Sample {
	sample := Sample{Generation: p.Generation(), Population: p.Population()}
	for state := 1; s.ByState && state < p.Rule().States(); state++ {
		sample.States = append(sample.States, p.PopulationOf(hashlife.State(state)))
	}
	return sample
}

// offset returns the generations from the first sample to sample i, of 0 to steps, given that of the one before.
// A ratio is worked out afresh each time, because early steps must be at least 1.
func (s Sampling) offset(i, steps int64, last *big.Int) *big.Int {
	switch {
	case i == steps:
		return s.Span
	case !s.Logarithmic:
		return num.FloorDiv(num.Scale(s.Span, i), big.NewInt(steps))
	case i <= 1:
		return big.NewInt(i)
	}
	from := roughLog10(last)
	ideal := roughPower10(from + (roughLog10(s.Span)-from)/float64(steps-i+1))
	return num.Min(num.Max(num.Add(last, big.NewInt(1)), ideal), num.Sub(s.Span, big.NewInt(steps-i)))
}

func roughLog10(n *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetInt(n).MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return math.Log10(m) + float64(exponent)*math.Log10(2)
}

// roughPower10 returns 10^x to six figures, so that a generation reads well.
func roughPower10(x float64) *big.Int {
	zeros := max(0, math.Floor(x)-5)
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(zeros)), nil)
	return n.Mul(n, big.NewInt(int64(math.Round(math.Pow(10, x-zeros)))))
}
