package files

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
)

// A fileType is a kind of output other than a pattern, by its extension.
type fileType string

const (
	PngFile  fileType = "png"
	SvgFile  fileType = "svg"
	GifFile  fileType = "gif"
	CsvFile  fileType = "csv"
	JsonFile fileType = "json"
	TextFile fileType = "txt"
)

func (t fileType) String() string { return string(t) }

// A TypedOutput is the -o and --format of a command that writes no pattern.
type TypedOutput struct {
	choices []fileType
	Path    string
	Kind    fileType
}

func (o *TypedOutput) Flags(choices ...fileType) []frame.Flag {
	o.choices = choices
	return []frame.Flag{
		frame.OutputFlag(&o.Path, "write to `FILE`, in the format of its extension; - is stdout"),
		frame.ChoiceFlag(&o.Kind, choices, "format", "", "write `FORMAT`, whatever the extension"),
	}
}

// Resolve settles the format, and checks the destination before any work is done.
func (o *TypedOutput) Resolve(c *Job, forStdout fileType) error {
	if o.Kind == "" && frame.IsStdout(o.Path) {
		o.Kind = forStdout
	} else if o.Kind == "" {
		o.Kind = fileType(strings.ToLower(strings.TrimPrefix(filepath.Ext(o.Path), ".")))
	}
	if !slices.Contains(o.choices, o.Kind) {
		err := frame.Usagef("%s: the extension names no format that %s writes", o.Path, c.Command)
		return frame.WithHint(err, "use .%s, or give --format", strings.Join(frame.ChoiceNames(o.choices), ", ."))
	}
	if _, isTerminal := c.Terminal(); isTerminal && frame.IsStdout(o.Path) && (o.Kind == PngFile || o.Kind == GifFile) {
		return frame.WithHint(frame.Usagef("a terminal cannot show an image"), "give -o FILE, or pipe it")
	}
	c.targets = append(c.targets, target{path: o.Path})
	return c.CheckWritable(o.Path)
}

func (o *TypedOutput) Write(c *Job, content func(io.Writer) error) error {
	if frame.IsStdout(o.Path) {
		return content(c.Stdout)
	}
	return ReplaceFile(c.Ctx, o.Path, content)
}
