package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
	"github.com/life/life/hashlife/search"
)

type searchOptions struct {
	soups, first           search.Index
	root                   string
	symmetry               search.Symmetry
	shard                  shard
	saveEvery              time.Duration
	each, merge, keepGoing bool
	file                   resultFile
}

func searchCommand() command {
	var o searchOptions
	return command{
		name:    "search",
		args:    "[FILE...]",
		summary: "run random soups by the million and count what they leave",
		about: `Runs the soups whose seeds are ROOT followed by 0, 1, 2 and so on, with
Catagolue's recipes, and prints the objects that they leave and the soups that
lived longest. Rare finds are noted as they turn up. A soup is counted only
once its fate is proved; any other is listed. Nothing is sent anywhere.

With -o, the same command goes on from where it was stopped. With --shard,
machines share a search, and --merge adds up their FILEs.`,
		examples: []string{
			"life search --soups 10000",
			"life search --soups 1e9 --seed mine --symmetry D8_1 -o mine.json",
			"life search --soups 1e9 --seed mine --shard 3/64 -o part3.json",
			"life search --merge part*.json -o all.json",
		},
		flags: []cli.Flag{
			valueFlag(&o.soups, parseIndex, "soups", "", "run `COUNT` soups"),
			valueFlag(&o.root, parseRoot, "seed", "", "begin each soup's seed with `ROOT` (default: that of the -o file, or a new one)"),
			valueFlag(&o.first, parseIndex, "first", "0", "number the soups from `INDEX`"),
			offering(search.Symmetries(), valueFlag(&o.symmetry, search.ParseSymmetry, "symmetry", "C1", "make soups of Catagolue's `SYMMETRY`")),
			valueFlag(&o.shard, parseShard, "shard", "0/1", "run only part `I/N` of the soups, counted from 0"),
			outputFlag(&o.file.path, "keep the result in `FILE`, as JSON, and go on from what that holds"),
			valueFlag(&o.saveEvery, units.ParseDuration, "save-every", "1m", "bring the -o file up to date every `DURATION`"),
			switchFlag(&o.each, "each", "print a line of JSON for each soup, and no totals"),
			switchFlag(&o.keepGoing, "keep-going", "go on even if most soups explode"),
			switchFlag(&o.merge, "merge", "run nothing, but add up the results in the FILEs"),
		},
		shared: invents | printsJSON,
		run:    o.run,
	}
}

func parseIndex(text string) (search.Index, error) {
	n, err := units.ParseCount(text)
	if err != nil {
		return 0, err
	} else if n.Cmp(big.NewInt(int64(search.MaxIndex))) > 0 {
		return 0, fmt.Errorf("%s is over the limit of 2^53", text)
	}
	return search.Index(n.Int64()), nil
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

func (o *searchOptions) run(c *invocation) error {
	if o.file.path != "" && isStdout(o.file.path) {
		o.file.path, c.json = "", true
	}
	switch {
	case o.merge:
		return o.mergeFiles(c)
	case len(c.args) > 0:
		return seeHelp(usagef("%q is not a flag: a search takes FILEs only with --merge", c.args[0]), c.command)
	case c.history:
		return usagef("a search counts live cells only, and does not go with --history")
	case !c.isSet("soups"):
		return seeHelp(usagef("say how many soups to run, with --soups COUNT"), c.command)
	case o.first+o.soups > search.MaxIndex:
		return usagef("--first and --soups go past the limit of 2^53")
	case o.shard.parts > 1 && !c.isSet("seed"):
		return usagef("--shard needs --seed, so that the parts are of one search")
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
func (o *searchOptions) begin(c *invocation) (*search.Tally, error) {
	fresh := &search.Result{Rule: *cmp.Or(c.rule, new(rule.Rule)), Symmetry: o.symmetry, Root: o.root}
	earlier, err := o.file.open(c)
	switch {
	case err != nil:
		return nil, err
	case c.isSet("seed"):
	case earlier != nil:
		fresh.Root = earlier.Summary().Root
	default:
		fresh.Root = newSeed() + "_"
		c.note("the seed is %s", fresh.Root)
	}
	tally := search.NewTally(fresh)
	if earlier == nil {
		return tally, nil
	}
	if err := tally.Merge(earlier); err != nil {
		return nil, withHint(fmt.Errorf("%s holds another search: %w", o.file.path, err), "give -o a new name")
	}
	held, wanted := tally.Summary(), o.wanted()
	if n := len(held.Ranges); n > 0 && (held.Ranges[0].First < wanted.First || held.Ranges[n-1].End > wanted.End) {
		err := fmt.Errorf("%s holds soups from %d to %d, but this search is only of %s, from %d on",
			o.file.path, held.Ranges[0].First, held.Ranges[n-1].End-1, plural(int64(wanted.End-wanted.First), "soup"), wanted.First)
		return nil, withHint(err, "it has been left alone; check --first, --soups and --shard, or give -o a new name")
	}
	c.note("going on from the %s in %s", plural(held.Soups(), "soup"), o.file.path)
	return tally, nil
}

// count runs the soups that tally lacks, and keeps the -o file up to date.
func (o *searchOptions) count(c *invocation, tally *search.Tally) error {
	u, err := c.universe()
	if err != nil {
		return err
	}
	// Never released: an exit is to wait for the last save, and for the word on it.
	c.writing.Add(1)
	wanted, stats := o.wanted(), u.Stats()
	meter := newMeter(tally.Summary(), wanted)
	defer c.progress(meter.status)()
	options := search.Options{
		Engine:    hashlife.Options{Memory: stats.Budget, Threads: stats.Threads, Kernel: stats.Kernel},
		KeepGoing: o.keepGoing,
		Found:     newLookout(c, tally).found,
		Progress:  func() { meter.read(tally) },
		SaveEvery: o.saveEvery,
		Save: func() error {
			if err := o.file.save(c.lastChance, c, tally); err != nil { // no reason to give up days of work
				c.warn("%s is not up to date: %s", o.file.path, message(err))
			}
			return nil
		},
	}
	if o.each {
		options.Each = func(soup search.Index, objects map[string]int64) error {
			return writeJSON(c.stdout, struct {
				Seed    string           `json:"seed"`
				Objects map[string]int64 `json:"objects"`
			}{tally.Summary().Seed(soup), objects})
		}
	}
	err = c.explainStop(tally.Run(c.ctx, wanted, options))
	result := tally.Summary()
	if err != nil && result.Soups() == 0 {
		return err
	}
	saveErr := o.file.save(c.lastChance, c, tally)
	if (saveErr != nil || err != nil && o.file.path == "") && !o.each && !errors.Is(err, search.ErrUnruly) { // or the work would be lost
		saveErr = cmp.Or(saveErr, printSearch(c, tally))
	}
	return cmp.Or(saveErr, o.explain(err, result))
}

// explain adds to the error that stopped a search how far it got.
func (o *searchOptions) explain(err error, result *search.Result) error {
	soups := plural(result.Soups(), "soup")
	switch {
	case errors.Is(err, search.ErrUnruly):
		err = fmt.Errorf("%w under %v: %d of %s could not be counted", err, result.Rule, len(result.Unsettled), soups)
		return withHint(err, "see one with: %s | life explore -; or add --keep-going", soupCommandLine(result, result.Seed(result.Unsettled[0])))
	case errors.Is(err, errInterrupted) || errors.Is(err, errTimedOut) || errors.Is(err, context.Canceled):
		if o.file.path == "" {
			return withHint(fmt.Errorf("%w, with %s run", err, soups), "with -o FILE.json, a stopped search can be resumed")
		}
		return withHint(fmt.Errorf("%w; %s holds %s", err, o.file.path, soups), "the same command goes on from there")
	case errors.As(err, new(*hashlife.MemoryError)) && o.file.path != "":
		return fmt.Errorf("%w; %s holds %s", err, o.file.path, soups)
	}
	return err
}
