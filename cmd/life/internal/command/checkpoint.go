package command

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// checkpoint runs a jump, and keeps the last generation reached in a file if
// --checkpoint names one.
type checkpoint struct {
	c     *invocation
	dest  destination // with an empty path, nothing is saved
	every time.Duration
	found *earlierFile // what was in the file, if anything of use

	doc     formats.Document // the name and comments to save
	rule    rule.Rule
	target  *big.Int // the generation at which the jump ends
	saved   *big.Int // the generation of this run that the file holds, if any
	savedAt time.Time
}

func (o *jumpOptions) newCheckpoint(c *invocation) (*checkpoint, error) {
	k := &checkpoint{c: c, every: o.checkpointEvery}
	if o.checkpoint == "" {
		return k, nil
	}
	format, known := formats.FormatOf(o.checkpoint)
	if !known {
		return nil, withHint(usagef("--checkpoint: the extension of %s names no pattern format", o.checkpoint), "use .mc, which holds a pattern of any size")
	}
	k.dest = destination{o.checkpoint, format}
	if err := checkWritable(o.checkpoint); err != nil {
		return nil, err
	}
	if !k.dest.holdsEverything() {
		c.warn("%s cannot hold the generation; a .mc or .rle checkpoint is safer", o.checkpoint)
	} else if fileIdentity(o.checkpoint) != fileIdentity(c.args[0]) {
		k.found = c.examine(o.checkpoint)
	}
	return k, nil
}

// advance takes the loaded pattern n generations on, or returns an error that says
// how far it got and how to go on.
func (k *checkpoint) advance(loaded source.Loaded, n *big.Int) error {
	start := loaded.Pattern.Generation()
	k.rule, k.target, k.savedAt = loaded.Pattern.Rule(), new(big.Int).Add(start, n), time.Now()
	k.doc = formats.Document{Name: loaded.Name, Author: loaded.Author, Comments: loaded.Comments, EmbedRule: loaded.EmbedRule}
	if k.dest.path != "" && !k.dest.holdsEverything() && workbench.HasStates(k.rule) {
		return withHint(fmt.Errorf("%s cannot be a checkpoint under the rule %s", k.dest.path, k.rule), "use .mc, which holds its states")
	}
	if k.dest.holdsEverything() && k.dest.path != "" {
		name := k.c.runOf(loaded)
		k.doc.Comments = append(slices.Clip(k.doc.Comments), source.RunLabel+name)
		k.respectEarlierFile(loaded, name)
	}
	run := k.c.startAdvance(takePattern(loaded.Document), n)
	err := run.wait(func() {
		if p := run.reached.Load(); p.Generation().Cmp(start) > 0 && time.Since(k.savedAt) >= k.every {
			k.save(k.c.ctx, p)
		}
	})
	loaded.Pattern = run.reached.Load()
	if err == nil {
		k.save(k.c.ctx, loaded.Pattern)
		if err = context.Cause(k.c.ctx); err == nil {
			return nil
		}
	}
	return k.stop(err, loaded.Pattern)
}

// stop saves what an unfinished jump has reached, and adds that to the cause.
func (k *checkpoint) stop(cause error, reached *hashlife.Pattern) error {
	// Never released: the exit is to wait for the last word as well as for the file.
	k.c.writing.Add(1)
	slow := time.AfterFunc(grace, func() { k.c.note("saving the checkpoint; interrupt again to give it up") })
	k.save(k.c.lastChance, reached)
	slow.Stop()

	err := fmt.Errorf("%w at generation %s", cause, units.Brief(reached.Generation()))
	if k.c.ctx.Err() == nil { // a failure, which lies somewhere beyond that generation
		err = fmt.Errorf("%w; the jump got to generation %s", cause, units.Brief(reached.Generation()))
	}
	switch {
	case k.saved != nil:
		err = fmt.Errorf("%w; %s holds generation %s", cause, k.dest.path, k.saved)
		return withHint(err, "resume with: %s", k.resumeCommand(cause))
	case k.dest.path == "" && k.c.ctx.Err() != nil:
		return withHint(err, "with --checkpoint FILE.mc, a stopped jump can be resumed")
	}
	return err
}

// save writes p to the file, unless that holds as much. A failure is no reason to
// give up the jump.
func (k *checkpoint) save(ctx context.Context, p *hashlife.Pattern) {
	if k.dest.path == "" || k.saved != nil && p.Generation().Cmp(k.saved) <= 0 {
		return
	}
	k.stepAsideIfBehind(p.Generation())
	doc := k.doc
	doc.Pattern = p
	doc = *selfContained(&doc, k.dest)
	warnings, err := k.write(ctx, &doc)
	if errors.As(err, new(*formats.LimitError)) && k.switchToMacrocell() {
		warnings, err = k.write(ctx, &doc)
	}
	k.savedAt = time.Now()
	if err != nil {
		if ctx.Err() == nil {
			k.c.warn("no checkpoint of generation %s: %s", units.Brief(p.Generation()), message(err))
		}
		return
	}
	if k.saved == nil {
		k.c.warnOf(warnings)
	}
	k.saved = p.Generation()
}

// write does not let a pipe that nobody reads hold up a jump that was told to stop.
func (k *checkpoint) write(ctx context.Context, doc *formats.Document) ([]formats.Warning, error) {
	if k.c.ctx.Err() == nil || !isDevice(k.dest.path) {
		return k.c.encode(ctx, k.dest, doc)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	stalled := time.AfterFunc(patience, func() { giveUp(fmt.Errorf("nothing is reading %s", k.dest.path)) })
	defer stalled.Stop()
	err := k.c.replaceFile(ctx, k.dest.path, func(w io.Writer) (err error) {
		if w = (watchedWriter{w, stalled}); strings.EqualFold(filepath.Ext(k.dest.path), ".gz") {
			packer := gzip.NewWriter(w)
			defer func() { err = cmp.Or(err, packer.Close()) }()
			w = packer
		}
		_, err = formats.Encoder{Format: k.dest.format}.Write(ctx, w, doc)
		return err
	})
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return nil, nil
}

// patience is how long the last checkpoint waits for a pipe to take more.
const patience = time.Second

// A watchedWriter puts off a timer whenever it gets something written.
type watchedWriter struct {
	io.Writer
	stalled *time.Timer
}

func (w watchedWriter) Write(p []byte) (int, error) {
	defer w.stalled.Reset(patience)
	return w.Writer.Write(p)
}

// switchToMacrocell moves a checkpoint that has outgrown its format to a new file
// beside it, unless that name is taken.
func (k *checkpoint) switchToMacrocell() bool {
	path := k.dest.path + formats.Macrocell.Extension()
	if _, err := os.Lstat(path); err == nil || k.dest.format == formats.Macrocell {
		return false
	}
	k.c.warn("the pattern has outgrown %s, so checkpoints go to %s", k.dest.path, path)
	k.dest, k.saved, k.found = destination{path, formats.Macrocell}, nil, nil
	return true
}

func (k *checkpoint) resumeCommand(cause error) string {
	file := k.dest.path
	if isFlag(file) {
		file = "./" + file
	}
	words := []string{"life", "jump", file, k.target.String(), "--until"}
	if !k.dest.holdsEverything() {
		words = []string{"life", "jump", file, new(big.Int).Sub(k.target, k.saved).String()}
		if k.rule != (rule.Rule{}) {
			words = append(words, "--rule", k.rule.String())
		}
	}
	if k.rule.Marked() {
		words = append(words, "--history")
	}
	words = append(words, "--checkpoint", file)
	words = append(words, k.c.typedFlags("output", "format")...)
	if !errors.As(cause, new(*hashlife.MemoryError)) { // or it would fail in the same place
		words = append(words, k.c.typedFlags("memory")...)
	}
	words = append(words, k.c.typedFlags("threads")...)
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}
