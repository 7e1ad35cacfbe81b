package files

import (
	"cmp"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// Load reads a SOURCE that is to be advanced by COUNT, and prints its notes and warnings.
func (c *Job) Load(name string) (source.Loaded, error) { return c.LoadToAdvance(name, c.Count) }

// LoadByOwnRule is Load for a source to which --rule does not apply.
func (c *Job) LoadByOwnRule(name string) (source.Loaded, error) {
	defer func(text *string) { c.RuleText = text }(c.RuleText)
	c.RuleText = nil
	return c.Load(name)
}

// LoadToAdvance is Load for another number of generations.
func (c *Job) LoadToAdvance(name string, n *big.Int) (source.Loaded, error) {
	if name == "" {
		return source.Loaded{}, frame.Usagef("SOURCE is empty")
	}
	if name == source.Stdin && c.stdinRead {
		return source.Loaded{}, errors.New("- is given twice, but stdin can be read only once")
	}
	c.stdinRead = c.stdinRead || name == source.Stdin
	c.NoteIfTyped(name)
	loaded, err := c.Loader(c.Universe).Load(c.Ctx, name)
	if c.Rule == nil && c.RuleText != nil && errors.As(err, new(*rule.UnsupportedError)) {
		return source.Loaded{}, badRule(*c.RuleText, err)
	} else if err != nil {
		return source.Loaded{}, ExplainMistakenSource(err, name)
	}
	c.ReportLoad(loaded.Note, loaded.Warnings)
	reached := new(big.Int).Add(loaded.Pattern.Generation(), n)
	return loaded, cmp.Or(c.checkOverwrites(loaded), c.CheckProgress(loaded, reached))
}

// Loader reads sources into u as the flags say.
func (c *Job) Loader(u *hashlife.Universe) source.Loader {
	options := formats.Decoder{Library: c.Library(), History: c.History, KeepOffGrid: c.WillCrop}
	if c.RuleText != nil {
		options.RuleText = *c.RuleText
	}
	return source.Loader{Universe: u, Options: options, Stdin: os.Stdin}
}

// NoteIfTyped tells a user who is about to type a source what to do.
func (c *Job) NoteIfTyped(name string) {
	if _, typed := frame.TerminalOf(os.Stdin); typed && name == source.Stdin {
		c.Note("reading a pattern from the terminal; paste it, then press Enter and Ctrl-D")
	}
}

// ExplainMistakenSource says what to do with a SOURCE that is a folder, a web
// address or the text of a pattern.
func ExplainMistakenSource(err error, name string) error {
	info, statErr := os.Stat(name)
	switch {
	case statErr == nil && info.IsDir():
		return frame.WithHint(err, "name the files in it, as in %s", filepath.Join(frame.ShellQuote(name), "*.rle"))
	case statErr == nil || apgcode.Is(name):
		return err
	case strings.Contains(name, "://"):
		return frame.WithHint(err, "life does not download; save the file first, or pipe it in and give - as SOURCE")
	case source.IsText(name):
		return frame.WithHint(err, "put RLE in single quotes, so that the shell leaves its $ signs alone")
	case strings.Contains(name, "o") && strings.Trim(name, "0123456789bo$") == "":
		return frame.WithHint(err, "if it is RLE, end it with a !")
	case strings.Contains(name, "\n"):
		return frame.WithHint(err, "to paste a pattern, give - as SOURCE and paste it then")
	}
	return err
}

// ReportLoad prints what there is to say about a source that has been read.
func (c *Job) ReportLoad(note string, warnings []formats.Warning) {
	if note != "" {
		c.Note("%s", note)
	}
	c.warnOf(warnings)
}

func (c *Job) warnOf(warnings []formats.Warning) {
	for _, warning := range warnings {
		if c.slips[warning] {
			continue
		}
		if rule.IsFile(warning.File) { // which many patterns may share
			c.slips[warning] = true
		}
		c.Warn("%s", warning)
	}
}

// NotePassedOver tells how many files of the folders were not taken for patterns.
func (c *Job) NotePassedOver(walk source.Walk) {
	if walk.PassedOver > 0 {
		c.Note("passed over %s without the extension of a pattern", frame.Plural(walk.PassedOver, "file"))
	}
}

// LoadAdvanced is Load, and then advances the pattern by COUNT.
func (c *Job) LoadAdvanced(name string) (*formats.Document, error) {
	loaded, err := c.Load(name)
	if err != nil {
		return nil, err
	}
	return loaded.Document, c.AdvanceDocument(loaded.Document, c.Count)
}
