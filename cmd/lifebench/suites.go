package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
)

var suites = map[string]func(*bench){
	"workloads":   listedSuite("workloads"),
	"computers":   listedSuite("computers"),
	"wide":        listedSuite("wide"),
	"streams":     listedSuite("streams"),
	"chaos":       listedSuite("chaos"),
	"generations": listedSuite("generations"),
	"history":     listedSuite("history"),
	"tables":      listedSuite("tables"),
	"range":       listedSuite("range"),
	"budget":      budgetSuite,
	"collection":  collectionSuite,
	"files":       fileSuite,
	"rules":       ruleSuite,
	"scaling":     scalingSuite,
	"search":      searchSuite,
	"ships":       shipSuite,
}

// workloadTable has a heading, then a workload a line.
//
//go:embed workloads.tsv
var workloadTable string

type workload struct {
	name       string
	pattern    string // a file in Golly's collection, large:FILE or soup:SIDE
	rule       string // of a soup, or in place of a file's own
	generation string
	algorithms []algorithm // bgolly's best, or both if that is not known
	population string      // Golly's, if it is known
}

func workloads(suite string) (all []workload) {
	for line := range strings.Lines(workloadTable) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if fields[0] != suite {
			continue
		}
		// Patterns that leave it open are chaotic, so QuickLife goes first.
		algorithms := []algorithm{quickLife, hashLife}
		if fields[5] != "" {
			algorithms = []algorithm{algorithm(fields[5])}
		}
		all = append(all, workload{fields[1], fields[2], fields[3], fields[4], algorithms, fields[6]})
	}
	return all
}

const largePrefix = "large:"

func (b *bench) file(w workload) string {
	var side int
	if _, err := fmt.Sscanf(w.pattern, "soup:%d", &side); err == nil {
		return b.soup(side, w.rule)
	}
	if name, ok := strings.CutPrefix(w.pattern, largePrefix); ok {
		return filepath.Join(b.large, name)
	}
	file := filepath.Join(b.patterns, w.pattern)
	if w.rule == "" {
		return file
	}
	converted := filepath.Join(b.scratch, w.name+".rle")
	b.runOnce(command{program: b.life, args: []string{"convert", file, converted, "--rule", w.rule}})
	return converted
}

func listedSuite(suite string) func(*bench) {
	return func(b *bench) {
		for _, w := range workloads(suite) {
			if name, ok := strings.CutPrefix(w.pattern, largePrefix); ok && b.large == "" && b.only.MatchString(w.name) {
				b.table.skip(w.name, "give --large a folder that has "+name)
				continue
			}
			b.row(w.name, func() comparison {
				c := b.againstGolly(b.file(w), w.generation, w.algorithms...)
				c.population = w.population
				if w.algorithms[0] == ruleLoader {
					c.ours = c.ours.with("--rule-dir", b.rules())
				}
				return c
			})
		}
	}
}

// budgetSuite gives each workload half the memory that it takes without a cap.
func budgetSuite(b *bench) {
	for _, w := range workloads("workloads") {
		free := func() command { return b.jump(b.file(w), w.generation) }
		mebibytes := sync.OnceValue(func() int64 { return b.runOnce(free()).peak >> 21 })
		capped := func() command { return free().with("--memory", fmt.Sprintf("%dMiB", mebibytes())) }
		b.row(w.name+", half the memory", func() comparison {
			return comparison{ours: capped(), references: []command{free().called("life, no cap")}, population: w.population}
		})
		b.row(w.name+", both capped", func() comparison {
			c := comparison{ours: capped()}
			for _, a := range w.algorithms {
				golly := b.gollyJump(a, b.file(w), w.generation, mebibytes())
				c.references = append(c.references, golly.called(fmt.Sprintf("%s -M %d", a, mebibytes())))
			}
			return c
		})
	}
}

// largeSoup is the side of a soup whose RLE has about 100 MB.
const largeSoup = 11_500

func (b *bench) info(file string) command {
	return command{program: b.life, args: []string{"info", file, "--json"}}
}

func fileSuite(b *bench) {
	read := func(file string) comparison {
		return comparison{ours: b.info(file), references: gollyLoad(file)}
	}
	b.row("read 100 MB of RLE", func() comparison { return read(b.soup(largeSoup, "B3/S23")) })
	b.row("read and write it", func() comparison {
		file, out := b.soup(largeSoup, "B3/S23"), filepath.Join(b.scratch, "out.rle")
		return comparison{ours: b.jump(file, "0").with("-o", out), references: gollyLoad(file, "-o", out)}
	})
	b.row("read 10^7 shuffled Life 1.06 lines", func() comparison { return read(b.scatteredCells(10_000_000, 6325)) })
}

// scalingSuite sets a job against one ten times as large, so linear cost shows as 10x the speed.
func scalingSuite(b *bench) {
	tenfold := func(small, large command) comparison {
		return comparison{ours: small, references: []command{large.called("life, ten times as much")}}
	}
	b.row("run a 1024x1024 soup", func() comparison {
		return tenfold(b.jump(b.soup(1024, "B3/S23"), "2^11"), b.jump(b.soup(3238, "B3/S23"), "2^11"))
	})
	b.row("read 10 MB of RLE", func() comparison {
		return tenfold(b.info(b.soup(3637, "B3/S23")), b.info(b.soup(largeSoup, "B3/S23")))
	})
	b.row("read 10^6 shuffled Life 1.06 lines", func() comparison {
		return tenfold(b.info(b.scatteredCells(1_000_000, 2000)), b.info(b.scatteredCells(10_000_000, 6325)))
	})
}

func ruleSuite(b *bench) {
	const side, torus = 512, "B3/S23:T1000,1000"
	for _, rule := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12"} {
		b.row(rule, func() comparison { return b.againstGolly(b.soup(side, rule), "2^11", quickLife, hashLife) })
	}
	b.row(torus, func() comparison { return b.againstGolly(b.soup(1000, torus), "2^10", quickLife, hashLife) })
	b.row("Immigration", func() comparison {
		ours := b.jump(b.soup(side, "Immigration"), "2^13")
		return comparison{ours: ours, references: []command{ours.with("--rule", "B3/S23").called("life, B3/S23")}}
	})
}
