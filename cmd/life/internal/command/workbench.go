package command

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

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
		if o.Source, o.SourceName = &loaded, c.args[0]; o.Rule == nil && c.ruleText != nil { // only the source could find it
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
