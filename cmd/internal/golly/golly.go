// Package golly finds and runs bgolly, the batch program of Golly, which tests
// use as an independent judge.
//
// A test that needs a missing tool is skipped, unless LIFE_REQUIRE_TOOLS=1 is
// set, when it fails.
package golly

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An Algorithm is one of bgolly's steppers.
type Algorithm string

const (
	HashLife    Algorithm = "HashLife"  // refuses B0 without S8
	QuickLife   Algorithm = "QuickLife" // neither reads nor writes macrocell
	Generations Algorithm = "Generations"
	RuleLoader  Algorithm = "RuleLoader" // runs rule tables from the folder after -s
)

// Tool returns the path of a program that the test needs.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name)
	}
	return path
}

// Patterns returns the folder of Golly's pattern collection.
func Patterns(t testing.TB) string {
	t.Helper()
	bin := filepath.Dir(Tool(t, "bgolly"))
	for _, home := range []string{bin, filepath.Join(bin, "..", "share", "golly")} {
		folder := filepath.Join(home, "Patterns")
		if _, err := os.Stat(folder); err == nil {
			return folder
		}
	}
	missing(t, "Golly's Patterns folder")
	return ""
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("LIFE_REQUIRE_TOOLS") == "1" {
		t.Fatalf("%s is not installed, and LIFE_REQUIRE_TOOLS=1", what)
	}
	t.Skipf("%s is not installed", what)
}

// Run runs bgolly and returns what it printed. The test fails if bgolly does.
func Run(t testing.TB, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), Tool(t, "bgolly"), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

// Advance runs the pattern file in to an absolute generation, given in digits,
// and saves it as out. Only a .mc file keeps the position; a .rle file is cropped.
func Advance(t testing.TB, a Algorithm, in, generation, out string, flags ...string) {
	t.Helper()
	Run(t, append(flags, "-q", "-q", "-a", string(a), "-m", generation, "-o", out, in)...)
}
