//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// process is life at work in a folder of its own.
type process struct {
	*exec.Cmd
	stderr bytes.Buffer
}

func start(t *testing.T, stdin *os.File, args ...string) *process {
	t.Parallel()
	p := &process{Cmd: exec.CommandContext(t.Context(), "life", args...)}
	p.Dir, p.Stdin, p.Stderr = t.TempDir(), stdin, &p.stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

// awaitFile waits for a file that matches the pattern to appear in the folder.
func (p *process) awaitFile(t *testing.T, pattern string) {
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(5 * time.Millisecond) {
		if found, _ := filepath.Glob(filepath.Join(p.Dir, pattern)); len(found) > 0 {
			return
		}
	}
	t.Fatalf("%s did not appear", pattern)
}

// stop sends a signal, and checks the exit code and the files that are left.
func (p *process) stop(t *testing.T, signal os.Signal, wantFiles string) {
	if err := p.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	if code := exitCode(p.Wait()); code != 130 {
		t.Fatalf("exit code %d, want 130\n%s", code, &p.stderr)
	}
	entries, _ := os.ReadDir(p.Dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != wantFiles {
		t.Errorf("left the files %q, want %q", got, wantFiles)
	}
}

func (p *process) output(t *testing.T, args ...string) []byte {
	life := exec.Command("life", args...)
	life.Dir = p.Dir
	out, err := life.Output()
	if err != nil {
		t.Fatalf("life %v: %v", args, err)
	}
	return out
}

func TestStoppedJumpResumesToTheSameCells(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a checkpoint")
	}
	// The acorn never settles in this rule, and the torus keeps the checkpoint small.
	const chaos = "B2/S1:T200,200"
	p := start(t, nil, "jump", "acorn", "1e15", "--rule", chaos, "-o", "end.mc", "--checkpoint", "saved.mc", "--checkpoint-every", "1ms")
	p.awaitFile(t, "saved.mc")
	p.stop(t, syscall.SIGTERM, "saved.mc")
	if want := "life jump saved.mc 1000000000000000 --until"; !strings.Contains(p.stderr.String(), want) {
		t.Errorf("stderr does not offer %q:\n%s", want, &p.stderr)
	}
	var saved struct{ Generation string }
	if err := json.Unmarshal(p.output(t, "info", "saved.mc", "--json"), &saved); err != nil || saved.Generation == "0" {
		t.Fatalf("the checkpoint is at generation %q: %v", saved.Generation, err)
	}
	target := saved.Generation + "+100"
	resumed := p.output(t, "jump", "saved.mc", target, "--until", "-o", "-")
	unbroken := p.output(t, "jump", "acorn", target, "--rule", chaos, "-o", "-")
	if !bytes.Equal(resumed, unbroken) {
		t.Errorf("resumed:\n%s\nunbroken:\n%s", resumed, unbroken)
	}
}

func TestInterruptedWriteLeavesNoFile(t *testing.T) {
	p := start(t, nil, "jump", "gosper", "5e9", "-o", "huge.rle")
	p.awaitFile(t, "*")
	p.stop(t, os.Interrupt, "")
}

func TestInterruptEndsABlockedRead(t *testing.T) {
	stdin, neverWritten, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer neverWritten.Close()
	defer stdin.Close()
	p := start(t, stdin, "convert", "glider", "-", "--dir", ".")
	p.awaitFile(t, "glider.rle")
	p.stop(t, os.Interrupt, "glider.rle")
}

func TestARunningJobKeepsOthersOffItsFile(t *testing.T) {
	jump := "jump acorn 1e15 --rule B2/S1:T200,200 --checkpoint-every 1ms --checkpoint "
	for _, c := range []struct{ command, file string }{{jump, "saved.mc"}, {"search --seed a --soups 1e12 --save-every 1ms -o ", "found.json"}} {
		t.Run(c.file, func(t *testing.T) {
			p := start(t, nil, strings.Fields(c.command+c.file)...)
			p.awaitFile(t, c.file)
			for _, other := range []string{c.command, "convert --format rle glider ", "plot glider 4 --format json -o "} {
				second := exec.Command("life", strings.Fields(other+filepath.Join(p.Dir, c.file))...)
				if out, err := second.CombinedOutput(); exitCode(err) != 1 || !strings.Contains(string(out), "in use") {
					t.Errorf("%s ended with %v: %s", other, err, out)
				}
			}
			p.stop(t, syscall.SIGTERM, c.file)
		})
	}
}
