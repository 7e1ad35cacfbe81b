package sweep

import (
	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
)

// ceiling returns the highest level of node whose quads Hashlife mostly finds again,
// if it is working on a few spots whose larger squares never recur.
func ceiling(survey *step.Survey) (level geom.Level, found bool) {
	const (
		fewestSquares = 1 << 13
		// Computers have about three new squares in a batch, and patterns that are busy all over ten or more.
		widestBatch = 6
		// A level with less than this share of the new squares says nothing.
		leastShare = 0.05
		// Below the level at which squares stop recurring, fewer are new: so many one level down, and two.
		oneDown, twoDown = 0.8, 0.33
		// Above that, each level has half the new squares of the one below, since those last
		// half as long. If the activity filled a line or an area, it would have a quarter or an eighth.
		levelsAbove, leastRatio = 5, 1.0 / 32
	)
	if survey.Squares < fewestSquares || survey.BatchSize() > widestBatch {
		return 0, false
	}
	for level = step.CountedLevels - 3 - levelsAbove; level >= store.LeafLevel; level-- {
		if peak := survey.Share(level + 2); peak >= leastShare && survey.Share(level+1) < oneDown*peak {
			return level, survey.Share(level) < twoDown*peak && survey.Share(level+2+levelsAbove) >= leastRatio*peak
		}
	}
	return 0, false
}
