package command

import (
	"errors"
	"io"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
)

// This file holds what show, render and plot have in common.

func viewFlag(dest **hashlife.Rect) cli.Flag {
	return valueFlag(dest, optional(parseRect), "view", "", "show only the cells in the box `X,Y,W,H`")
}

func stepFlag(dest **big.Int) cli.Flag {
	return valueFlag(dest, units.ParsePositive, "step", "1", "advance `COUNT` generations between frames")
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

// A fileType is a kind of output other than a pattern, by its extension.
type fileType string

const (
	pngFile  fileType = "png"
	svgFile  fileType = "svg"
	gifFile  fileType = "gif"
	csvFile  fileType = "csv"
	jsonFile fileType = "json"
	textFile fileType = "txt"
)

func (t fileType) String() string { return string(t) }

// A typedOutput is the -o and --format of a command that writes no pattern.
type typedOutput struct {
	choices []fileType
	path    string
	kind    fileType
}

func (o *typedOutput) flags(choices ...fileType) []cli.Flag {
	o.choices = choices
	return []cli.Flag{
		outputFlag(&o.path, "write to `FILE`, in the format of its extension; - is stdout"),
		choiceFlag(&o.kind, choices, "format", "", "write `FORMAT`, whatever the extension"),
	}
}

// resolve settles the format, and checks the destination before any work is done.
func (o *typedOutput) resolve(c *invocation, forStdout fileType) error {
	if o.kind == "" && isStdout(o.path) {
		o.kind = forStdout
	} else if o.kind == "" {
		o.kind = fileType(strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), ".")))
	}
	if !slices.Contains(o.choices, o.kind) {
		err := usagef("%s: the extension names no format that %s writes", o.path, c.command)
		return withHint(err, "use .%s, or give --format", strings.Join(choiceNames(o.choices), ", ."))
	}
	if _, isTerminal := c.terminal(); isTerminal && isStdout(o.path) && (o.kind == pngFile || o.kind == gifFile) {
		return withHint(usageError{errors.New("a terminal cannot show an image")}, "give -o FILE, or pipe it")
	}
	c.targets = append(c.targets, target{path: o.path})
	return checkWritable(o.path)
}

func (o *typedOutput) write(c *invocation, content func(io.Writer) error) error {
	if isStdout(o.path) {
		return content(c.stdout)
	}
	return c.replaceFile(c.ctx, o.path, content)
}
