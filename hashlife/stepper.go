package hashlife

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/hashlife/internal/choose"
)

// Stepper is a way to advance a pattern. All give the same cells. One that [Options] asks for is used
// wherever it suits the rule and grid, and elsewhere Hashlife or, on a bounded grid, StepperGrid.
type Stepper uint8

// The steppers.
const (
	StepperAuto     = Stepper(choose.Auto)     // whichever the run shows to be fastest, from moment to moment
	StepperHashlife = Stepper(choose.Hashlife) // for anything that repeats itself
	StepperTiles    = Stepper(choose.Tiles)    // for chaos, under a rule of two states
	StepperStreams  = Stepper(choose.Streams)  // for gliders that pass each other, under B3/S23
	StepperSweep    = Stepper(choose.Sweep)    // for computers and counters: a few signals in still circuitry
	StepperGrid     = Stepper(choose.Grid)     // for every bounded grid
)

var stepperNames = [...]string{"auto", "hashlife", "tiles", "streams", "sweep", "grid"}

// String returns "auto", "hashlife", "tiles", "streams", "sweep" or "grid".
func (s Stepper) String() string {
	if s > StepperGrid {
		return fmt.Sprintf("Stepper(%d)", uint8(s))
	}
	return stepperNames[s]
}

// ParseStepper reads what String returns, in any letter case.
func ParseStepper(name string) (Stepper, error) {
	if i := slices.Index(stepperNames[:], strings.ToLower(name)); i >= 0 {
		return Stepper(i), nil
	}
	return StepperAuto, fmt.Errorf("unknown stepper %q: the steppers are hashlife, tiles, streams, sweep and grid", name)
}
