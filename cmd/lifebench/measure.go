package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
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
	program string
	args    []string
	env     []string
	evolves bool // a life command that takes --threads
}

// measurement is what a whole process took.
type measurement struct {
	time       time.Duration
	peak       int64  // bytes resident
	population string // the last one printed, in digits; empty if none
}

// variant is a way to run life; the zero value is its default.
type variant struct {
	kernel  string
	threads int
}

func variants(kernels []string, threads []int) (all []variant) {
	if len(kernels) == 0 {
		kernels = []string{""}
	}
	if len(threads) == 0 {
		threads = []int{0}
	}
	for _, kernel := range kernels {
		for _, n := range threads {
			all = append(all, variant{kernel, n})
		}
	}
	return all
}

func (v variant) String() string {
	name := strings.TrimSpace("life " + v.kernel)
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
		c.env = []string{"LIFE_KERNEL=" + v.kernel}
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

func (c command) String() string { return strings.Join(append([]string{c.program}, c.args...), " ") }

func (c command) measure(ctx context.Context) (measurement, error) {
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(ctx, c.program, c.args...)
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), c.env...), &stdout, &stderr
	start := time.Now()
	if err := process.Run(); err != nil {
		return measurement{}, fmt.Errorf("%v: %w\n%s%s", c, err, &stdout, &stderr)
	}
	return measurement{time.Since(start), peakMemory(process.ProcessState), printedPopulation(stdout.Bytes())}, nil
}

var gollyProgress = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)$`)

// printedPopulation reads life's JSON summary, or the last of bgolly's "generation: population" lines.
func printedPopulation(output []byte) string {
	var summary struct{ Population string }
	if json.Unmarshal(output, &summary) == nil {
		return summary.Population
	}
	lines := gollyProgress.FindAllSubmatch(output, -1)
	if len(lines) == 0 {
		return ""
	}
	return strings.ReplaceAll(string(lines[len(lines)-1][1]), ",", "")
}

// bestOf runs the commands in turn, so many times, and returns the fastest run of each.
func bestOf(runs int, commands []command) ([]measurement, error) {
	best := make([]measurement, len(commands))
	for run := range runs {
		for i, c := range commands {
			m, err := c.measure(context.Background())
			if err != nil {
				return nil, err
			}
			if run == 0 || m.time < best[i].time {
				best[i] = m
			}
		}
	}
	return best, nil
}
