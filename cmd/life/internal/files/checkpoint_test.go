package files

import (
	"bytes"
	"cmp"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/hashlife"
)

// runJob runs test as a command with the given flags, and returns its exit code and its messages.
// The command has a goroutine of its own, so test returns an error where a test would call Fatal.
func runJob(t *testing.T, flags string, interrupts <-chan os.Signal, test func(*Job) error) (code int, messages string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = log
	cmd := frame.Command{Name: "test", Shared: frame.AllShared, Run: With(test)}
	code = frame.Run(frame.Program{{Commands: []frame.Command{cmd}}}, strings.Fields("test "+flags), interrupts)
	text, _ := os.ReadFile(log.Name())
	return code, string(text)
}

// beginJump starts a jump from a source, with a checkpoint at path.
func beginJump(c *Job, name, path string, target int64) (*Checkpoint, source.Loaded, error) {
	k, err := c.NewCheckpoint(path, time.Hour)
	if err != nil {
		return nil, source.Loaded{}, err
	}
	loaded, err := c.Load(name)
	if err != nil {
		return nil, loaded, err
	}
	return k, loaded, k.Begin(loaded, big.NewInt(target))
}

var errStopped = errors.New("stopped")

// A stoppedJump is on its way to generation 100 when it fails, so many generations on from its source.
type stoppedJump struct {
	source, flags string
	after         int64
	cause         error // if not errStopped
}

func (j stoppedJump) run(t *testing.T, path string) (messages string) {
	t.Helper()
	_, messages = runJob(t, j.flags, nil, func(c *Job) error {
		k, loaded, err := beginJump(c, j.source, path, 100)
		if err != nil {
			return err
		}
		reached, err := loaded.Pattern.Advance(c.Ctx, big.NewInt(j.after))
		if err != nil {
			return err
		}
		return k.stop(cmp.Or(j.cause, errStopped), reached)
	})
	return messages
}

func TestCheckpointPolicy(t *testing.T) {
	first := stoppedJump{source: "glider", after: 40}
	for _, test := range []struct {
		name, path string
		jumps      []stoppedJump
		unchanged  bool // by the last jump
		want       string
	}{
		{"says how to resume", "k.mc", []stoppedJump{first}, false,
			"k.mc holds generation 40\nresume with: life jump k.mc 100 --until --checkpoint k.mc\n"},
		{"repeats the flags that still matter", "k.mc", []stoppedJump{{source: "glider", flags: "--memory 1G --rule B36/S23 -o end.rle", after: 1}}, false,
			"--checkpoint k.mc --output end.rle --memory 1G\n"},
		{"drops a budget that was too small", "k.mc", []stoppedJump{{"glider", "--memory 1G", 1, new(hashlife.MemoryError)}}, false,
			"--checkpoint k.mc\n"},
		{"counts what is left in a format without generations", "k.cells", []stoppedJump{first}, false,
			"life jump k.cells 60 --checkpoint k.cells\n"},
		{"goes on from itself", "k.mc", []stoppedJump{first, {source: "k.mc", after: 8}}, false, "holds generation 48\n"},
		{"remembers its run when resumed", "k.mc", []stoppedJump{first, {source: "k.mc", after: 8}, {source: "glider", after: 60}}, false, "holds generation 60\n"},
		{"never goes back", "k.mc", []stoppedJump{first, {source: "glider", after: 8}}, true, "already holds generation 40 of this run"},
		{"refuses another pattern", "k.mc", []stoppedJump{first, {source: "acorn", after: 60}}, true, "not a checkpoint of this run"},
		{"refuses another rule", "k.mc", []stoppedJump{first, {source: "glider", flags: "--rule B36/S23", after: 60}}, true, "not a checkpoint of this run"},
		{"refuses a format that loses the place on a grid", "k.cells", []stoppedJump{{source: "glider", flags: "--rule B3/S23:P20,20"}}, true, "cannot be a checkpoint"},
		{"says how far it got without a file", "", []stoppedJump{first}, true, "stopped; the jump got to generation 40\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			var before []byte
			var messages string
			for _, jump := range test.jumps {
				before, _ = os.ReadFile(test.path)
				messages = jump.run(t, test.path)
			}
			if !strings.Contains(messages, test.want) {
				t.Errorf("it said %q, want %q", messages, test.want)
			}
			if after, _ := os.ReadFile(test.path); bytes.Equal(before, after) != test.unchanged {
				t.Errorf("the file went from %q to %q", before, after)
			}
			if left, _ := filepath.Glob(".*"); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

func TestCheckpointMovesToMacrocellWhenItOutgrowsItsFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	messages := stoppedJump{source: "gosper", after: 1e12}.run(t, "k.rle")
	if !strings.Contains(messages, "k.rle.mc holds generation 1000000000000") || source.IsFile("k.rle") || !source.IsFile("k.rle.mc") {
		t.Errorf("it said %q", messages)
	}
}

func TestJumpLetsGoOfItsStart(t *testing.T) {
	interrupts := make(chan os.Signal, 1)
	path := filepath.Join(t.TempDir(), "k.mc")
	code, messages := runJob(t, "--rule B2/S1:T200,200", interrupts, func(c *Job) error {
		k, loaded, err := beginJump(c, "acorn", path, 1e15)
		if err != nil {
			return err
		}
		start := weak.Make(loaded.Pattern)
		go func() {
			for began := time.Now(); time.Since(began) < time.Minute && start.Value() != nil; runtime.GC() {
				time.Sleep(10 * time.Millisecond)
			}
			if start.Value() != nil {
				t.Error("generation 0 is still held")
			}
			interrupts <- os.Interrupt
		}()
		return k.Advance(loaded)
	})
	if code != 130 {
		t.Errorf("exit code %d: %s", code, messages)
	}
}
