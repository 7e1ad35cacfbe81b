//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const nobody = 65534

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// asOrdinaryUser enters a folder that is open to all, and returns a way to run life
// there without root's right to write anything.
func asOrdinaryUser(t *testing.T) func(line string) (code int, output string) {
	folder := t.TempDir()
	check(t, os.Chmod(filepath.Dir(folder), 0o755))
	check(t, os.Chmod(folder, 0o777))
	program, err := exec.LookPath("life")
	check(t, err)
	var user *syscall.Credential
	if os.Geteuid() == 0 {
		binary, err := os.ReadFile(program)
		check(t, err)
		program, user = filepath.Join(folder, "life"), &syscall.Credential{Uid: nobody, Gid: nobody}
		check(t, os.WriteFile(program, binary, 0o755))
	}
	t.Chdir(folder)
	return func(line string) (int, string) {
		life := exec.Command(program, strings.Fields(line)...)
		life.SysProcAttr = &syscall.SysProcAttr{Credential: user}
		output, err := life.CombinedOutput()
		if life.ProcessState == nil {
			t.Skipf("cannot run as another user: %v", err)
		}
		return exitCode(err), string(output)
	}
}

func create(t *testing.T, path string, mode fs.FileMode) {
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	check(t, os.Chmod(path, mode))
}

// The source is missing, so a command that went as far as reading it would say that.
func TestUnwritableDestinationIsRefusedFirst(t *testing.T) {
	life := asOrdinaryUser(t)
	check(t, os.Mkdir("closed", 0o555))
	check(t, os.Symlink("closed/a.rle", "link.rle"))
	check(t, syscall.Mkfifo("pipe.rle", 0o444))
	create(t, "read-only.rle", 0o444)
	destinations := []string{"closed/a.rle", "link.rle", "pipe.rle", "read-only.rle"}
	if os.Geteuid() == 0 {
		check(t, os.Mkdir("sticky", 0o777))
		check(t, os.Chmod("sticky", 0o777|fs.ModeSticky))
		create(t, "sticky/roots.rle", 0o666)
		destinations = append(destinations, "sticky/roots.rle")
	}
	lines := []string{"convert ./missing --dir closed"}
	for _, command := range []string{
		"jump ./missing 1 -o", "jump ./missing 1 --checkpoint", "convert ./missing", "transform ./missing -o", "combine ./missing -o",
		"soup --size 2e9x2e9 -o", "render ./missing --format png -o", "plot ./missing 1 --format csv -o",
	} {
		for _, destination := range destinations {
			lines = append(lines, command+" "+destination)
		}
	}
	for _, line := range lines {
		if code, output := life(line); code != 1 || !strings.Contains(output, "permission denied") {
			t.Errorf("life %s: exit code %d, %s", line, code, output)
		}
	}
}

func TestReplacingAnothersFileWidensNoAccess(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can set this up")
	}
	life := asOrdinaryUser(t)
	// The writer cannot give the new file root's group, so its own would get that group's rights.
	for mode, want := range map[fs.FileMode]fs.FileMode{0o662: 0o622, 0o606: 0o600, 0o666 | fs.ModeSetuid | fs.ModeSetgid: 0o666} {
		os.Remove("a.rle")
		create(t, "a.rle", mode)
		if code, output := life("convert glider a.rle"); code != 0 {
			t.Fatal(output)
		}
		if info, _ := os.Stat("a.rle"); info.Mode() != want {
			t.Errorf("%v became %v, want %v", mode, info.Mode(), want)
		}
	}
}

func TestNextWriteClearsWhatAKillLeft(t *testing.T) {
	p := start(t, nil, "jump", "gosper", "5e9", "-o", "huge.rle")
	var temporary []string
	for written := false; !written; { // the trial of the destination makes an empty one
		p.awaitFile(t, ".life-*")
		if temporary, _ = filepath.Glob(filepath.Join(p.Dir, ".life-*")); len(temporary) > 0 {
			info, err := os.Stat(temporary[0])
			written = err == nil && info.Size() > 0
		}
	}
	p.output(t, "convert", "glider", "a.rle")
	if _, err := os.Stat(temporary[0]); err != nil {
		t.Errorf("a live writer lost its file: %v", err)
	}
	check(t, p.Process.Kill())
	p.Wait()
	p.output(t, "convert", "glider", "a.rle")
	if entries, _ := os.ReadDir(p.Dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

const endlessJump = "jump acorn 1e15 --rule B2/S1:T200,200"

func TestIdlePipeDoesNotOutlastTheTimeout(t *testing.T) {
	for _, line := range []string{
		"render glider --format png -o", "render glider --format gif -o", "plot glider 9 --format csv -o", "jump glider 4 -o",
		"jump glider 4 --checkpoint", endlessJump + " --checkpoint", "convert glider", "soup -o", "info",
	} {
		t.Run(line, func(t *testing.T) {
			pipe := filepath.Join(t.TempDir(), "pipe.rle")
			check(t, syscall.Mkfifo(pipe, 0o600))
			p := start(t, nil, append(strings.Fields(line), pipe, "--timeout", "100ms")...)
			if code := exitCode(p.Wait()); code != 124 {
				t.Errorf("exit code %d\n%s", code, &p.stderr)
			}
		})
	}
}

func TestFullPipeDoesNotOutlastASignal(t *testing.T) {
	for _, line := range []string{
		"render breeder-1 1000 --cell 4 --format svg -o", "plot blinker 4000 --points 4001 --format json -o", "jump gosper 1e7 --checkpoint",
	} {
		t.Run(line, func(t *testing.T) {
			pipe := filepath.Join(t.TempDir(), "pipe.rle")
			check(t, syscall.Mkfifo(pipe, 0o600))
			p := start(t, nil, append(strings.Fields(line), pipe)...)
			neverRead, err := os.Open(pipe) // returns once life has opened its end
			check(t, err)
			defer neverRead.Close()
			p.stop(t, syscall.SIGTERM, "")
		})
	}
}

func TestStoppedJumpSendsItsCheckpointDownAPipe(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe.mc")
	check(t, syscall.Mkfifo(pipe, 0o600))
	p := start(t, nil, append(strings.Fields(endlessJump), "--timeout", "1s", "--checkpoint", pipe)...)
	saved, err := os.ReadFile(pipe)
	if code := exitCode(p.Wait()); err != nil || code != 124 || !bytes.HasPrefix(saved, []byte("[M2]")) || len(contentsOf(t, saved).cells) == 0 {
		t.Errorf("exit code %d, %v, after %.40q\n%s", code, err, saved, &p.stderr)
	}
}
