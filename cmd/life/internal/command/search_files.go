package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/search"
)

// openResult checks that the -o file can be written, and returns what it holds, or nil.
func openResult(c *files.Job) (*search.Tally, error) {
	if c.Output == "" {
		return nil, nil
	}
	if files.IsDevice(c.Output) {
		return nil, frame.WithHint(fmt.Errorf("%s is not a plain file, which a search could go on from", c.Output), "--json prints the result")
	}
	if err := c.CheckWritable(c.Output); err != nil {
		return nil, err
	}
	if err := c.Lock(c.Output); err != nil {
		return nil, err
	}
	if info, err := os.Stat(c.Output); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 { // as mktemp leaves it
		return nil, nil
	}
	tally, err := readResult(c, c.Output)
	if err != nil && c.Ctx.Err() == nil && !errors.As(err, new(*hashlife.MemoryError)) {
		return nil, frame.WithHint(err, "it has been left alone; give -o a new name")
	}
	return tally, err
}

func saveResult(ctx context.Context, c *files.Job, tally *search.Tally) error {
	if c.Output == "" {
		return nil
	}
	return c.WriteOutput(ctx, func(w io.Writer) error { return writeSearch(w, tally) })
}

// readResult reads a file into what some other tallies leave of the budget.
func readResult(c *files.Job, path string, beside ...*search.Tally) (tally *search.Tally, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	tally, err = search.ReadTally(c.Ctx, bufio.NewReader(file), c.Universe.Stats().Budget, beside...)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tally, err
}

func mergeResults(c *files.Job) error {
	for _, flag := range []string{"soups", "seed", "first", "symmetry", "shard", "each", "rule"} {
		if c.IsSet(flag) {
			return frame.Usagef("--merge takes everything from its FILEs, and does not go with --%s", flag)
		}
	}
	if len(c.Args) == 0 {
		return frame.SeeHelp(frame.Usagef("--merge needs the FILEs to add up"), c.Command.Name)
	}
	var earlier *search.Result // without its objects, which would take the room of the others
	if tally, err := openResult(c); err != nil {
		return err
	} else if tally != nil {
		earlier = new(*tally.Summary())
	}
	tally, err := readResult(c, c.Args[0])
	if err != nil {
		return err
	}
	for _, path := range c.Args[1:] {
		part, err := readResult(c, path, tally)
		if err != nil {
			return err
		} else if err := tally.Merge(part); err != nil {
			return fmt.Errorf("%s does not go with the files before it: %w", path, err)
		}
	}
	sum := tally.Summary()
	if earlier != nil && !includes(sum, earlier) {
		return frame.WithHint(fmt.Errorf("%s holds soups that would be lost", c.Output), "merge it too, or give -o a new name")
	}
	if n := len(sum.Ranges); n > 1 {
		gap, all := search.Range{First: sum.Ranges[0].End, End: sum.Ranges[1].First}, int64(sum.Ranges[n-1].End-sum.Ranges[0].First)
		c.Warn("%s missing, in %s; the first is from %d to %d", frame.Plural(all-sum.Soups(), "soup"), frame.Plural(n-1, "gap"), gap.First, gap.End-1)
	}
	if err := saveResult(c.Ctx, c, tally); err != nil {
		return err
	}
	return printSearch(c, tally)
}

// includes reports whether every soup of b is one of a.
func includes(a, b *search.Result) bool {
	for _, soups := range b.Ranges {
		if a.Missing(soups) != nil {
			return false
		}
	}
	return a.Rule == b.Rule && a.Recipe == b.Recipe && a.Root == b.Root
}
