package command

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

// workbenchFlags are those that explore and serve share.
func workbenchFlags(o *control.Options, zooms control.Zooms) []frame.Flag {
	zoomUsage := fmt.Sprintf("start at `SCALE` %s to cells, from %d through 1:1 to any 1:2^N (default: fit)", zooms.Unit, 1<<int(zooms.Nearest))
	return []frame.Flag{
		frame.ValueFlag(&o.SpawnRate, workbench.ParseRate, "random", "", "start with a random soup in which `DENSITY` of the cells live, such as 0.35"),
		frame.ValueFlag(&o.Delay, units.ParseDelay, "delay", workbench.DefaultDelay.String(), "leave `DURATION` between steps; a bare number counts milliseconds"),
		frame.ValueFlag(&o.Step, units.ParsePositive, "step", "1", "advance `COUNT` generations a step"),
		frame.ValueFlag(&o.PauseEvery, units.ParsePositive, "pause-every", "", "stop every `COUNT` generations, and offer to continue or restart"),
		frame.SwitchFlag(&o.Paused, "paused", "start paused"),
		frame.ValueFlag(&o.Zoom, frame.Optional(zooms.Parse), "zoom", "", zoomUsage),
		frame.SwitchFlag(&o.Follow, "follow", "keep every live cell in sight"),
	}
}

// prepareWorkbench completes o from the shared flags, and loads any SOURCE.
func prepareWorkbench(c *files.Job, o *control.Options) error {
	o.Universe, o.Rule, o.Library, o.History, o.StateFolder = c.Universe, c.Rule, *c.Library(), c.History, stateFolder()
	o.Rescued = func(paths []string, err error) { reportRescue(c, paths, err) }
	if len(c.Args) == 0 {
		return nil
	}
	if o.SpawnRate > 0 {
		return frame.Usagef("give a SOURCE or --random, not both")
	}
	loaded, err := c.Load(c.Args[0])
	if err != nil {
		return err
	}
	o.Source, o.SourceName = &loaded, c.Args[0]
	if o.Rule == nil && c.RuleText != nil { // only the source could find it
		o.Rule = new(loaded.Pattern.Rule())
	}
	return nil
}

// reportRescue says where unsaved drawings went.
func reportRescue(c *files.Job, paths []string, err error) {
	for _, path := range paths {
		if filepath.Dir(path) == stateFolder() {
			path += "; the next 'life " + c.Command.Name + "' offers it"
		}
		c.Stderr.Println("life: your drawing is saved in " + path)
	}
	if err != nil {
		c.Warn("your drawing could not be saved: %v", err)
	}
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
