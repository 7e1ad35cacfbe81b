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
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func main() {
	if err := newApp().Run(os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "lifebench:", err)
		os.Exit(1)
	}
}

func newApp() *cli.App {
	return &cli.App{
		Name:            "lifebench",
		Usage:           "time life beside bgolly",
		HideHelpCommand: true,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "suite", Value: "workloads", Usage: "what to time: " + strings.Join(slices.Sorted(maps.Keys(suites)), ", ")},
			&cli.StringFlag{Name: "only", Usage: "time only the rows that match `REGEXP`"},
			&cli.StringSliceFlag{Name: "kernel", Usage: "time life with this `KERNEL`; may be repeated"},
			&cli.StringSliceFlag{Name: "stepper", Usage: "time life with this `STEPPER`; may be repeated"},
			&cli.IntSliceFlag{Name: "threads", Usage: "time life with `N` threads; may be repeated"},
			&cli.IntFlag{Name: "runs", Value: 3, Usage: "take the best of `N` runs"},
			&cli.PathFlag{Name: "life", Usage: "the `BINARY` to time (default: built from this clone)"},
			&cli.PathFlag{Name: "other", Usage: "also time this life `BINARY`, with its defaults, and compare with it"},
			&cli.BoolFlag{Name: "no-bgolly", Usage: "do not time bgolly (the collection suite still asks it for its counts)"},
			&cli.DurationFlag{Name: "bgolly-limit", Usage: "cut bgolly off after `TIME`, such as 15s", DefaultText: "never"},
			&cli.PathFlag{Name: "patterns", Value: "/usr/share/golly/Patterns", Usage: "Golly's pattern `FOLDER`"},
			&cli.PathFlag{Name: "large", Usage: "the `FOLDER` with the patterns that Golly lacks, such as Gemini and pi, from github.com/das67333/gol_engines"},
		},
		Action: run,
	}
}

func run(c *cli.Context) error {
	suite, ok := suites[c.String("suite")]
	if !ok || c.NArg() > 0 || c.Int("runs") < 1 || c.Duration("bgolly-limit") < 0 {
		return errors.New("wrong usage: see lifebench --help")
	}
	only, err := regexp.Compile(c.String("only"))
	if err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	if _, err := exec.LookPath(gollyProgram); err != nil && (!c.Bool("no-bgolly") || c.String("suite") == "collection") {
		return errors.New("bgolly is not installed: it comes with Golly (on Debian, apt-get install golly)")
	}
	scratch, err := os.MkdirTemp("", "lifebench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	b := &bench{
		life: c.Path("life"), other: c.Path("other"), patterns: c.Path("patterns"), large: c.Path("large"), scratch: scratch,
		only: only, runs: c.Int("runs"), noGolly: c.Bool("no-bgolly"), gollyLimit: c.Duration("bgolly-limit"),
	}
	if b.life == "" {
		b.life = filepath.Join(scratch, "life")
		build := exec.Command("go", "build", "-o", b.life, "github.com/life/life/cmd/life")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as it is released
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building life (outside a clone, use --life): %w\n%s", err, output)
		}
	}
	_, other := filepath.Split(b.other)
	b.table = newTable(c.App.Writer, variants(c.StringSlice("kernel"), c.StringSlice("stepper"), c.IntSlice("threads")), other)
	suite(b)
	if b.err != nil {
		return b.err
	}
	return b.table.finish()
}
