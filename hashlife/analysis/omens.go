package analysis

import "math/big"

// The signs here end a search early, unless the caller chose its limit. They
// never lead to an answer other than that nothing was established.

// A disorder follows the number of distinct squares in a pattern from round to
// round. That is what a round costs, and it soon levels off if growth is regular.
type disorder struct {
	squares int
	rises   streak
}

// spreads reports whether p, at the end of a round, is disordered and getting more so.
func (d *disorder) spreads(p pattern, swelling bool) bool {
	const hopeless = 12_000 // squares
	squares := 0
	if swelling {
		for range p.Squares(bounds(p).Corner()) {
			squares++
		}
	}
	d.rises.count(2*squares > 3*d.squares)
	d.squares = squares
	return d.rises >= 2 && squares > hopeless
}

// A swings follows the rounds in which the population fell to half or less.
type swings struct {
	peaks []*big.Int // of such rounds in a row
}

// widens reports whether the population has collapsed in round after round, from
// ever greater heights, which a cycle's cannot.
func (w *swings) widens(seen sighting, r round) bool {
	const rounds, rise, longEnough = 4, 3, 1 << 13
	peak, fell := new(big.Int), false
	for _, population := range seen.populations {
		peak = greater(peak, population)
		fell = fell || !below(half(peak), population)
	}
	if !fell || finite(seen.last.Rule().Grid()) {
		w.peaks = nil
		return false
	}
	w.peaks = append(w.peaks, peak)
	n := len(w.peaks)
	return r.span() >= longEnough && n >= rounds && below(scale(w.peaks[n-rounds], rise), peak) && below(w.peaks[n-2], peak)
}
