package command

import (
	"math"
	"math/big"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// This file holds what show, render and plot have in common.

func viewFlag(dest **hashlife.Rect) frame.Flag {
	return frame.ValueFlag(dest, frame.Optional(frame.ParseRect), "view", "", "show only the cells in the box `X,Y,W,H`")
}

func stepFlag(dest **big.Int) frame.Flag {
	return frame.ValueFlag(dest, units.ParsePositive, "step", "1", "advance `COUNT` generations between frames")
}

// parseAmount reads a positive count that has a limit. One too large for an int
// is left for that limit to refuse, like any other.
func parseAmount(text string) (int, error) {
	n, err := units.ParsePositive(text)
	if err != nil || n.BitLen() > 31 {
		return math.MaxInt32, err
	}
	return int(n.Int64()), nil
}

type pictureSize struct{ width, height int }

func parsePictureSize(text string) (pictureSize, error) {
	s, err := units.ParseSize(text)
	return pictureSize{int(min(s.Width, math.MaxInt32)), int(min(s.Height, math.MaxInt32))}, err
}
