package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// Library is where the invocation seeks a rule that is not built in.
func (c *Job) Library() *rule.Library {
	// The other commands take it that empty space stays empty.
	onlyAdvances := slices.Contains([]string{"jump", "info", "convert", "transform", "combine", "tile", "soup", "show", "render", "plot"}, c.Command.Name)
	return &rule.Library{Dirs: c.RuleDirs, FallbackDirs: defaultRuleDirs(), Budget: c.Memory, AllowFilling: onlyAdvances}
}

// defaultRuleDirs are those that the next command will have too: LIFE_RULES, and the places of Golly's.
func defaultRuleDirs() []string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("LIFE_RULES")), func(dir string) bool { return dir == "" })
	home, _ := os.UserHomeDir()
	settings, _ := os.UserConfigDir()
	return append(dirs, gollysRuleDirs(runtime.GOOS, home, settings, os.Getenv("ProgramFiles"))...)
}

// gollysRuleDirs returns the folder of the user's rules, and those where Golly may have been put. On macOS and
// Windows it is unpacked into a folder with a name such as golly-5.0-mac. A place that is not known is "".
func gollysRuleDirs(system, home, settings, programs string) (dirs []string) {
	add := func(place string, names ...string) {
		for i := 0; i < len(names) && place != ""; i++ {
			dirs = append(dirs, filepath.Join(place, names[i], "Rules"))
		}
	}
	switch system {
	case "darwin":
		add(settings, "Golly")
		add("/Applications", "Golly", "[Gg]olly-*")
		add(home, "Applications/[Gg]olly-*", "[Gg]olly-*")
	case "windows":
		add(settings, "Golly")
		add(programs, "Golly", "[Gg]olly-*")
		add(home, "[Gg]olly-*")
	default:
		add(home, ".golly")
		add("/usr", "local/share/golly", "share/golly")
	}
	return dirs
}

// findRule reports a wrong --rule before any work, and keeps the rule for patterns that have no source.
// For those that have, the decoder asks the same library.
func (c *Job) findRule() error {
	for _, dir := range c.RuleDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--rule-dir: %s is not a folder", dir)
		}
	}
	if c.RuleText == nil {
		return nil
	}
	text, library := *c.RuleText, c.Library()
	library.Warn = func(slip *rule.FileError) {
		c.warnOf([]formats.Warning{{Location: formats.Location{File: slip.Path, Line: slip.Line}, Message: slip.Problem}})
	}
	r, err := library.Open(text)
	unknown, unsupported := errors.AsType[*rule.UnsupportedError](err)
	file, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
	case unsupported && unknown.Family == "" && slices.ContainsFunc(c.Args, mayHoldRule):
		return nil
	case unsupported || errors.As(err, new(*rule.SyntaxError)):
		return badRule(text, err)
	case unreadable && source.IsInZip(file.Path):
		err = fmt.Errorf("--rule: %s is inside a zip, and a rule there cannot be named by its path", file.Path)
		return frame.WithHint(err, "unpack it first; a pattern from the same zip finds it by its name alone")
	default:
		return err
	}
	if c.History {
		r, _ = r.WithHistory()
	}
	c.Rule = &r
	return nil
}

// RuleForNew is the rule of a pattern that has no source.
func (c *Job) RuleForNew() rule.Rule {
	r := *cmp.Or(c.Rule, new(rule.Rule))
	if c.History {
		r, _ = r.WithHistory()
	}
	return r
}

// badRule is the error for the text of --rule, which may have been meant for a file here.
func badRule(text string, err error) error {
	err = frame.Usagef("--rule: %w", err)
	if name, _, _ := strings.Cut(text, ":"); source.IsFile(name + ".rule") {
		return frame.WithHint(err, "for the file here, give --rule %s", frame.ShellQuote(name+".rule"+text[len(name):]))
	}
	return err
}

// mayHoldRule reports whether an argument may be a source with a rule in it or beside it.
func mayHoldRule(arg string) bool {
	path, _, _ := strings.Cut(arg, "@") // a place, for combine
	_, err := os.Stat(arg)
	return err == nil || path == source.Stdin || source.IsFile(path) || source.IsInZip(arg) || source.IsInZip(path)
}

// selfContained has doc carry its rule, if a reader of the file might not find that.
func selfContained(doc *formats.Document, d Destination) *formats.Document {
	library := rule.Library{FallbackDirs: defaultRuleDirs(), Budget: doc.Pattern.Universe().Stats().Budget}
	if !frame.IsStdout(d.Path) {
		library = library.Beside(d.Path)
	}
	carrying := *doc
	carrying.EmbedRule = doc.EmbedRule || !library.Knows(doc.Pattern.Rule())
	return &carrying
}
