// Command lifebench times life beside bgolly, checks that their populations
// agree, and prints a Markdown table. Run it from a clone:
//
//	go run ./cmd/lifebench
//	go run ./cmd/lifebench --kernel portable --kernel avx2 --threads 1 --threads 2
//	go run ./cmd/lifebench --suite chaos --stepper tiles --stepper hashlife --no-bgolly
//	go run ./cmd/lifebench --suite streams --large FOLDER --other ./life-old --bgolly-limit 15s
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "lifebench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	b := &bench{inputs: map[string]func() error{}}
	suite := flag.String("suite", "workloads", "what to time: "+strings.Join(suiteNames(), ", "))
	only := flag.String("only", "", "time only the rows that match `REGEXP`")
	kernels := listFlag("kernel", "time life with this `KERNEL`")
	steppers := listFlag("stepper", "time life with this `STEPPER`")
	threads := listFlag("threads", "time life with `N` threads")
	flag.IntVar(&b.runs, "runs", 3, "take the best of `N` runs")
	flag.StringVar(&b.life, "life", "", "the `BINARY` to time (default: built from this clone)")
	flag.StringVar(&b.other, "other", "", "also time this life `BINARY`, with its defaults, and compare with it")
	flag.BoolVar(&b.noGolly, "no-bgolly", false, "do not time bgolly (the collection suite still asks it for its counts)")
	flag.DurationVar(&b.gollyLimit, "bgolly-limit", 0, "cut bgolly off after `TIME`, such as 15s (default: never)")
	flag.StringVar(&b.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's pattern `FOLDER`")
	flag.StringVar(&b.large, "large", "", "the `FOLDER` with the patterns that Golly lacks, such as Gemini and pi, from github.com/das67333/gol_engines")
	flag.Parse()
	if !slices.Contains(suiteNames(), *suite) || flag.NArg() > 0 || b.runs < 1 || b.gollyLimit < 0 {
		return errors.New("wrong usage: see lifebench --help")
	}
	if b.only, err = regexp.Compile(*only); err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	if _, err := exec.LookPath(gollyProgram); err != nil && (!b.noGolly || *suite == "collection") {
		return errors.New("bgolly is not installed: it comes with Golly (on Debian, apt-get install golly)")
	}
	if b.scratch, err = os.MkdirTemp("", "lifebench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.life == "" {
		b.life = filepath.Join(b.scratch, "life")
		// Without the C library, as it is released.
		build := command{program: "go", args: []string{"build", "-o", b.life, "github.com/life/life/cmd/life"}, env: []string{"CGO_ENABLED=0"}}
		if _, err := b.measure(build, 0); err != nil {
			return fmt.Errorf("building life (outside a clone, use --life): %w", err)
		}
	}
	_, other := filepath.Split(b.other)
	b.table = newTable(os.Stdout, variants(*kernels, *steppers, *threads), other)
	b.runSuite(*suite)
	if b.err != nil {
		return b.err
	}
	return b.table.finish()
}

// listFlag declares a flag that may be repeated, and joins its values with commas.
func listFlag(name, usage string) *string {
	var list string
	flag.Func(name, usage+"; may be repeated", func(value string) error {
		list = strings.TrimPrefix(list+","+value, ",")
		return nil
	})
	return &list
}
