package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// bench is one run of lifebench.
type bench struct {
	life     string // the binary
	patterns string // Golly's folder
	scratch  string // a folder for made-up inputs
	only     *regexp.Regexp
	runs     int
	table    *table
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

// row names a contest whose inputs are made only if it is run.
type row struct {
	name    string
	prepare func() (contest, error)
}

// rows runs the contests that --only lets through.
func (b *bench) rows(rows ...row) error {
	for _, r := range rows {
		if !b.only.MatchString(r.name) {
			continue
		}
		c, err := r.prepare()
		if err == nil {
			err = b.compete(r.name, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
func (b *bench) soup(side int, rule string) (string, error) {
	file := filepath.Join(b.scratch, fmt.Sprintf("soup-%d-%x.rle", side, rule))
	if _, err := os.Stat(file); err == nil {
		return file, nil
	}
	size := fmt.Sprintf("%dx%d", side, side)
	_, err := command{program: b.life, args: []string{"soup", "--size", size, "--seed", "lifebench", "--rule", rule, "-o", file}}.measure(context.Background())
	return file, err
}

// scatteredCells writes a Life 1.06 file of so many lines, in random order within a square.
func (b *bench) scatteredCells(lines, side int) (string, error) {
	file, err := os.Create(filepath.Join(b.scratch, fmt.Sprintf("cells-%d.lif", lines)))
	if err != nil {
		return "", err
	}
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	fmt.Fprintln(out, "#Life 1.06")
	for range lines {
		fmt.Fprintln(out, random.IntN(side), random.IntN(side))
	}
	return file.Name(), cmp.Or(out.Flush(), file.Close())
}
