//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/life/life/cmd/internal/golly"
)

func TestAStoppedSearchGoesOnToTheSameResult(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a save")
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			p := start(t, nil, "search", "--soups", "1e12", "--threads", "1", "-o", "r.json", "--save-every", "1ms")
			p.awaitFile(t, "r.json")
			if signal == syscall.SIGTERM {
				p.stop(t, signal, "r.json")
			} else if p.Process.Kill() != nil || p.Wait() == nil {
				t.Fatal("it was not killed")
			}
			var saved struct {
				Seed  string
				Soups int
			}
			if text, _ := os.ReadFile(filepath.Join(p.Dir, "r.json")); json.Unmarshal(text, &saved) != nil {
				t.Fatalf("the file has %q", text)
			}
			soups := fmt.Sprint(saved.Soups + 100)
			resumed := p.output(t, "search", "--soups", soups, "-o", "r.json", "--json")
			if whole := p.output(t, "search", "--soups", soups, "--seed", saved.Seed, "--json"); !bytes.Equal(resumed, whole) {
				t.Errorf("resumed:\n%s\nin one run:\n%s", resumed, whole)
			}
		})
	}
}

func TestTheManualsParallelSearchEqualsOneRun(t *testing.T) {
	golly.Tool(t, "parallel")
	page, _ := os.ReadFile("../../docs/search.md")
	script := strings.Replace(string(regexp.MustCompile("(?m)^parallel [^`]*").Find(page)), "1e6", "1001", 1)
	sh := exec.Command("sh", "-ec", script+"life search --seed mine --soups 1001 -o one.json; cmp all.json one.json")
	sh.Dir = t.TempDir()
	if output, err := sh.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheSlurmScriptRunsTheSameShardsInAnyArray(t *testing.T) {
	golly.Tool(t, "bash")
	script, _ := filepath.Abs("../../docs/search.sbatch")
	sh := exec.Command("sh", "-ec", `
		for i in 0 1 2; do SLURM_ARRAY_TASK_ID=$i SLURM_ARRAY_TASK_COUNT=4 bash "$0" mine 40 4 --symmetry C2_1; done
		for i in 1 3; do SLURM_ARRAY_TASK_ID=$i SLURM_ARRAY_TASK_COUNT=2 bash "$0" mine 40 4 --symmetry C2_1; done
		life search --merge mine-*.json -o all.json
		life search --seed mine --soups 40 --symmetry C2_1 -o one.json
		cmp all.json one.json`, script)
	sh.Dir = t.TempDir()
	if output, err := sh.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
