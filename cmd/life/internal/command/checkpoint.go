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
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// checkpoint runs a jump, and keeps the last generation reached in a file if
// --checkpoint names one. That file belongs to one run, and never goes back in time.
type checkpoint struct {
	c     *invocation
	dest  destination // with an empty path, nothing is saved
	every time.Duration

	run     string           // the label, if the format has room for a generation
	doc     formats.Document // the name and comments to save
	target  *big.Int         // the generation at which the jump ends
	saved   *big.Int         // the generation of this run that the file holds, if any
	savedAt time.Time
	failure error // of the last save
	warned  bool  // of what the format cannot hold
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
	c.targets = append(c.targets, target{o.checkpoint, &format})
	if err := checkWritable(o.checkpoint); err != nil {
		return nil, err
	}
	return k, c.locks.take(o.checkpoint)
}

// begin makes sure that the file can take a run from loaded to the target generation.
func (k *checkpoint) begin(loaded source.Loaded, target *big.Int) (err error) {
	k.target, k.savedAt = target, time.Now()
	k.doc = formats.Document{Name: loaded.Name, Author: loaded.Author, Comments: loaded.Comments, EmbedRule: loaded.EmbedRule}
	switch r := loaded.Pattern.Rule(); {
	case k.dest.path == "":
		return nil
	case k.dest.holdsEverything():
		if k.run, err = k.c.runOf(loaded); err != nil {
			return err
		}
	case !resumesWithoutPlaceOrTime(r, k.dest.format):
		return withHint(fmt.Errorf("%s cannot be a checkpoint under the rule %s", k.dest.path, r), "use .mc, which holds all that a run needs")
	default:
		k.c.warn("%s cannot hold the generation; a .mc or .rle checkpoint is safer", k.dest.path)
	}
	if loaded.IsFrom(k.dest.path) {
		return nil
	}
	if k.saved, err = k.generationIn(k.dest.path); k.saved != nil && k.saved.Cmp(loaded.Pattern.Generation()) > 0 {
		k.c.note("%s already holds generation %s of this run, and is kept unless the jump gets further", k.dest.path, k.saved)
	}
	return err
}

// resumesWithoutPlaceOrTime reports whether a run goes on as it would have, from one of the plainer formats.
func resumesWithoutPlaceOrTime(r rule.Rule, f formats.Format) bool {
	placeMatters := r.Grid().Bounded() && r.Grid().Topology != rule.Torus
	return r.Plain() && !r.Alternates() && !(placeMatters && f == formats.Cells)
}

// generationIn returns the generation of this run that is at path, or nil if nothing is there to lose.
func (k *checkpoint) generationIn(path string) (*big.Int, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 { // as mktemp leaves it
		return nil, nil
	}
	if run, generation := k.c.checkpointAt(path); run != "" && run == k.run {
		return generation, nil
	}
	return nil, withHint(fmt.Errorf("%s is not a checkpoint of this run, and has been left alone", path), "give --checkpoint another name, or give that file as SOURCE to go on from it")
}

// labelled returns doc as a checkpoint of this run.
func (k *checkpoint) labelled(doc formats.Document) *formats.Document {
	if k.run != "" {
		doc.Comments = append(slices.Clip(doc.Comments), source.RunLabel+k.run)
	}
	return &doc
}

// advance takes the loaded pattern to the target, or returns an error that says
// how far it got and how to go on.
func (k *checkpoint) advance(loaded source.Loaded) error {
	start := loaded.Pattern.Generation()
	n := new(big.Int).Sub(k.target, start)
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
		if k.saved.Cmp(k.target) > 0 {
			return err
		}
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
	doc := k.labelled(k.doc)
	doc.Pattern = p
	doc = selfContained(doc, k.dest)
	warnings, err := k.write(ctx, doc)
	if errors.As(err, new(*formats.LimitError)) && k.switchToMacrocell() {
		k.save(ctx, p)
		return
	}
	k.savedAt, k.failure = time.Now(), err
	if err != nil {
		if ctx.Err() == nil {
			k.c.warn("no checkpoint of generation %s: %s", units.Brief(p.Generation()), message(err))
		}
		return
	}
	if !k.warned {
		k.c.warnOf(warnings)
	}
	k.saved, k.warned = p.Generation(), true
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

// switchToMacrocell moves a checkpoint that has outgrown its format to a file
// beside it, unless that belongs to something else.
func (k *checkpoint) switchToMacrocell() bool {
	path := k.dest.path + formats.Macrocell.Extension()
	if k.dest.format == formats.Macrocell || k.c.locks.take(path) != nil {
		return false
	}
	saved, err := k.generationIn(path)
	if err != nil {
		return false
	}
	k.c.warn("the pattern has outgrown %s, so checkpoints go to %s", k.dest.path, path)
	k.dest, k.saved = destination{path, formats.Macrocell}, saved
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
