package command

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/life/life/hashlife/search"
)

const maxResultBytes = 256 << 20

// A resultFile is where -o keeps a search. With an empty path it keeps nothing.
type resultFile struct{ path string }

// open checks that the file can be written, and returns what it holds, or nil.
func (f *resultFile) open() (*search.Result, error) {
	if f.path == "" {
		return nil, nil
	}
	if isDevice(f.path) {
		return nil, withHint(fmt.Errorf("%s is not a plain file, which a search could go on from", f.path), "--json prints the result")
	}
	if err := checkWritable(f.path); err != nil {
		return nil, err
	}
	if info, err := os.Stat(f.path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 { // as mktemp leaves it
		return nil, nil
	}
	result, err := readResult(f.path)
	if err != nil {
		return nil, withHint(err, "it has been left alone; give -o a new name")
	}
	return result, nil
}

func (f *resultFile) save(ctx context.Context, c *invocation, result *search.Result) error {
	if f.path == "" {
		return nil
	}
	nameObjects(result)
	var text bytes.Buffer
	if err := writeJSON(&text, result); err != nil {
		return err
	} else if text.Len() > maxResultBytes {
		return fmt.Errorf("%s: the result is over the limit of 256 MiB, and could not be read again", f.path)
	}
	return c.replaceFile(ctx, f.path, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}

func readResult(path string) (*search.Result, error) {
	file, err := os.Stdin, error(nil)
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	result, decoder := new(search.Result), json.NewDecoder(io.LimitReader(file, maxResultBytes))
	err = decoder.Decode(result)
	switch _, after := decoder.Token(); {
	case errors.As(err, new(*fs.PathError)):
		return nil, err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("not a whole search result: it is cut short, or over the limit of 256 MiB")
	case errors.As(err, new(*json.SyntaxError)):
		err = fmt.Errorf("not a search result, or a damaged one: %w", err)
	case err == nil && after != io.EOF:
		err = errors.New("something follows the search result")
	case err == nil:
		return result, nil
	}
	return nil, fmt.Errorf("%s: %w", path, err)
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
	var sum *search.Result
	for _, path := range c.args {
		part, err := readResult(path)
		if err != nil {
			return err
		} else if sum == nil {
			sum = part
		} else if err := sum.Merge(part); err != nil {
			return fmt.Errorf("%s does not go with the files before it: %w", path, err)
		}
	}
	earlier, err := o.file.open()
	if err != nil {
		return err
	} else if earlier != nil && !includes(sum, earlier) {
		return withHint(fmt.Errorf("%s holds soups that would be lost", o.file.path), "merge it too, or give -o a new name")
	}
	if n := len(sum.Ranges); n > 1 {
		gap, all := search.Range{First: sum.Ranges[0].End, End: sum.Ranges[1].First}, int64(sum.Ranges[n-1].End-sum.Ranges[0].First)
		c.warn("%s missing, in %s; the first is from %d to %d", plural(all-sum.Soups(), "soup"), plural(n-1, "gap"), gap.First, gap.End-1)
	}
	if err := o.file.save(c.ctx, c, sum); err != nil {
		return err
	}
	return printSearch(c, sum)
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
