package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// command is one run of life or bgolly.
type command struct {
	name    string // in the table, for a reference
	program string
	args    []string
	env     []string
	times   float64       // if not 0, its time counts so many times
	extra   time.Duration // and so much more
	evolves bool          // a life command that takes --threads
}

// measurement is what a whole process took.
type measurement struct {
	name   string // the command's
	time   time.Duration
	peak   int64 // bytes resident
	cutOff bool  // it was stopped at its limit
	output []byte
}

func (m measurement) taken() bool { return m.time > 0 }

// beats reports whether m should replace the best so far.
func (m measurement) beats(best measurement) bool {
	return !best.taken() || !m.cutOff && (best.cutOff || m.time < best.time)
}

// variant is a way to run life. What is empty is left to life.
type variant struct{ kernel, stepper, threads string }

// variants returns every combination from three lists, which have commas between their items.
func variants(kernels, steppers, threads string) (all []variant) {
	for kernel := range strings.SplitSeq(kernels, ",") {
		for stepper := range strings.SplitSeq(steppers, ",") {
			for n := range strings.SplitSeq(threads, ",") {
				all = append(all, variant{kernel, stepper, n})
			}
		}
	}
	return all
}

func (v variant) String() string {
	name := strings.Join(strings.Fields("life "+v.kernel+" "+v.stepper), " ")
	switch v.threads {
	case "":
		return name
	case "1":
		return name + ", 1 thread"
	}
	return name + ", " + v.threads + " threads"
}

func (v variant) apply(c command) command {
	c.env = []string{"LIFE_KERNEL=" + cmp.Or(v.kernel, os.Getenv("LIFE_KERNEL")), "LIFE_STEPPER=" + cmp.Or(v.stepper, os.Getenv("LIFE_STEPPER"))}
	if v.threads != "" && c.evolves {
		return c.with("--threads", v.threads)
	}
	return c
}

func (c command) with(args ...string) command {
	c.args = slices.Concat(c.args, args)
	return c
}

func (c command) called(name string) command {
	c.name = name
	return c
}

func (c command) String() string { return strings.Join(append([]string{c.program}, c.args...), " ") }

// measure runs c once its inputs are there, and cuts it off at limit unless that is 0.
func (b *bench) measure(c command, limit time.Duration) (measurement, error) {
	for _, arg := range c.args {
		if write := b.inputs[arg]; write != nil {
			if err := write(); err != nil {
				return measurement{}, err
			}
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(limit, math.MaxInt64))
	defer cancel()
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(ctx, c.program, c.args...)
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), c.env...), &stdout, &stderr
	start := time.Now()
	err := process.Run()
	if err != nil && (ctx.Err() == nil || process.ProcessState == nil) {
		return measurement{}, fmt.Errorf("%v: %w\n%s%s", c, err, &stdout, &stderr)
	}
	m := measurement{c.name, time.Since(start), peakMemory(process.ProcessState), err != nil, stdout.Bytes()}
	if m.cutOff {
		m.time = limit
	} else if c.times != 0 {
		m.time = time.Duration(float64(m.time)*c.times) + c.extra
	}
	return m, nil
}

var gollyProgress = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)$`)

// printedPopulation reads life's JSON summary, or the last of bgolly's "generation: population" lines.
func printedPopulation(output []byte) string {
	var summary struct {
		Population string
		States     map[string]string
	}
	if json.Unmarshal(output, &summary) == nil {
		if summary.States == nil {
			return summary.Population
		}
		total := new(big.Int) // bgolly counts marks too
		for _, count := range summary.States {
			if n, ok := new(big.Int).SetString(count, 10); ok {
				total.Add(total, n)
			}
		}
		return total.String()
	}
	return lastNumber(gollyProgress, output)
}

// lastNumber returns the digits that the last match of line captures.
func lastNumber(line *regexp.Regexp, output []byte) string {
	lines := line.FindAllSubmatch(output, -1)
	if len(lines) == 0 {
		return ""
	}
	return strings.ReplaceAll(string(lines[len(lines)-1][1]), ",", "")
}
