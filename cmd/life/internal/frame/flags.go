package frame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// A Flag is one flag of a command.
type Flag = cli.Flag

// SwitchFlag declares a flag that takes no value.
func SwitchFlag(dest *bool, name, usage string) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: dest}
}

// ValueFlag declares a flag whose value, or else a fallback that is not empty, is
// parsed into dest before the command runs. A `WORD` in usage names the value.
func ValueFlag[T any](dest *T, parse func(string) (T, error), name, fallback, usage string) *cli.GenericFlag {
	value := &flagValue{fallback: fallback}
	value.resolve = func() (err error) {
		*dest, err = parse(value.String())
		return err
	}
	return &cli.GenericFlag{Name: name, Usage: usage, Value: value}
}

// listFlag declares a flag that may be given many times, and collects its values in dest.
func listFlag(dest *[]string, name, usage string) (flag *cli.GenericFlag) {
	return ValueFlag(dest, func(string) ([]string, error) { return valueOf(flag).typed, nil }, name, "", usage+"; may be repeated")
}

// ChoiceFlag is a ValueFlag that takes the String of one of the choices, which
// the help and shell completion list.
func ChoiceFlag[T fmt.Stringer](dest *T, choices []T, name, fallback, usage string) *cli.GenericFlag {
	return WithChoices(choices, ValueFlag(dest, OneOf(choices), name, fallback, usage))
}

// WithChoices makes the help and shell completion list the choices for a ValueFlag.
func WithChoices[T fmt.Stringer](choices []T, flag *cli.GenericFlag) *cli.GenericFlag {
	names := ChoiceNames(choices)
	flag.Value.(*flagValue).choices = names
	flag.Usage += ": " + strings.Join(names, ", ")
	return flag
}

func OneOf[T fmt.Stringer](choices []T) func(string) (T, error) {
	return func(text string) (choice T, err error) {
		names := ChoiceNames(choices)
		i := slices.Index(names, strings.ToLower(text))
		if i < 0 {
			return choice, fmt.Errorf("%q is not one of %s", text, strings.Join(names, ", "))
		}
		return choices[i], nil
	}
}

func ChoiceNames[T fmt.Stringer](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
	}
	return names
}

// OutputFlag declares -o. A command whose output is no pattern declares it itself.
func OutputFlag(dest *string, usage string) *cli.GenericFlag {
	flag := ValueFlag(dest, ParsePath, "output", "", usage)
	flag.Aliases = []string{"o"}
	return flag
}

// flagValue keeps a flag's text until resolveFlags, so that a fault is reported in
// our words and not wrapped in those of package flag.
type flagValue struct {
	typed    []string
	fallback string
	choices  []string
	resolve  func() error
}

func (v *flagValue) String() string {
	if v.typed == nil {
		return v.fallback
	}
	return v.typed[len(v.typed)-1]
}

func (v *flagValue) Set(text string) error {
	v.typed = append(v.typed, text)
	return nil
}

// valueOf returns the value behind a ValueFlag, or nil for any other flag.
func valueOf(flag cli.Flag) *flagValue {
	if generic, ok := flag.(*cli.GenericFlag); ok {
		value, _ := generic.Value.(*flagValue)
		return value
	}
	return nil
}

func resolveFlags(flags []cli.Flag) error {
	for _, flag := range flags {
		if value := valueOf(flag); value != nil && (value.typed != nil || value.fallback != "") {
			if err := value.resolve(); err != nil {
				return Usagef("--%s: %w", flag.Names()[0], err)
			}
		}
	}
	return nil
}
