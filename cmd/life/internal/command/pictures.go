package command

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/files"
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

func parsePictureSize(text string) (image.Point, error) {
	s, err := units.ParseSize(text)
	return image.Pt(int(min(s.Width, math.MaxInt32)), int(min(s.Height, math.MaxInt32))), err
}

// A fileType is a kind of output other than a pattern, by its extension.
type fileType string

const pngFile, svgFile, gifFile, csvFile, jsonFile, textFile fileType = "png", "svg", "gif", "csv", "json", "txt"

func fileTypeOf(path string) fileType {
	return fileType(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

const typedOutputUsage = "write to `FILE`, in the format of its extension; - is stdout"

func formatFlag(dest *fileType, choices []fileType) frame.Flag {
	return frame.ChoiceFlag(dest, choices, "format", "", "write `FORMAT`, whatever the extension")
}

// resolve settles a format that --format has left open, and checks the destination before any work is done.
func (t *fileType) resolve(c *files.Job, choices []fileType, forStdout fileType) error {
	if frame.IsStdout(c.Output) {
		*t = cmp.Or(*t, forStdout)
	}
	*t = cmp.Or(*t, fileTypeOf(c.Output))
	if !slices.Contains(choices, *t) {
		err := frame.Usagef("%s: the extension names no format that %s writes", c.Output, c.Command.Name)
		return frame.WithHint(err, "use .%s, or give --format", strings.Join(units.Names(choices), ", ."))
	}
	if _, isTerminal := c.Terminal(); isTerminal && (*t == pngFile || *t == gifFile) {
		return frame.WithHint(frame.Usagef("a terminal cannot show an image"), "give -o FILE, or pipe it")
	}
	return c.CheckWritable(c.Output)
}
