package files

import (
	"cmp"
	"errors"
	"fmt"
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
	return &rule.Library{Dirs: c.RuleDirs, FallbackDirs: defaultRuleDirs(), Budget: c.Memory}
}

// defaultRuleDirs are those that the next command will have too: LIFE_RULES, and the places of Golly's.
func defaultRuleDirs() []string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("LIFE_RULES")), func(dir string) bool { return dir == "" })
	own, err := os.UserConfigDir()
	own, supplied := filepath.Join(own, "Golly"), []string{"/Applications/Golly"}
	switch runtime.GOOS {
	case "darwin":
	case "windows":
		supplied = []string{filepath.Join(os.Getenv("ProgramFiles"), "Golly")}
	default:
		own, err = os.UserHomeDir()
		own, supplied = filepath.Join(own, ".golly"), []string{"/usr/local/share/golly", "/usr/share/golly"}
	}
	if err == nil {
		supplied = slices.Insert(supplied, 0, own)
	}
	for _, home := range supplied {
		dirs = append(dirs, filepath.Join(home, "Rules"))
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
	text := *c.RuleText
	r, err := c.Library().Open(text)
	unknown, unsupported := errors.AsType[*rule.UnsupportedError](err)
	switch {
	case err == nil:
	case unsupported && unknown.Family == "" && slices.ContainsFunc(c.Args, mayHoldRule):
		return nil
	case unsupported || errors.As(err, new(*rule.SyntaxError)):
		return badRule(text, err)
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
	if path := text + ".rule"; source.IsFile(path) {
		return frame.WithHint(err, "for the file here, give --rule %s", frame.ShellQuote(path))
	}
	return err
}

// mayHoldRule reports whether an argument may be a source with a rule in it or beside it.
func mayHoldRule(arg string) bool {
	path, _, _ := strings.Cut(arg, "@") // a place, for combine
	_, err := os.Stat(arg)
	return err == nil || path == source.Stdin || source.IsFile(path)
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
