package command

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// checkpoint runs a jump, and keeps the last generation reached in a file if
// --checkpoint names one.
type checkpoint struct {
	c       *invocation
	dest    destination // with an empty path, nothing is saved
	every   time.Duration
	doc     formats.Document  // the name and comments to save
	target  *big.Int          // the generation at which the jump ends
	saved   *hashlife.Pattern // what the file holds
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
	if !k.holdsGeneration() {
		c.warn("%s cannot hold the generation; a .mc or .rle checkpoint is safer", o.checkpoint)
	}
	return k, checkWritable(o.checkpoint)
}

func (k *checkpoint) holdsGeneration() bool {
	return k.dest.format == formats.RLE || k.dest.format == formats.Macrocell
}

// advance returns doc's pattern after n generations, or an error that says how far
// it got and how to go on.
func (k *checkpoint) advance(doc *formats.Document, n *big.Int) (*hashlife.Pattern, error) {
	k.doc, k.savedAt = *doc, time.Now()
	k.target = new(big.Int).Add(doc.Pattern.Generation(), n)
	run := k.c.startAdvance(doc.Pattern, n)
	err := run.wait(func() {
		if p := run.reached.Load(); p != doc.Pattern && time.Since(k.savedAt) >= k.every {
			k.save(k.c.ctx, p)
		}
	})
	reached := run.reached.Load()
	if err == nil {
		k.save(k.c.ctx, reached)
		if err = context.Cause(k.c.ctx); err == nil {
			return reached, nil
		}
	}
	return nil, k.stop(err, reached)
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
		err = fmt.Errorf("%w; %s holds generation %s", cause, k.dest.path, k.saved.Generation())
		return withHint(err, "resume with: %s", k.resumeCommand())
	case k.dest.path == "" && k.c.ctx.Err() != nil:
		return withHint(err, "with --checkpoint FILE.mc, a stopped jump can be resumed")
	}
	return err
}

// save writes p to the file. A failure is no reason to give up the jump.
func (k *checkpoint) save(ctx context.Context, p *hashlife.Pattern) {
	if k.dest.path == "" || p == k.saved {
		return
	}
	k.doc.Pattern = p
	warnings, err := k.c.encode(ctx, k.dest, &k.doc)
	if errors.As(err, new(*formats.LimitError)) && k.switchToMacrocell() {
		warnings, err = k.c.encode(ctx, k.dest, &k.doc)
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
	k.saved = p
}

// switchToMacrocell moves a checkpoint that has outgrown its format to a new file
// beside it, unless that name is taken.
func (k *checkpoint) switchToMacrocell() bool {
	path := k.dest.path + formats.Macrocell.Extension()
	if _, err := os.Lstat(path); err == nil || k.dest.format == formats.Macrocell {
		return false
	}
	k.c.warn("the pattern has outgrown %s, so checkpoints go to %s", k.dest.path, path)
	k.dest, k.saved = destination{path, formats.Macrocell}, nil
	return true
}

func (k *checkpoint) resumeCommand() string {
	file := k.dest.path
	if isFlag(file) {
		file = "./" + file
	}
	words := []string{"life", "jump", file, k.target.String(), "--until"}
	if !k.holdsGeneration() {
		words = []string{"life", "jump", file, new(big.Int).Sub(k.target, k.saved.Generation()).String()}
		if r := k.saved.Rule(); r != (rule.Rule{}) {
			words = append(words, "--rule", r.String())
		}
	}
	words = append(words, "--checkpoint", file)
	words = append(words, k.c.typedFlags("output", "format", "memory", "threads")...)
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}
