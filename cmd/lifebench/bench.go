package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/life/life/formats"
)

// bench is one run of lifebench.
type bench struct {
	life       string                  // the binary
	other      string                  // another life binary to compare it with, if any
	patterns   string                  // Golly's folder
	large      string                  // the folder of the patterns that Golly lacks, if any
	scratch    string                  // a folder for made-up inputs
	inputs     map[string]func() error // makes each of those, once, by its path
	only       *regexp.Regexp
	runs       int
	noGolly    bool
	gollyLimit time.Duration // on one run; 0 for none
	table      *table
	err        error // the first failure, after which no row is run
}

// comparison is one row of the table.
type comparison struct {
	ours command
	// references are timed too, and the fastest counts. Those that are life's own
	// run a different job, so only bgolly's population is compared.
	references []command
	population string // if known beforehand
	answer     string // that ours must print, if any
}

func against(ours command, references ...command) comparison {
	return comparison{ours: ours, references: references}
}

// row runs a comparison, if --only lets it through.
func (b *bench) row(name string, c comparison) {
	if b.only.MatchString(name) {
		b.add(name, c)
	}
}

// largeRow is row for a file of the --large folder.
func (b *bench) largeRow(name, file string, c comparison) {
	if b.large != "" {
		b.row(name, c)
	} else if b.only.MatchString(name) {
		b.table.skip(name, "give --large a folder that has "+file)
	}
}

// add times a comparison and adds it to the table.
func (b *bench) add(name string, c comparison) {
	if b.err != nil {
		return
	}
	if r, err := b.compare(c); err != nil {
		b.err = fmt.Errorf("%s: %w", name, err)
	} else {
		b.table.add(name, r)
	}
}

// compare runs the commands of a comparison in turn, checks their populations, and
// keeps the best run of each.
func (b *bench) compare(c comparison) (result, error) {
	r := result{ours: make([]measurement, len(b.table.variants))}
	try := func(job command, limit time.Duration, best *measurement) error {
		m, err := b.measure(job, limit)
		if err != nil {
			return err
		}
		if m.beats(*best) {
			*best = m
		}
		if m.cutOff || best == &r.reference && job.program != gollyProgram {
			return nil
		}
		if !strings.Contains(string(m.output), c.answer) {
			return fmt.Errorf("no %s from %v", c.answer, job)
		}
		population := printedPopulation(m.output)
		c.population = cmp.Or(c.population, population)
		if population != c.population {
			return fmt.Errorf("population %q, not %s, from %v", population, c.population, job)
		}
		return nil
	}
	if b.noGolly {
		c.references = slices.DeleteFunc(c.references, func(job command) bool { return job.program == gollyProgram })
	}
	for range b.runs {
		for _, job := range c.references {
			limit := r.reference.time // after which it cannot be the fastest
			if limit == 0 && job.program == gollyProgram {
				limit = b.gollyLimit
			}
			if err := try(job, limit, &r.reference); err != nil {
				return r, err
			}
		}
		// Only the fastest runs again, and only if it finished.
		c.references = slices.DeleteFunc(c.references, func(job command) bool { return r.reference.cutOff || job.name != r.reference.name })
		if b.other != "" {
			job := c.ours
			job.program = b.other
			if err := try(job, 0, &r.other); err != nil {
				return r, err
			}
		}
		for i, v := range b.table.variants {
			if err := try(v.apply(c.ours), 0, &r.ours[i]); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}

func (b *bench) command(args ...string) command { return command{program: b.life, args: args} }

// jump runs a file as far as bgolly does: by a power of two, which is one step to it, or else to that generation.
func (b *bench) jump(file, generation string) command {
	until := fmt.Sprint("--until=", !strings.HasPrefix(generation, "2^"))
	return command{program: b.life, args: []string{"jump", file, generation, until, "--json", "--quiet"}, evolves: true}
}

// input returns the path of a scratch file, which is written only when a command that names it is run.
func (b *bench) input(name string, write func(path string) error) string {
	path := filepath.Join(b.scratch, name)
	if b.inputs[path] == nil {
		b.inputs[path] = sync.OnceValue(func() error { return write(path) })
	}
	return path
}

// written is input for what a command of life writes.
func (b *bench) written(name string, args ...string) string {
	return b.input(name, func(path string) error {
		_, err := b.measure(b.command(args...).with("--output="+path), 0)
		return err
	})
}

// soup is an RLE file of a square that is half alive.
func (b *bench) soup(side int, rule string) string {
	return b.written(fmt.Sprintf("soup-%d-%x.rle", side, rule), "soup", "--size", fmt.Sprintf("%dx%d", side, side), "--seed", "lifebench", "--rule", rule)
}

// scatteredCells is a Life 1.06 file of so many lines, in random order within a square.
func (b *bench) scatteredCells(lines, side int) string {
	return b.input(fmt.Sprintf("cells-%d.lif", lines), func(path string) error {
		return formats.ReplaceFile(context.Background(), path, func(file io.Writer) error {
			out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
			fmt.Fprintln(out, "#Life 1.06")
			for range lines {
				fmt.Fprintln(out, random.IntN(side), random.IntN(side))
			}
			return out.Flush()
		})
	})
}
