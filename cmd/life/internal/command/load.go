package command

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/rule"
)

// universe returns the invocation's Universe, set up by the flags and the environment.
func (c *invocation) universe() (*hashlife.Universe, error) {
	if c.sharedUniverse != nil {
		return c.sharedUniverse, nil
	}
	var err error
	c.sharedUniverse, err = newUniverse(hashlife.Options{Memory: c.memory, Threads: c.threads})
	if err == nil {
		limitHeap(c.sharedUniverse.Stats().Budget)
	}
	return c.sharedUniverse, err
}

// newUniverse adds to options what the environment asks for.
func newUniverse(options hashlife.Options) (_ *hashlife.Universe, err error) {
	if name := os.Getenv("LIFE_KERNEL"); name != "" {
		if options.Kernel, err = hashlife.ParseKernel(name); err != nil {
			return nil, fmt.Errorf("LIFE_KERNEL: %w", err)
		}
	}
	if name := os.Getenv("LIFE_STEPPER"); name != "" {
		if options.Stepper, err = hashlife.ParseStepper(name); err != nil {
			return nil, fmt.Errorf("LIFE_STEPPER: %w", err)
		}
	}
	return hashlife.New(options)
}

// load reads a SOURCE and prints its notes and warnings.
func (c *invocation) load(name string) (*formats.Document, error) {
	loaded, err := c.loadSource(name)
	return loaded.Document, err
}

// loadSource is load for a command that needs to know where the pattern came from.
func (c *invocation) loadSource(name string) (source.Loaded, error) {
	if name == "" {
		return source.Loaded{}, usagef("SOURCE is empty")
	}
	if name == source.Stdin && c.stdinRead {
		return source.Loaded{}, errors.New("- is given twice, but stdin can be read only once")
	}
	c.stdinRead = c.stdinRead || name == source.Stdin
	u, err := c.universe()
	if err != nil {
		return source.Loaded{}, err
	}
	c.noteIfTyped(name)
	loaded, err := c.loader(u).Load(c.ctx, name)
	if c.rule == nil && c.ruleText != nil && errors.As(err, new(*rule.UnsupportedError)) {
		return source.Loaded{}, badRule(*c.ruleText, err)
	} else if err != nil {
		return source.Loaded{}, explainMistakenSource(err, name)
	}
	if loaded.Note != "" {
		c.note("%s", loaded.Note)
	}
	c.warnOf(loaded.Warnings)
	return loaded, c.checkOverwrites(loaded)
}

// loader reads sources into u as the flags say.
func (c *invocation) loader(u *hashlife.Universe) source.Loader {
	options := formats.Decoder{Library: c.library(), History: c.history, KeepOffGrid: c.willCrop}
	if c.ruleText != nil {
		options.RuleText = *c.ruleText
	}
	return source.Loader{Universe: u, Options: options, Stdin: os.Stdin}
}

func (c *invocation) noteIfTyped(name string) {
	if _, typed := terminalOf(os.Stdin); typed && name == source.Stdin {
		c.note("reading a pattern from the terminal; paste it, then press Enter and Ctrl-D")
	}
}

// explainMistakenSource says what to do with a SOURCE that is a folder, a web
// address or the text of a pattern.
func explainMistakenSource(err error, name string) error {
	info, statErr := os.Stat(name)
	switch {
	case statErr == nil && info.IsDir():
		return withHint(err, "name the files in it, as in %s", filepath.Join(shellQuote(name), "*.rle"))
	case statErr == nil || apgcode.Is(name):
		return err
	case strings.Contains(name, "://"):
		return withHint(err, "life does not download; save the file first, or pipe it in and give - as SOURCE")
	case source.IsText(name):
		return withHint(err, "put RLE in single quotes, so that the shell leaves its $ signs alone")
	case strings.Contains(name, "\n"):
		return withHint(err, "to paste a pattern, give - as SOURCE and paste it then")
	}
	return err
}

func (c *invocation) warnOf(warnings []formats.Warning) {
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
}

// loadAdvanced carries out the arguments SOURCE [COUNT], which begin at argument i.
func (c *invocation) loadAdvanced(i int) (*formats.Document, error) {
	doc, n, err := c.loadCounted(i)
	if err != nil {
		return nil, err
	}
	return doc, c.advanceDocument(doc, n)
}

// loadCounted only reads those arguments, the cheaper first.
func (c *invocation) loadCounted(i int) (*formats.Document, *big.Int, error) {
	n, err := c.countArg(i + 1)
	if err != nil {
		return nil, nil, err
	}
	doc, err := c.load(c.args[i])
	return doc, n, err
}

// countArg reads argument i as a COUNT; an absent one is 0.
func (c *invocation) countArg(i int) (*big.Int, error) {
	if i >= len(c.args) {
		return new(big.Int), nil
	}
	n, err := units.ParseCount(c.args[i])
	if err != nil {
		return nil, usagef("the count %w", err)
	}
	return n, nil
}
