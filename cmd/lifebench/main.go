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
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func main() {
	b := &bench{inputs: map[string]func() error{}}
	app := cli.App{Name: "lifebench", Usage: "time life beside bgolly", HideHelpCommand: true, Flags: b.flags(), Action: b.main}
	if err := app.Run(os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "lifebench:", err)
		os.Exit(1)
	}
}

func (b *bench) flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "suite", Value: "workloads", Usage: "what to time: " + strings.Join(suiteNames(), ", ")},
		&cli.StringFlag{Name: "only", Usage: "time only the rows that match `REGEXP`"},
		&cli.StringSliceFlag{Name: "kernel", Usage: "time life with this `KERNEL`; may be repeated"},
		&cli.StringSliceFlag{Name: "stepper", Usage: "time life with this `STEPPER`; may be repeated"},
		&cli.StringSliceFlag{Name: "threads", Usage: "time life with `N` threads; may be repeated"},
		&cli.IntFlag{Name: "runs", Destination: &b.runs, Value: 3, Usage: "take the best of `N` runs"},
		&cli.PathFlag{Name: "life", Destination: &b.life, Usage: "the `BINARY` to time (default: built from this clone)"},
		&cli.PathFlag{Name: "other", Destination: &b.other, Usage: "also time this life `BINARY`, with its defaults, and compare with it"},
		&cli.BoolFlag{Name: "no-bgolly", Destination: &b.noGolly, Usage: "do not time bgolly (the collection suite still asks it for its counts)"},
		&cli.DurationFlag{Name: "bgolly-limit", Destination: &b.gollyLimit, Usage: "cut bgolly off after `TIME`, such as 15s", DefaultText: "never"},
		&cli.PathFlag{Name: "patterns", Destination: &b.patterns, Value: "/usr/share/golly/Patterns", Usage: "Golly's pattern `FOLDER`"},
		&cli.PathFlag{Name: "large", Destination: &b.large, Usage: "the `FOLDER` with the patterns that Golly lacks, such as Gemini and pi, from github.com/das67333/gol_engines"},
	}
}

func (b *bench) main(c *cli.Context) (err error) {
	suite := c.String("suite")
	if !slices.Contains(suiteNames(), suite) || c.NArg() > 0 || b.runs < 1 || b.gollyLimit < 0 {
		return errors.New("wrong usage: see lifebench --help")
	}
	if b.only, err = regexp.Compile(c.String("only")); err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	if _, err := exec.LookPath(gollyProgram); err != nil && (!b.noGolly || suite == "collection") {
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
	list := func(flag string) string { return strings.Join(c.StringSlice(flag), ",") }
	b.table = newTable(os.Stdout, variants(list("kernel"), list("stepper"), list("threads")), other)
	b.runSuite(suite)
	if b.err != nil {
		return b.err
	}
	return b.table.finish()
}
