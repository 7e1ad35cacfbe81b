package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/life/life/cmd/internal/golly"
)

const (
	// A pattern counts once bgolly needs about this long for it.
	worthTiming = time.Second
	// QuickLife's time grows at least as the count does. It is not timed if in
	// trialTime it gets less far than 2^-mostBehind of what HashLife does in worthTiming.
	trialTime, mostBehind = worthTiming / 16, 6
	// A larger pattern is a macrocell file, with no use as RLE for QuickLife.
	quickLifeCells = 1_000_000

	// Asked for 2^61 in one step, bgolly runs past it.
	firstExponent, lastExponent = 10, 53
)

// collectionSuite times each Life pattern in Golly's collection at the first
// power of two that bgolly, doubling its step, does not reach in a second.
func collectionSuite(b *bench) {
	b.err = fs.WalkDir(os.DirFS(b.patterns), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !b.only.MatchString(name) {
			return err
		}
		file := filepath.Join(b.patterns, name)
		cells, ok := b.lifeCells(file)
		if !ok {
			return nil
		}
		exponent, algorithms := b.outOfReach(golly.HashLife, file, worthTiming), []golly.Algorithm{golly.HashLife}
		if exponent > lastExponent {
			return nil
		}
		if cells <= quickLifeCells && b.outOfReach(golly.QuickLife, file, trialTime) >= exponent-mostBehind {
			algorithms = []golly.Algorithm{golly.HashLife, golly.QuickLife}
			if quick := b.outOfReach(golly.QuickLife, file, worthTiming); quick > exponent {
				exponent, algorithms = quick, []golly.Algorithm{golly.QuickLife, golly.HashLife}
			}
		}
		generation := fmt.Sprintf("2^%d", max(exponent, firstExponent))
		b.add(name+" at "+generation, b.againstGolly(file, generation, algorithms...))
		return b.err
	})
}

// lifeCells returns a file's population, if it holds generation 0 of a B3/S23
// pattern that needs no conversion.
func (b *bench) lifeCells(file string) (float64, bool) {
	var summary struct {
		Rule, Generation string
		Population       float64 `json:",string"`
	}
	output, err := exec.Command(b.life, "info", file, "--json").CombinedOutput()
	ok := err == nil && json.Unmarshal(output, &summary) == nil && summary.Rule == "B3/S23" && summary.Generation == "0"
	return summary.Population, ok
}

var gollyGeneration = regexp.MustCompile(`(?m)^([\d,]+)$`)

// outOfReach returns the exponent of the first power of two that an algorithm
// does not get to in the time allowed. One that refuses the file gets nowhere.
func (b *bench) outOfReach(a golly.Algorithm, file string, allowed time.Duration) int {
	doubling := gollyRun(a, gollyMemory, fmt.Sprintf("2^%d", lastExponent)).with("-2", "-q", b.readableBy(a, file))
	m, _ := b.measure(doubling, allowed)
	reached, _ := strconv.ParseUint(lastNumber(gollyGeneration, m.output), 10, 64)
	return bits.Len64(reached)
}
