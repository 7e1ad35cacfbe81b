package main

import (
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/life/life/cmd/internal/golly"
)

// suites are those that are more than a list of workloads.
var suites = map[string]func(*bench){
	"budget":     budgetSuite,
	"collection": collectionSuite,
	"files":      fileSuite,
	"rules":      ruleSuite,
	"scaling":    scalingSuite,
	"search":     searchSuite,
	"ships":      shipSuite,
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
	algorithms []golly.Algorithm // bgolly's best, or both if that is not known
	population string            // Golly's, if it is known
}

// workloads returns them by suite.
func workloads() map[string][]workload {
	all := map[string][]workload{}
	for _, line := range strings.Split(strings.TrimSuffix(workloadTable, "\n"), "\n")[1:] {
		fields := strings.Split(line, "\t")
		// Patterns that leave it open are chaotic, so QuickLife goes first.
		algorithms := []golly.Algorithm{golly.QuickLife, golly.HashLife}
		if fields[5] != "" {
			algorithms = []golly.Algorithm{golly.Algorithm(fields[5])}
		}
		all[fields[0]] = append(all[fields[0]], workload{fields[1], fields[2], fields[3], fields[4], algorithms, fields[6]})
	}
	return all
}

func suiteNames() []string {
	return append(slices.Sorted(maps.Keys(workloads())), slices.Sorted(maps.Keys(suites))...)
}

func (b *bench) runSuite(name string) {
	if suite := suites[name]; suite != nil {
		suite(b)
	}
	for _, w := range workloads()[name] {
		c := b.againstGolly(b.file(w), w.generation, w.algorithms...)
		c.population = w.population
		if w.algorithms[0] == golly.RuleLoader {
			c.ours = c.ours.with("--rule-dir", b.rules())
		}
		if file, isLarge := strings.CutPrefix(w.pattern, "large:"); isLarge {
			b.largeRow(w.name, file, c)
		} else {
			b.row(w.name, c)
		}
	}
}

func (b *bench) file(w workload) string {
	var side int
	if _, err := fmt.Sscanf(w.pattern, "soup:%d", &side); err == nil {
		return b.soup(side, w.rule)
	}
	if name, isLarge := strings.CutPrefix(w.pattern, "large:"); isLarge {
		return filepath.Join(b.large, name)
	}
	file := filepath.Join(b.patterns, w.pattern)
	if w.rule == "" {
		return file
	}
	return b.written(w.name+".rle", "convert", file, "--rule", w.rule)
}

// budgetSuite gives each workload half the memory that it takes without a cap.
func budgetSuite(b *bench) {
	for _, w := range workloads()["workloads"] {
		halved, both := w.name+", half the memory", w.name+", both capped"
		if b.err != nil || !b.only.MatchString(halved) && !b.only.MatchString(both) {
			continue
		}
		free := b.jump(b.file(w), w.generation).called("life, no cap")
		m, err := b.measure(free, 0)
		b.err = err
		mebibytes := m.peak >> 21
		c := against(free.with("--memory", fmt.Sprintf("%dMiB", mebibytes)))
		b.row(halved, comparison{ours: c.ours, references: []command{free}, population: w.population})
		for _, a := range w.algorithms {
			c.references = append(c.references, b.gollyJump(a, b.file(w), w.generation, mebibytes).called(fmt.Sprintf("%s -M %d", a, mebibytes)))
		}
		b.row(both, c)
	}
}

// largeSoup is the side of a soup whose RLE has about 100 MB.
const largeSoup = 11_500

func (b *bench) info(file string) command { return b.command("info", file, "--json") }

func fileSuite(b *bench) {
	soup, cells, out := b.soup(largeSoup, "B3/S23"), b.scatteredCells(10_000_000, 6325), filepath.Join(b.scratch, "out.rle")
	b.row("read 100 MB of RLE", against(b.info(soup), gollyLoad(soup)...))
	b.row("read and write it", against(b.jump(soup, "0").with("-o", out), gollyLoad("-o", out, soup)...))
	b.row("read 10^7 shuffled Life 1.06 lines", against(b.info(cells), gollyLoad(cells)...))
}

// scalingSuite sets a job against one ten times as large, so linear cost shows as 10x the speed.
func scalingSuite(b *bench) {
	row := func(name string, small, large command) {
		b.row(name, against(small, large.called("life, ten times as much")))
	}
	row("run a 1024x1024 soup", b.jump(b.soup(1024, "B3/S23"), "2^11"), b.jump(b.soup(3238, "B3/S23"), "2^11"))
	row("read 10 MB of RLE", b.info(b.soup(3637, "B3/S23")), b.info(b.soup(largeSoup, "B3/S23")))
	row("read 10^6 shuffled Life 1.06 lines", b.info(b.scatteredCells(1_000_000, 2000)), b.info(b.scatteredCells(10_000_000, 6325)))
}

func ruleSuite(b *bench) {
	const side, torus = 512, "B3/S23:T1000,1000"
	for _, rule := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12"} {
		b.row(rule, b.againstGolly(b.soup(side, rule), "2^11", golly.QuickLife, golly.HashLife))
	}
	b.row(torus, b.againstGolly(b.soup(1000, torus), "2^10", golly.QuickLife, golly.HashLife))
	species := b.jump(b.soup(side, "Immigration"), "2^13")
	b.row("Immigration", against(species, species.with("--rule", "B3/S23").called("life, B3/S23")))
}

// searchSuite has bgolly stand in for apgsearch, which has to be compiled for each rule.
// A rare soup costs as much as a thousand others, so the runs are of ten yardsticks.
func searchSuite(b *bench) {
	const apgsearchSoups = 3450 // of C1, that apgluxe 5.43 counted on one core with AVX2 in the time of the yardstick
	const rounds, soups = 10, 10 * apgsearchSoups
	search := func(soups int, flags ...string) command {
		return b.command("search", "--soups", fmt.Sprint(soups), "--seed", "life", "--quiet", "--json").with(flags...)
	}
	single, short := search(soups, "--threads", "1"), search(apgsearchSoups, "--threads", "1")
	file := b.written("yardstick.rle", "soup", "--size", "1024x1024", "--seed", "a")
	yardstick := command{name: "apgsearch, by the yardstick", program: gollyProgram, times: rounds, args: []string{"-q", "-q", "-a", "QuickLife", "-m", "30000", file}}
	b.row("C1 soups, one thread", against(single, yardstick))
	b.row("two threads", against(search(soups, "--threads", "2"), single.called("life, one thread")))
	b.row("C1 soups", against(search(soups), search(10*soups).called("life, ten times as many")))
	b.row("D8_1 soups", against(single.with("--symmetry", "D8_1"), single.called("life, C1")))
	b.row("HighLife soups", against(short.with("--rule", "B36/S23"), short.called("life, B3/S23")))
}

// shipSuite sets identify against some jumps of one period and a second, which it should not exceed.
// The periods and displacements are the published ones.
func shipSuite(b *bench) {
	ship := func(name, file, period string, dx, dy int) {
		path := filepath.Join(b.large, file)
		within := func(jumps float64, flags ...string) comparison {
			allowed := command{name: fmt.Sprintf("%v jumps and a second", jumps), program: b.life, args: []string{"jump", path, period, "--quiet"}, times: jumps, extra: time.Second}
			ours := command{program: b.life, args: []string{"identify", path, "--json"}, evolves: true}.with(flags...)
			answer := fmt.Sprintf(`"kind":"spaceship","period":"%s","dx":"%d","dy":"%d"`, period, dx, dy)
			return comparison{ours: ours, references: []command{allowed}, answer: answer}
		}
		b.largeRow(name, file, within(5, "--limit", "1e7"))
		b.largeRow(name+", period given", file, within(2.5, "--period", period))
	}
	ship("waterbear", "waterbear.mc.gz", "158", 10, -46)
	ship("centipede", "centipede.mc.gz", "240", 0, -31)
	ship("caterloopillar", "caterloopillar-c17.mc.gz", "1700", 0, -100)
	ship("0hd-demonoid", "0hd-demonoid-p438852.mc.gz", "438852", 65, -65)
	ship("10hd-demonoid", "10hd-demonoid-c12700.mc.gz", "1651000", -130, -130)
}
