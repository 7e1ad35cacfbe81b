package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/formats"
)

// bench is one run of lifebench.
type bench struct {
	life     string // the binary
	patterns string // Golly's folder
	scratch  string // a folder for made-up inputs
	only     *regexp.Regexp
	runs     int
	table    *table
	err      error // the first failure, after which no row is run
}

// contest is one row of the table.
type contest struct {
	ours command
	// references are timed too, and the fastest counts. Those that are life's own
	// run a different job, so only bgolly's population is compared.
	references []command
	against    string // what to call the reference
	population string // if known beforehand
}

// row runs a contest, if --only lets it through. Only then are its inputs made.
func (b *bench) row(name string, prepare func() contest) {
	if b.err != nil || !b.only.MatchString(name) {
		return
	}
	if c := prepare(); b.err == nil {
		b.err = b.compete(name, c)
	}
}

// runOnce runs a command that prepares a contest.
func (b *bench) runOnce(c command) measurement {
	m, err := c.measure(context.Background())
	b.err = cmp.Or(b.err, err)
	return m
}

// compete times a contest, checks its populations and adds it to the table.
func (b *bench) compete(name string, c contest) error {
	commands := slices.Clone(c.references)
	for _, v := range b.table.variants {
		commands = append(commands, v.apply(c.ours))
	}
	all, err := bestOf(b.runs, commands)
	if err != nil {
		return err
	}
	for i, m := range all {
		if i < len(c.references) && commands[i].program == b.life {
			continue
		}
		if c.population = cmp.Or(c.population, m.population); m.population != c.population {
			return fmt.Errorf("%s: population %q, not %s, from %v", name, m.population, c.population, commands[i])
		}
	}
	fastest := slices.MinFunc(all[:len(c.references)], func(x, y measurement) int { return cmp.Compare(x.time, y.time) })
	b.table.add(name, c.against, fastest, all[len(c.references):])
	return nil
}

// jump runs a file to an absolute generation, as bgolly does.
func (b *bench) jump(file, generation string) command {
	return command{program: b.life, args: []string{"jump", file, generation, "--until", "--json", "--quiet"}, evolves: true}
}

// gollyMemory is bgolly's budget in MiB: enough that it never collects.
const gollyMemory = 8000

// gollyJump gives bgolly its best settings: one step, if the count is a power of two.
func gollyJump(algorithm, file, generation string, memory int64) command {
	args := []string{"-a", algorithm, "-M", strconv.FormatInt(memory, 10), "-m", generation}
	if strings.HasPrefix(generation, "2^") {
		args = append(args, "-i", generation)
	}
	return command{program: "bgolly", args: append(args, file)}
}

// againstHashLife is the usual contest.
func (b *bench) againstHashLife(file, generation string) contest {
	return contest{ours: b.jump(file, generation), against: "bgolly", references: []command{gollyJump("HashLife", file, generation, gollyMemory)}}
}

// soup writes a square that is half alive as an RLE file.
func (b *bench) soup(side int, rule string) string {
	file := filepath.Join(b.scratch, fmt.Sprintf("soup-%d-%x.rle", side, rule))
	if _, err := os.Stat(file); err != nil {
		size := fmt.Sprintf("%dx%d", side, side)
		b.runOnce(command{program: b.life, args: []string{"soup", "--size", size, "--seed", "lifebench", "--rule", rule, "-o", file}})
	}
	return file
}

// scatteredCells writes a Life 1.06 file of so many lines, in random order within a square.
func (b *bench) scatteredCells(lines, side int) string {
	path := filepath.Join(b.scratch, fmt.Sprintf("cells-%d.lif", lines))
	b.err = cmp.Or(b.err, formats.ReplaceFile(path, func(file io.Writer) error {
		out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
		fmt.Fprintln(out, "#Life 1.06")
		for range lines {
			fmt.Fprintln(out, random.IntN(side), random.IntN(side))
		}
		return out.Flush()
	}))
	return path
}
