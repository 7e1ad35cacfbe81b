package command

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/explorer"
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
