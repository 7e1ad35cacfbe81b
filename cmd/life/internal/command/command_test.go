package command

import (
	"regexp"
	"strings"
	"testing"
	"time"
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

func TestParseMemory(t *testing.T) {
	for text, want := range map[string]int64{
		"512MiB": 512 << 20, "4G": 4 << 30, "1.5g": 3 << 29, "64 mb": 64e6, "1048576": 1 << 20,
		"": 0, "512": 0, "0G": 0, "-1G": 0, "G": 0, "9EiB": 0, "lots": 0,
	} {
		if got, err := parseMemory(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("parseMemory(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"1m30s": 90 * time.Second, "2.5": 2500 * time.Millisecond, "-1s": 0, "NaN": 0, "": 0} {
		if got, err := parseDuration(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("parseDuration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}
