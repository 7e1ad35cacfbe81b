package tile

import "github.com/life/life/hashlife/internal/kernel"

// A repeatWatch follows a few awake tiles at a time, to see whether the work is on oscillators whose
// periods do not divide a stride. Those keep tiles awake for ever, and Hashlife would leap over them.
type repeatWatch struct {
	samples []sample
	steps   int
	repeats bool // whether most of the last samples that changed came back
}

type sample struct {
	index
	first             kernel.Tile
	changed, cameBack bool
}

// watchForRepeats is called after each step.
func (f *Field) watchForRepeats() {
	const samples, stepsWatched = 16, 48
	changed, cameBack := 0, 0
	for i := range f.samples {
		s := &f.samples[i]
		same := s.cameBack || *f.cells(s.index, f.parity) == s.first
		s.changed, s.cameBack = s.changed || !same, s.changed && same
		if s.cameBack {
			cameBack++
		}
		if s.changed {
			changed++
		}
	}
	f.steps++
	if f.steps%stepsWatched != 0 {
		return
	}
	f.repeats, f.samples = 4*cameBack > 3*changed, f.samples[:0]
	for i := 0; i < samples && len(f.awake) >= 2*samples; i++ { // fewer are too cheap to be worth watching
		tile := f.awake[(2*i+1)*len(f.awake)/(2*samples)].index
		f.samples = append(f.samples, sample{index: tile, first: *f.cells(tile, f.parity)})
	}
}
