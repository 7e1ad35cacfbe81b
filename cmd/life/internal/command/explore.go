package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gdamore/tcell/v2"
	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/explorer"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

type exploreOptions struct{ explorer.Options }

func exploreCommand() command {
	var o exploreOptions
	return command{
		name:    "explore",
		args:    "[SOURCE]",
		summary: "watch, steer and edit a pattern, full screen",
		about: `With no SOURCE, explains the rules and offers a random soup, nine classics
and the catalog. Space pauses, the arrows pan, + and - zoom, e edits,
? lists every key and q quits.`,
		examples: []string{
			"life explore",
			"life explore gosper --step 1e6 --follow",
			"life explore --random 0.4 --rule Immigration:P100,50 --pause-every 100",
		},
		flags: append(benchFlags(&o.Options.Options),
			valueFlag(&o.Zoom, optional(explorer.ParseZoom), "zoom", "", "start at `SCALE` columns to cells, from 8 through 1:1 to any 1:2^N (default: fit)"),
			switchFlag(&o.Follow, "follow", "keep every live cell in sight"),
			switchFlag(&o.ASCII, "ascii", "draw without Unicode"),
		),
		shared: reads,
		run:    o.run,
	}
}

// benchFlags are those that explore and serve share.
func benchFlags(o *workbench.Options) []cli.Flag {
	return []cli.Flag{
		valueFlag(&o.SpawnRate, workbench.ParseRate, "random", "", "start with a random soup in which `DENSITY` of the cells live, such as 0.35"),
		valueFlag(&o.Delay, units.ParseDelay, "delay", workbench.DefaultDelay.String(), "leave `DURATION` between steps; a bare number counts milliseconds"),
		valueFlag(&o.Step, units.ParsePositive, "step", "1", "advance `COUNT` generations a step"),
		valueFlag(&o.PauseEvery, units.ParsePositive, "pause-every", "", "stop every `COUNT` generations, and offer to continue or restart"),
		switchFlag(&o.Paused, "paused", "start paused"),
	}
}

func (c *invocation) checkBench(o workbench.Options) error {
	if len(c.args) > 0 && o.SpawnRate > 0 {
		return usagef("give a SOURCE or --random, not both")
	}
	return nil
}

// prepareBench completes o from the shared flags, and loads any SOURCE.
func (c *invocation) prepareBench(o *workbench.Options) (err error) {
	if o.Universe, err = c.universe(); err != nil {
		return err
	}
	o.Rule, o.Library, o.History, o.StateFolder = c.rule, *c.library(), c.history, stateFolder()
	if len(c.args) > 0 {
		loaded, err := c.loadSource(c.args[0])
		if err != nil {
			return err
		}
		if o.Source, o.SourceName = &loaded, c.args[0]; o.Rule == nil && c.sought != "" { // only the source could find it
			o.Rule = new(loaded.Pattern.Rule())
		}
	}
	return nil
}

// reportRescue says where unsaved drawings went.
func (c *invocation) reportRescue(paths []string, err error) {
	for _, path := range paths {
		if filepath.Dir(path) == stateFolder() {
			path += "; the next 'life " + c.command + "' offers it"
		}
		c.stderr.println("life: your drawing is saved in " + path)
	}
	if err != nil {
		c.warn("your drawing could not be saved: %v", err)
	}
}

func (o *exploreOptions) run(c *invocation) error {
	if err := c.checkBench(o.Options.Options); err != nil {
		return err
	}
	if _, ok := c.terminal(); !ok {
		return withHint(errors.New("explore needs a terminal"), "'life show' prints a pattern to a file or a pipe")
	}
	if err := c.prepareBench(&o.Options.Options); err != nil {
		return err
	}
	o.Rescued = c.reportRescue
	screen, err := openScreen()
	if err != nil {
		return withHint(fmt.Errorf("explore cannot use this terminal: %w", err), "check that TERM names one that can move its cursor")
	}
	// The terminal must be restored, and drawings rescued, before an interrupt may end the program.
	c.writing.Add(1)
	defer c.writing.Add(-1)
	err = explorer.Run(c.ctx, screen, o.Options)
	if errors.Is(err, context.Canceled) && c.ctx.Err() == nil {
		return errInterrupted // Ctrl-C arrives as a key
	}
	return err
}

// stateFolder returns where this system keeps what a program needs from one
// run to the next, or "" for a user with no home.
func stateFolder() string {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "life")
	}
	locate, below := os.UserHomeDir, ".local/state/life"
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		locate, below = os.UserConfigDir, "life"
	}
	base, err := locate()
	if err != nil {
		return ""
	}
	return filepath.Join(base, below)
}

func openScreen() (tcell.Screen, error) {
	// Old terminal types ask for a pause after each move of the cursor, which
	// would cost seconds a frame and which no emulator needs.
	if info, err := tcell.LookupTerminfo(os.Getenv("TERM")); err == nil {
		info.PadChar = ""
	}
	// Outside UTF-8 the explorer draws in ASCII, which every locale has.
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewScreen()
	if err != nil {
		return nil, err
	}
	return screen, screen.Init()
}
