package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/cmd/internal/golly"
)

func TestTheCLibrarysThreadsFitALimitOnAddresses(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program")
	}
	golly.Tool(t, "gcc")
	life := filepath.Join(t.TempDir(), "life")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", life, ".")
	build.Env = append(build.Environ(), "CGO_ENABLED=1")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	const script = `ulimit -v 2000000 && "$0" soup --size 3000x3000 --seed a | GOMAXPROCS=64 "$0" jump - 500`
	output, err := exec.Command("sh", "-c", script, life).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "generation   500") {
		t.Errorf("%v: %.500s", err, output)
	}
}
