package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

var suites = map[string]func(*bench){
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

func (b *bench) file(w workload) string {
	var side int
	if _, err := fmt.Sscanf(w.pattern, "soup:%d", &side); err == nil {
		return b.soup(side, "B3/S23")
	}
	return filepath.Join(b.patterns, w.pattern)
}

func workloadSuite(b *bench) {
	for _, w := range workloads() {
		b.row(w.name, func() contest {
			c := b.againstHashLife(b.file(w), w.generation)
			c.population = w.population
			return c
		})
	}
}

// budgetSuite gives each workload half the memory that it takes without a cap.
func budgetSuite(b *bench) {
	for _, w := range workloads() {
		free := func() command { return b.jump(b.file(w), w.generation) }
		mebibytes := sync.OnceValue(func() int64 { return b.runOnce(free()).peak >> 21 })
		capped := func() command { return free().with("--memory", fmt.Sprintf("%dMiB", mebibytes())) }
		b.row(w.name+", half the memory", func() contest {
			return contest{ours: capped(), against: "life, no cap", references: []command{free()}, population: w.population}
		})
		b.row(w.name+", both capped", func() contest {
			golly := gollyJump("HashLife", b.file(w), w.generation, mebibytes())
			return contest{ours: capped(), against: fmt.Sprintf("bgolly -M %d", mebibytes()), references: []command{golly}}
		})
	}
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

func fileSuite(b *bench) {
	const against = "bgolly's best"
	read := func(file string) contest {
		return contest{ours: b.info(file), against: against, references: gollyLoad(file)}
	}
	b.row("read 100 MB of RLE", func() contest { return read(b.soup(largeSoup, "B3/S23")) })
	b.row("read and write it", func() contest {
		file, out := b.soup(largeSoup, "B3/S23"), filepath.Join(b.scratch, "out.rle")
		return contest{ours: b.jump(file, "0").with("-o", out), against: against, references: gollyLoad(file, "-o", out)}
	})
	b.row("read 10^7 shuffled Life 1.06 lines", func() contest { return read(b.scatteredCells(10_000_000, 6325)) })
}

// scalingSuite sets a job against one ten times as large, so linear cost shows as 10x the speed.
func scalingSuite(b *bench) {
	tenfold := func(small, large command) contest {
		return contest{ours: small, against: "life, ten times as much", references: []command{large}}
	}
	b.row("run a 1024x1024 soup", func() contest {
		return tenfold(b.jump(b.soup(1024, "B3/S23"), "2^11"), b.jump(b.soup(3238, "B3/S23"), "2^11"))
	})
	b.row("read 10 MB of RLE", func() contest {
		return tenfold(b.info(b.soup(3637, "B3/S23")), b.info(b.soup(largeSoup, "B3/S23")))
	})
	b.row("read 10^6 shuffled Life 1.06 lines", func() contest {
		return tenfold(b.info(b.scatteredCells(1_000_000, 2000)), b.info(b.scatteredCells(10_000_000, 6325)))
	})
}

func ruleSuite(b *bench) {
	const side, torus = 512, "B3/S23:T1000,1000"
	for _, rule := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12"} {
		b.row(rule, func() contest { return b.againstHashLife(b.soup(side, rule), "2^11") })
	}
	b.row(torus, func() contest {
		file := b.soup(1000, torus)
		c := b.againstHashLife(file, "2^10")
		c.against, c.references = "bgolly's best", append(c.references, gollyJump("QuickLife", file, "2^10", gollyMemory))
		return c
	})
	b.row("Immigration", func() contest {
		ours := b.jump(b.soup(side, "Immigration"), "2^13")
		return contest{ours: ours, against: "life, B3/S23", references: []command{ours.with("--rule", "B3/S23")}}
	})
}

const (
	// A pattern counts once bgolly needs longer than worthTiming for it.
	worthTiming = time.Second
	tooSlow     = 10 * time.Second

	// Asked for 2^61 in one step, bgolly runs past it.
	firstExponent, lastExponent = 10, 53
)

// collectionSuite times each Life pattern in Golly's collection at the first
// power of two that takes bgolly over a second. Finding those takes many minutes.
func collectionSuite(b *bench) {
	b.err = fs.WalkDir(os.DirFS(b.patterns), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !b.only.MatchString(name) {
			return err
		}
		file := filepath.Join(b.patterns, name)
		if !b.isLife(file) {
			return nil
		}
		generation, ok := slowGeneration(file)
		if !ok {
			return nil
		}
		return b.compete(name+" at "+generation, b.againstHashLife(file, generation))
	})
}

// isLife reports whether a file holds generation 0 of a B3/S23 pattern that needs no conversion.
func (b *bench) isLife(file string) bool {
	output, err := exec.Command(b.life, "info", file, "--json").CombinedOutput()
	var summary struct{ Rule, Generation string }
	return err == nil && json.Unmarshal(output, &summary) == nil && summary.Rule == "B3/S23" && summary.Generation == "0"
}

func slowGeneration(file string) (string, bool) {
	for exponent := firstExponent; exponent <= lastExponent; exponent++ {
		generation := fmt.Sprintf("2^%d", exponent)
		ctx, cancel := context.WithTimeout(context.Background(), tooSlow)
		m, err := gollyJump("HashLife", file, generation, gollyMemory).measure(ctx)
		cancel()
		if err != nil || m.time > worthTiming {
			return generation, err == nil
		}
		if m.time < worthTiming/20 && exponent >= 30 {
			exponent += 7 // probably periodic by now
		}
	}
	return "", false
}
