package command

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/cmd/life/internal/frame"
)

// TestHelpExamples checks that each command has examples, and that it accepts
// their flags and their number of arguments.
func TestHelpExamples(t *testing.T) {
	word := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	for _, group := range All() {
		for _, cmd := range group.Commands {
			if len(cmd.Examples) == 0 {
				t.Errorf("%s has no examples", cmd.Name)
			}
			cmd.Run = func(*frame.Invocation) error { return nil }
			program := frame.Program{{Commands: []frame.Command{cmd}}}
			call := regexp.MustCompile(`life (` + cmd.Name + `\b[^|>)]*)`)
			for _, example := range cmd.Examples {
				match := call.FindStringSubmatch(example)
				if match == nil {
					t.Fatalf("%q is no example of %s", example, cmd.Name)
				}
				if code := frame.Run(program, word.FindAllString(match[1], -1), nil); code != 0 {
					t.Errorf("%s: exit code %d", example, code)
				}
			}
		}
	}
}

func TestValueFlagsNameTheirValue(t *testing.T) {
	for _, group := range All() {
		for _, cmd := range group.Commands {
			for _, flag := range cmd.Flags {
				fields := reflect.ValueOf(flag)
				if !fields.FieldByName("isSwitch").Bool() && strings.Count(fields.FieldByName("usage").String(), "`") != 2 {
					t.Errorf("%s %v has no `WORD` in its usage", cmd.Name, flag)
				}
			}
		}
	}
}

func TestFlagsTakeTheirOwnDefaults(t *testing.T) {
	for _, group := range All() {
		for _, cmd := range group.Commands {
			cmd.Args, cmd.Run = "", func(*frame.Invocation) error { return nil }
			args := []string{cmd.Name}
			for _, flag := range cmd.Flags {
				if fallback := reflect.ValueOf(flag).FieldByName("fallback").String(); fallback != "" {
					args = append(args, flag.String(), fallback)
				}
			}
			if code := frame.Run(frame.Program{{Commands: []frame.Command{cmd}}}, args, nil); code != 0 {
				t.Errorf("%v: exit code %d", args, code)
			}
		}
	}
}
