package command

import (
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"
)

// TestHelpExamples checks that each command has examples, and that it accepts
// their flags and their number of arguments.
func TestHelpExamples(t *testing.T) {
	for _, cmd := range commands() {
		if len(cmd.examples) == 0 {
			t.Errorf("%s has no examples", cmd.name)
		}
		call := regexp.MustCompile(`life ` + cmd.name + `\b([^|>)]*)`)
		word := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
		for _, example := range cmd.examples {
			match := call.FindStringSubmatch(example)
			if match == nil {
				t.Fatalf("%q is no example of %s", example, cmd.name)
			}
			line, err := splitArguments(word.FindAllString(match[1], -1), cmd.allFlags(new(settings)))
			if err == nil {
				err = checkArguments(cmd.args, line.arguments)
			}
			if err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestValueFlagsNameTheirValue(t *testing.T) {
	for _, cmd := range commands() {
		for _, flag := range cmd.allFlags(new(settings)) {
			if synopsis := describeFlag(flag).Synopsis; valueOf(flag) != nil && strings.HasSuffix(synopsis, flag.Names()[0]) {
				t.Errorf("%s %s has no `WORD` in its usage", cmd.name, synopsis)
			}
		}
	}
}

func TestExpandWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.rle", "B.RLE", "c[1].mc", "2x60"} {
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ synopsis, args, want string }{
		{"SOURCE... [DEST]", "*.rle c[1].m? *.lif glider", "B.RLE a.rle c[1].mc *.lif glider"},
		{"SOURCE COUNT", "a.* 2**60", "a.rle 2**60"},
		{"[WORD...]", "*", "*"},
	} {
		if got := strings.Join(expandWildcards(test.synopsis, strings.Fields(test.args)), " "); got != test.want {
			t.Errorf("%s became %s, want %s", test.args, got, test.want)
		}
	}
}

func TestJumpLetsGoOfItsStart(t *testing.T) {
	interrupts := make(chan os.Signal, 1)
	c := newInvocation(interrupts)
	c.ruleText, c.args, c.quiet = new("B2/S1:T200,200"), []string{"acorn"}, true
	k, err := (&jumpOptions{checkpoint: filepath.Join(t.TempDir(), "k.mc")}).newCheckpoint(c)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := c.loadSource("acorn")
	if err != nil {
		t.Fatal(err)
	}
	if err := k.begin(loaded, big.NewInt(1e15)); err != nil {
		t.Fatal(err)
	}
	start, done := weak.Make(loaded.Pattern), make(chan error)
	go func() { done <- k.advance(loaded) }()
	for began := time.Now(); time.Since(began) < time.Minute && start.Value() != nil; runtime.GC() {
		time.Sleep(10 * time.Millisecond)
	}
	if start.Value() != nil {
		t.Error("generation 0 is still held")
	}
	interrupts <- os.Interrupt
	if err := <-done; !errors.Is(err, errInterrupted) {
		t.Errorf("the jump ended with %v", err)
	}
}
