package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/search"
)

type searchOptions struct {
	soups, first           search.Index
	root                   string
	symmetry               search.Recipe
	shard                  shard
	saveEvery              time.Duration
	each, merge, keepGoing bool
}

func searchCommand() frame.Command {
	var o searchOptions
	parseIndex := frame.Bounded[search.Index](units.ParseCount, 0, search.MaxIndex, "%s is over the limit of 2^53")
	return frame.Command{
		Name:    "search",
		Args:    "[FILE...]",
		Summary: "run random soups by the million and count what they leave",
		About: `Runs the soups whose seeds are ROOT followed by 0, 1, 2 and so on, with
Catagolue's recipes, and prints the objects that they leave and the soups that
lived longest. Rare finds are noted as they turn up. A soup is counted only
once its outcome is proved; any other is listed. Nothing is sent anywhere.

With -o, the same command goes on from where it was stopped. With --shard,
machines share a search, and --merge adds up their FILEs.`,
		Examples: []string{
			"life search --soups 10000",
			"life search --soups 1e9 --seed mine --symmetry D8_1 -o mine.json",
			"life search --soups 1e9 --seed mine --shard 3/64 -o part3.json",
			"life search --merge part*.json -o all.json",
		},
		Output: "keep the result in `FILE`, as JSON, and go on from what that holds",
		Flags: []frame.Flag{
			frame.ValueFlag(&o.soups, parseIndex, "soups", "", "run `COUNT` soups"),
			frame.ValueFlag(&o.root, parseRoot, "seed", "", "begin each soup's seed with `ROOT` (default: that of the -o file, or a new one)"),
			frame.ValueFlag(&o.first, parseIndex, "first", "0", "number the soups from `INDEX`"),
			frame.WithChoices(search.Recipes(), frame.ValueFlag(&o.symmetry, search.ParseRecipe, "symmetry", "C1", "make soups of Catagolue's `SYMMETRY`")),
			frame.ValueFlag(&o.shard, parseShard, "shard", "0/1", "run only part `I/N` of the soups, counted from 0"),
			frame.ValueFlag(&o.saveEvery, units.ParseDuration, "save-every", "1m", "bring the -o file up to date every `DURATION`"),
			frame.SwitchFlag(&o.each, "each", "print a line of JSON for each soup, and no totals"),
			frame.SwitchFlag(&o.keepGoing, "keep-going", "go on even if most soups explode"),
			frame.SwitchFlag(&o.merge, "merge", "run nothing, but add up the results in the FILEs"),
		},
		Shared: frame.RunsLiveCells | frame.PrintsJSON,
		Run:    files.With(o.run),
	}
}

func parseRoot(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("it is not UTF-8, so JSON could not hold it")
	}
	return text, nil
}

func newSeed() string { return strings.ToLower(rand.Text()[:12]) }

// A shard is one of some equal parts.
type shard struct{ part, parts int64 }

func parseShard(text string) (shard, error) {
	first, second, _ := strings.Cut(text, "/")
	part, partErr := strconv.ParseInt(first, 10, 32)
	parts, partsErr := strconv.ParseInt(second, 10, 32)
	if partErr != nil || partsErr != nil || part < 0 || part >= parts {
		return shard{}, fmt.Errorf("%q is not I/N with I from 0 to N-1, such as 0/8", text)
	}
	return shard{part, parts}, nil
}

func (s shard) of(first, soups search.Index) search.Range {
	start := func(part search.Index) search.Index {
		parts := search.Index(s.parts)
		return first + soups/parts*part + soups%parts*part/parts
	}
	return search.Range{First: start(search.Index(s.part)), End: start(search.Index(s.part + 1))}
}

func (o *searchOptions) run(c *files.Job) error {
	if c.Output != "" && frame.IsStdout(c.Output) {
		c.Output, c.JSON = "", true
	}
	switch {
	case o.merge:
		return mergeResults(c)
	case len(c.Args) > 0:
		return frame.SeeHelp(frame.Usagef("%q is not a flag: a search takes FILEs only with --merge", c.Args[0]), c.Command.Name)
	case !c.IsSet("soups"):
		return frame.SeeHelp(frame.Usagef("say how many soups to run, with --soups COUNT"), c.Command.Name)
	case o.first+o.soups > search.MaxIndex:
		return frame.Usagef("--first and --soups go past the limit of 2^53")
	case o.shard.parts > 1 && !c.IsSet("seed"):
		return frame.Usagef("--shard needs --seed, so that the parts are of one search")
	}
	tally, err := o.begin(c)
	if err != nil {
		return err
	}
	if err := o.count(c, tally); err != nil {
		return err
	}
	if o.each {
		return nil
	}
	return printSearch(c, tally)
}

func (o *searchOptions) wanted() search.Range { return o.shard.of(o.first, o.soups) }

// begin returns an empty result, or the one in the -o file.
func (o *searchOptions) begin(c *files.Job) (*search.Tally, error) {
	fresh := &search.Result{Rule: c.RuleForNew(), Recipe: o.symmetry, Root: o.root}
	earlier, err := openResult(c)
	switch {
	case err != nil:
		return nil, err
	case c.IsSet("seed"):
	case earlier != nil:
		fresh.Root = earlier.Summary().Root
	default:
		fresh.Root = newSeed() + "_"
		c.Note("the seed is %s", fresh.Root)
	}
	tally := search.NewTally(fresh)
	if earlier == nil {
		return tally, nil
	}
	if err := tally.Merge(earlier); err != nil {
		return nil, frame.WithHint(fmt.Errorf("%s holds another search: %w", c.Output, err), "give -o a new name")
	}
	held, wanted := tally.Summary(), o.wanted()
	if n := len(held.Ranges); n > 0 && (held.Ranges[0].First < wanted.First || held.Ranges[n-1].End > wanted.End) {
		err := fmt.Errorf("%s holds soups from %d to %d, but this search is only of %s, from %d on",
			c.Output, held.Ranges[0].First, held.Ranges[n-1].End-1, frame.Plural(int64(wanted.End-wanted.First), "soup"), wanted.First)
		return nil, frame.WithHint(err, "it has been left alone; check --first, --soups and --shard, or give -o a new name")
	}
	c.Note("going on from the %s in %s", frame.Plural(held.Soups(), "soup"), c.Output)
	return tally, nil
}

// count runs the soups that tally lacks, and keeps the -o file up to date.
func (o *searchOptions) count(c *files.Job, tally *search.Tally) error {
	// Never released: an exit is to wait for the last save, and for the message about it.
	c.DelayExit()
	wanted, stats := o.wanted(), c.Universe.Stats()
	monitor := newSearchMonitor(c, tally, wanted)
	defer c.Progress(func() string { return *monitor.status.Load() })()
	options := search.Options{
		Engine:    hashlife.Options{Memory: stats.Budget, Threads: stats.Threads, Kernel: stats.Kernel},
		KeepGoing: o.keepGoing,
		Found:     monitor.found,
		Progress:  monitor.updateStatus,
		SaveEvery: o.saveEvery,
		Save: func() error {
			if err := saveResult(c.SaveCtx, c, tally); err != nil { // no reason to give up days of work
				c.Warn("%s is not up to date: %s", c.Output, frame.Message(err))
			}
			return nil
		},
	}
	if o.each {
		options.GaveUp = func(soup search.Index, why search.Reason) { c.Note("gave up %s: %v", tally.Summary().Seed(soup), why) }
		options.Each = func(soup search.Index, objects map[string]int64) error {
			return frame.WriteJSON(c.Stdout, struct {
				Seed    string           `json:"seed"`
				Objects map[string]int64 `json:"objects"`
			}{tally.Summary().Seed(soup), objects})
		}
	}
	err := c.ExplainStop(tally.Run(c.Ctx, wanted, options))
	result := tally.Summary()
	if err != nil && result.Soups() == 0 {
		return err
	}
	saveErr := saveResult(c.SaveCtx, c, tally)
	if (saveErr != nil || err != nil && c.Output == "") && !o.each && !errors.Is(err, search.ErrUnruly) { // or the work would be lost
		saveErr = cmp.Or(saveErr, printSearch(c, tally))
	}
	return cmp.Or(saveErr, explainStoppedSearch(c, err, result))
}

// explainStoppedSearch adds to the error that stopped a search how far it got.
func explainStoppedSearch(c *files.Job, err error, result *search.Result) error {
	soups := frame.Plural(result.Soups(), "soup")
	switch {
	case errors.Is(err, search.ErrUnruly):
		err = fmt.Errorf("%w under %v: %d of %s could not be counted", err, result.Rule, len(result.Unsettled), soups)
		return frame.WithHint(err, "see one with: %s | life explore -; or add --keep-going", soupCommandLine(result, result.Seed(result.Unsettled[0])))
	case errors.Is(err, frame.ErrInterrupted) || errors.Is(err, frame.ErrTimedOut) || errors.Is(err, context.Canceled):
		if c.Output == "" {
			return frame.WithHint(fmt.Errorf("%w, with %s run", err, soups), "with -o FILE.json, a stopped search can be resumed")
		}
		return frame.WithHint(fmt.Errorf("%w; %s holds %s", err, c.Output, soups), "the same command goes on from there")
	case errors.As(err, new(*hashlife.MemoryError)) && c.Output != "":
		return fmt.Errorf("%w; %s holds %s", err, c.Output, soups)
	}
	return err
}
