package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/search"
)

// A resultFile is where -o keeps a search. With an empty path it keeps nothing.
type resultFile struct{ path string }

// open checks that the file can be written, and returns what it holds, or nil.
func (f *resultFile) open(c *invocation) (*search.Tally, error) {
	if f.path == "" {
		return nil, nil
	}
	if isDevice(f.path) {
		return nil, withHint(fmt.Errorf("%s is not a plain file, which a search could go on from", f.path), "--json prints the result")
	}
	if err := checkWritable(f.path); err != nil {
		return nil, err
	}
	if err := c.locks.take(f.path); err != nil {
		return nil, err
	}
	if info, err := os.Stat(f.path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 { // as mktemp leaves it
		return nil, nil
	}
	tally, err := readResult(c, f.path)
	if err != nil && c.ctx.Err() == nil && !errors.As(err, new(*hashlife.MemoryError)) {
		return nil, withHint(err, "it has been left alone; give -o a new name")
	}
	return tally, err
}

func (f *resultFile) save(ctx context.Context, c *invocation, tally *search.Tally) error {
	if f.path == "" {
		return nil
	}
	done := make(chan struct{})
	defer func() { <-done }() // after a failure, replaceFile does not wait, and the tally is about to change
	return c.replaceFile(ctx, f.path, func(w io.Writer) error {
		defer close(done)
		return tally.Write(w, objectNamer(tally))
	})
}

// readResult reads a file into what some other tallies leave of the budget.
func readResult(c *invocation, path string, beside ...*search.Tally) (*search.Tally, error) {
	u, err := c.universe()
	if err != nil {
		return nil, err
	}
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	tally, err := search.ReadTally(c.ctx, bufio.NewReader(file), u.Stats().Budget, beside...)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tally, err
}

func (o *searchOptions) mergeFiles(c *invocation) error {
	for _, flag := range []string{"soups", "seed", "first", "symmetry", "shard", "each", "rule"} {
		if c.isSet(flag) {
			return usagef("--merge takes everything from its FILEs, and does not go with --%s", flag)
		}
	}
	if len(c.args) == 0 {
		return seeHelp(usagef("--merge needs the FILEs to add up"), c.command)
	}
	var earlier *search.Result // without its objects, which would take the room of the others
	if tally, err := o.file.open(c); err != nil {
		return err
	} else if tally != nil {
		earlier = new(*tally.Summary())
	}
	tally, err := readResult(c, c.args[0])
	if err != nil {
		return err
	}
	for _, path := range c.args[1:] {
		part, err := readResult(c, path, tally)
		if err != nil {
			return err
		} else if err := tally.Merge(part); err != nil {
			return fmt.Errorf("%s does not go with the files before it: %w", path, err)
		}
	}
	sum := tally.Summary()
	if earlier != nil && !includes(sum, earlier) {
		return withHint(fmt.Errorf("%s holds soups that would be lost", o.file.path), "merge it too, or give -o a new name")
	}
	if n := len(sum.Ranges); n > 1 {
		gap, all := search.Range{First: sum.Ranges[0].End, End: sum.Ranges[1].First}, int64(sum.Ranges[n-1].End-sum.Ranges[0].First)
		c.warn("%s missing, in %s; the first is from %d to %d", plural(all-sum.Soups(), "soup"), plural(n-1, "gap"), gap.First, gap.End-1)
	}
	if err := o.file.save(c.ctx, c, tally); err != nil {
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
	return a.Rule == b.Rule && a.Symmetry == b.Symmetry && a.Root == b.Root
}
