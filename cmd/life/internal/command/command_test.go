package command

import (
	"regexp"
	"strings"
	"testing"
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
