package main

import (
	"path/filepath"
	"strconv"
)

// apgsearchSoups is how many C1 soups apgluxe 5.43 counted, on one core with AVX2, in the time of the yardstick.
const apgsearchSoups = 3450

func (b *bench) search(soups int, flags ...string) command {
	return command{program: b.life, args: []string{"search", "--soups", strconv.Itoa(soups), "--seed", "life", "--quiet", "--json"}}.with(flags...)
}

// searchSuite has bgolly stand in for apgsearch, which has to be compiled for each rule.
// A rare soup costs as much as a thousand others, so the runs are of ten yardsticks.
func searchSuite(b *bench) {
	const rounds, soups = 10, 10 * apgsearchSoups
	single := b.search(soups, "--threads", "1")
	b.row("C1 soups, one thread", func() comparison {
		file := filepath.Join(b.scratch, "yardstick.rle")
		b.runOnce(command{program: b.life, args: []string{"soup", "--size", "1024x1024", "--seed", "a", "-o", file}})
		yardstick := command{name: "apgsearch, by the yardstick", program: gollyProgram, times: rounds, args: []string{"-q", "-q", "-a", "QuickLife", "-m", "30000", file}}
		return comparison{ours: single, references: []command{yardstick}}
	})
	against := func(name string, ours, reference command) {
		b.row(name, func() comparison { return comparison{ours: ours, references: []command{reference}} })
	}
	against("two threads", b.search(soups, "--threads", "2"), single.called("life, one thread"))
	against("C1 soups", b.search(soups), b.search(10*soups).called("life, ten times as many"))
	against("D8_1 soups", single.with("--symmetry", "D8_1"), single.called("life, C1"))
	against("HighLife soups", b.search(apgsearchSoups, "--threads", "1", "--rule", "B36/S23"), b.search(apgsearchSoups, "--threads", "1").called("life, B3/S23"))
}
