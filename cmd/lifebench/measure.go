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
	"strconv"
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

// variant is a way to run life; the zero value is its default.
type variant struct {
	kernel, stepper string
	threads         int
}

func variants(kernels, steppers []string, threads []int) (all []variant) {
	for _, kernel := range orDefault(kernels) {
		for _, stepper := range orDefault(steppers) {
			for _, n := range orDefault(threads) {
				all = append(all, variant{kernel, stepper, n})
			}
		}
	}
	return all
}

func orDefault[T any](choices []T) []T {
	if len(choices) == 0 {
		return make([]T, 1)
	}
	return choices
}

func (v variant) String() string {
	name := strings.Join(strings.Fields("life "+v.kernel+" "+v.stepper), " ")
	switch {
	case v.threads == 1:
		name += ", 1 thread"
	case v.threads > 1:
		name += fmt.Sprintf(", %d threads", v.threads)
	}
	return name
}

func (v variant) apply(c command) command {
	if v.kernel != "" {
		c.env = append(c.env, "LIFE_KERNEL="+v.kernel)
	}
	if v.stepper != "" {
		c.env = append(c.env, "LIFE_STEPPER="+v.stepper)
	}
	if v.threads != 0 && c.evolves {
		c = c.with("--threads", strconv.Itoa(v.threads))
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

// measure runs c, and cuts it off at limit unless that is 0.
func (c command) measure(limit time.Duration) (measurement, error) {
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
