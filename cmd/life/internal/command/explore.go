package command

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/explorer"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
)

type exploreOptions struct {
	control.Options
	ascii bool
}

func exploreCommand() frame.Command {
	var o exploreOptions
	return frame.Command{
		Name:    "explore",
		Args:    "[SOURCE]",
		Summary: "watch, steer and edit a pattern, full screen",
		About: `With no SOURCE, explains the rules and offers a random soup, nine classics
and the catalog. Space pauses, the arrows pan, + and - zoom, e edits,
? lists every key and q quits.`,
		Examples: []string{
			"life explore",
			"life explore gosper --step 1e6 --follow",
			"life explore --random 0.4 --rule Immigration:P100,50 --pause-every 100",
		},
		Flags:  append(workbenchFlags(&o.Options, explorer.Zooms), frame.SwitchFlag(&o.ascii, "ascii", "draw without Unicode")),
		Shared: frame.Runs,
		Run:    files.With(o.run),
	}
}

func (o *exploreOptions) run(c *files.Job) error {
	wrongUsage := len(c.Args) > 0 && o.SpawnRate > 0 // which is reported first
	if _, ok := c.Terminal(); !ok && !wrongUsage {
		return frame.WithHint(errors.New("explore needs a terminal"), "'life show' prints a pattern to a file or a pipe")
	}
	if err := prepareWorkbench(c, &o.Options); err != nil {
		return err
	}
	screen, err := openScreen()
	if err != nil {
		return frame.WithHint(fmt.Errorf("explore cannot use this terminal: %w", err), "check that TERM names one that can move its cursor")
	}
	// The terminal must be restored, and drawings rescued, before an interrupt may end the program.
	defer c.DelayExit()()
	err = explorer.Run(c.Ctx, screen, o.Options, o.ascii)
	if errors.Is(err, context.Canceled) && c.Ctx.Err() == nil {
		return frame.ErrInterrupted // Ctrl-C arrives as a key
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
