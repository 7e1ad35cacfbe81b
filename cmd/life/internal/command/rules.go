package command

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife/rule"
)

// ruleSettings holds --rule, --rule-dir and --history.
type ruleSettings struct {
	ruleText *string // as typed
	ruleDirs []string
	history  bool

	rule *rule.Rule // nil: the source's own, or one that only a source can find
}

// library is where the invocation seeks a rule that is not built in.
func (c *invocation) library() *rule.Library {
	return &rule.Library{Dirs: c.ruleDirs, FallbackDirs: standingRuleDirs(), Budget: c.memory}
}

// standingRuleDirs are those that the next command will have too: LIFE_RULES, and the places of Golly's.
func standingRuleDirs() []string {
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

// findRule resolves --rule, as far as that can be done without a source.
func (c *invocation) findRule() error {
	for _, dir := range c.ruleDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--rule-dir: %s is not a folder", dir)
		}
	}
	if c.ruleText == nil {
		return nil
	}
	text := *c.ruleText
	r, err := c.library().Open(text)
	unknown, unsupported := errors.AsType[*rule.UnsupportedError](err)
	switch {
	case err == nil:
	case unsupported && unknown.Family == "" && slices.ContainsFunc(c.args, mayHoldRule):
		return nil
	case unsupported || errors.As(err, new(*rule.SyntaxError)):
		return badRule(text, err)
	default:
		return err
	}
	if c.history {
		r, _ = r.WithHistory()
	}
	c.rule = &r
	return nil
}

// badRule is the error for the text of --rule, which may have been meant for a file here.
func badRule(text string, err error) error {
	err = usagef("--rule: %w", err)
	if path := text + ".rule"; source.IsFile(path) {
		return withHint(err, "for the file here, give --rule %s", shellQuote(path))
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
func selfContained(doc *formats.Document, d destination) *formats.Document {
	r := doc.Pattern.Rule()
	if !r.HasFile() || doc.EmbedRule {
		return doc
	}
	library := rule.Library{FallbackDirs: standingRuleDirs(), Budget: doc.Pattern.Universe().Stats().Budget}
	if !d.isStdout() {
		library = library.Beside(d.path)
	}
	carrying := *doc
	carrying.EmbedRule = !library.Knows(r)
	return &carrying
}
