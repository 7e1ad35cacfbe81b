package main

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

var suites = map[string]func(*bench) error{
	"workloads":  workloadSuite,
	"budget":     budgetSuite,
	"collection": collectionSuite,
	"files":      fileSuite,
	"rules":      ruleSuite,
	"scaling":    scalingSuite,
}

// workloadTable has a heading, then per line a name, a file in Golly's collection
// or soup:SIDE, a generation, and Golly's population if it is known.
//
//go:embed workloads.tsv
var workloadTable string

type workload struct{ name, pattern, generation, population string }

func workloads() (all []workload) {
	for _, line := range strings.Split(strings.TrimRight(workloadTable, "\n"), "\n")[1:] {
		fields := strings.Split(line, "\t")
		all = append(all, workload{fields[0], fields[1], fields[2], fields[3]})
	}
	return all
}

func (b *bench) file(w workload) (string, error) {
	text, isSoup := strings.CutPrefix(w.pattern, "soup:")
	if !isSoup {
		return filepath.Join(b.patterns, w.pattern), nil
	}
	side, err := strconv.Atoi(text)
	if err != nil {
		return "", err
	}
	return b.soup(side, "B3/S23")
}

func workloadSuite(b *bench) error {
	var rows []row
	for _, w := range workloads() {
		rows = append(rows, row{w.name, func() (contest, error) {
			file, err := b.file(w)
			c := b.againstHashLife(file, w.generation)
			c.population = w.population
			return c, err
		}})
	}
	return b.rows(rows...)
}

// budgetSuite gives each workload half the memory that it takes without a cap.
func budgetSuite(b *bench) error {
	var rows []row
	for _, w := range workloads() {
		var free, capped command
		var file string
		var mebibytes int64
		prepare := func() (err error) {
			if file, err = b.file(w); err != nil || mebibytes != 0 {
				return err
			}
			free = b.jump(file, w.generation)
			m, err := free.measure(context.Background())
			mebibytes = m.peak >> 21
			capped = free.with("--memory", fmt.Sprintf("%dMiB", mebibytes))
			return err
		}
		rows = append(rows, row{w.name + ", half the memory", func() (contest, error) {
			err := prepare()
			return contest{ours: capped, against: "life, no cap", references: []command{free}, population: w.population}, err
		}}, row{w.name + ", both capped", func() (contest, error) {
			err := prepare()
			return contest{ours: capped, against: fmt.Sprintf("bgolly -M %d", mebibytes), references: []command{gollyJump("HashLife", file, w.generation, mebibytes)}}, err
		}})
	}
	return b.rows(rows...)
}

// largeSoup is the side of a soup whose RLE has about 100 MB.
const largeSoup = 11_500

func (b *bench) info(file string) command {
	return command{program: b.life, args: []string{"info", file, "--json"}}
}

// gollyLoad only reads a file, with either algorithm.
func gollyLoad(file string, flags ...string) (commands []command) {
	for _, algorithm := range []string{"HashLife", "QuickLife"} {
		commands = append(commands, command{program: "bgolly", args: []string{"-a", algorithm, "-M", strconv.Itoa(gollyMemory), "-m", "0"}}.with(flags...).with(file))
	}
	return commands
}

func fileSuite(b *bench) error {
	const against = "bgolly's best"
	return b.rows(
		row{"read 100 MB of RLE", func() (contest, error) {
			file, err := b.soup(largeSoup, "B3/S23")
			return contest{ours: b.info(file), against: against, references: gollyLoad(file)}, err
		}},
		row{"read and write it", func() (contest, error) {
			file, err := b.soup(largeSoup, "B3/S23")
			out := filepath.Join(b.scratch, "out.rle")
			return contest{ours: b.jump(file, "0").with("-o", out), against: against, references: gollyLoad(file, "-o", out)}, err
		}},
		row{"read 10^7 shuffled Life 1.06 lines", func() (contest, error) {
			file, err := b.scatteredCells(10_000_000, 6325)
			return contest{ours: b.info(file), against: against, references: gollyLoad(file)}, err
		}},
	)
}

// scalingSuite sets a job against one ten times as large, so linear cost shows as 10x the speed.
func scalingSuite(b *bench) error {
	tenfold := func(job func(file string) command, small, large func() (string, error)) func() (contest, error) {
		return func() (contest, error) {
			smallFile, err := small()
			if err != nil {
				return contest{}, err
			}
			largeFile, err := large()
			return contest{ours: job(smallFile), against: "life, ten times as much", references: []command{job(largeFile)}}, err
		}
	}
	soup := func(side int) func() (string, error) {
		return func() (string, error) { return b.soup(side, "B3/S23") }
	}
	cells := func(lines, side int) func() (string, error) {
		return func() (string, error) { return b.scatteredCells(lines, side) }
	}
	return b.rows(
		row{"run a 1024x1024 soup", tenfold(func(file string) command { return b.jump(file, "2^11") }, soup(1024), soup(3238))},
		row{"read 10 MB of RLE", tenfold(b.info, soup(3637), soup(largeSoup))},
		row{"read 10^6 shuffled Life 1.06 lines", tenfold(b.info, cells(1_000_000, 2000), cells(10_000_000, 6325))},
	)
}

func ruleSuite(b *bench) error {
	const side, generation = 512, "2^11"
	onPlane := func(rule string) row {
		return row{rule, func() (contest, error) {
			file, err := b.soup(side, rule)
			return b.againstHashLife(file, generation), err
		}}
	}
	const torus = "B3/S23:T1000,1000"
	return b.rows(
		onPlane("B3/S23"), onPlane("B36/S23"), onPlane("B3/S2-i34q"), onPlane("B2-a/S12"),
		row{torus, func() (contest, error) {
			file, err := b.soup(1000, torus)
			c := b.againstHashLife(file, "2^10")
			c.against, c.references = "bgolly's best", append(c.references, gollyJump("QuickLife", file, "2^10", gollyMemory))
			return c, err
		}},
		row{"Immigration", func() (contest, error) {
			file, err := b.soup(side, "Immigration")
			ours := b.jump(file, "2^13")
			return contest{ours: ours, against: "life, B3/S23", references: []command{ours.with("--rule", "B3/S23")}}, err
		}},
	)
}
