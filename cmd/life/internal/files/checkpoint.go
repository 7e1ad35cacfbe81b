package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"time"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Checkpoint runs a jump, and keeps the last generation reached in a file if
// --checkpoint names one. That file belongs to one run, and never goes back in time.
type Checkpoint struct {
	c     *Job
	dest  Destination // with an empty path, nothing is saved
	every time.Duration

	run     string           // the label, if the format has room for a generation
	doc     formats.Document // the name and comments to save
	target  *big.Int         // the generation at which the jump ends
	saved   *big.Int         // the generation of this run that the file holds, if any
	savedAt time.Time
	failed  bool // the last save
	warned  bool // of what the format cannot hold
}

// NewCheckpoint checks and locks the file at path, if that is not empty.
func (c *Job) NewCheckpoint(path string, every time.Duration) (*Checkpoint, error) {
	k := &Checkpoint{c: c, every: every}
	if path == "" {
		return k, nil
	}
	format, known := formats.FormatOf(path)
	if !known {
		return nil, frame.WithHint(frame.Usagef("--checkpoint: the extension of %s names no pattern format", path), "use .mc, which holds a pattern of any size")
	}
	k.dest = Destination{path, format}
	c.checkpoint = k.dest
	if err := c.CheckWritable(path); err != nil {
		return nil, err
	}
	return k, c.Lock(path)
}

// Begin makes sure that the file can take a run from loaded to the target generation.
func (k *Checkpoint) Begin(loaded source.Loaded, target *big.Int) (err error) {
	k.target, k.savedAt = target, time.Now()
	k.doc = formats.Document{Name: loaded.Name, Author: loaded.Author, Comments: loaded.Comments, EmbedRule: loaded.EmbedRule}
	switch r := loaded.Pattern.Rule(); {
	case k.dest.Path == "":
		return nil
	case k.dest.holdsEverything():
		if k.run, err = k.c.runOf(loaded); err != nil {
			return err
		}
	case !resumesWithoutPlaceOrTime(r, k.dest.Format):
		return frame.WithHint(fmt.Errorf("%s cannot be a checkpoint under the rule %s", k.dest.Path, r), "use .mc, which holds all that a run needs")
	default:
		k.c.Warn("%s cannot hold the generation; a .mc or .rle checkpoint is safer", k.dest.Path)
	}
	if loaded.IsFrom(k.dest.Path) {
		return nil
	}
	k.saved, err = k.generationIn(k.dest.Path)
	if k.saved != nil && k.saved.Cmp(loaded.Pattern.Generation()) > 0 {
		k.c.Note("%s already holds generation %s of this run, and is kept unless the jump gets further", k.dest.Path, k.saved)
	}
	return err
}

// resumesWithoutPlaceOrTime reports whether a run goes on as it would have, from one of the plainer formats.
func resumesWithoutPlaceOrTime(r rule.Rule, f formats.Format) bool {
	placeMatters := r.Triangular() || r.Grid().Bounded() && r.Grid().Topology != rule.Torus
	return r.Plain() && !r.Alternates() && !(placeMatters && f == formats.Cells)
}

// generationIn returns the generation of this run that is at path, or nil if nothing is there to lose.
func (k *Checkpoint) generationIn(path string) (*big.Int, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 { // as mktemp leaves it
		return nil, nil
	}
	if run, generation := k.c.checkpointAt(path); run != "" && run == k.run {
		return generation, nil
	}
	return nil, frame.WithHint(fmt.Errorf("%s is not a checkpoint of this run, and has been left alone", path), "give --checkpoint another name, or give that file as SOURCE to go on from it")
}

// labelled returns doc as a checkpoint of this run.
func (k *Checkpoint) labelled(doc formats.Document) *formats.Document {
	if k.run != "" {
		doc.Comments = append(slices.Clip(doc.Comments), source.RunLabel+k.run)
	}
	return &doc
}

// Advance takes the loaded pattern to the target, or returns an error that says
// how far it got and how to go on.
func (k *Checkpoint) Advance(loaded source.Loaded) (err error) {
	start := loaded.Pattern.Generation()
	loaded.Pattern, err = k.c.advanceWatched(TakePattern(loaded.Document), new(big.Int).Sub(k.target, start), func(p *hashlife.Pattern) {
		if p.Generation().Cmp(start) > 0 && time.Since(k.savedAt) >= k.every {
			k.save(k.c.Ctx, p)
		}
	})
	if err == nil {
		k.save(k.c.Ctx, loaded.Pattern)
	}
	if cause := cmp.Or(err, context.Cause(k.c.Ctx)); cause != nil {
		return k.stop(cause, loaded.Pattern)
	}
	return nil
}

// WriteResult writes the end of the jump to the job's Dest. If that is interrupted, it says how to go on.
func (k *Checkpoint) WriteResult(doc *formats.Document) error {
	written := k.c.Prepare(doc)
	if FileIdentity(k.c.Dest.Path) == FileIdentity(k.dest.Path) && !k.c.Bare {
		written = k.labelled(*written) // so that the same command can be run again
	}
	_, err := k.c.WritePrepared(written)
	if err != nil && k.c.Ctx.Err() != nil {
		return k.stop(context.Cause(k.c.Ctx), doc.Pattern)
	}
	return err
}

// CheckSaved fails if the last save did.
func (k *Checkpoint) CheckSaved() error {
	if k.failed {
		return fmt.Errorf("the result is not in %s", k.dest.Path)
	}
	return nil
}

// stop saves what an unfinished jump has reached, and adds that to the cause.
func (k *Checkpoint) stop(cause error, reached *hashlife.Pattern) error {
	// Never released: the exit is to wait for the message as well as for the file.
	k.c.DelayExit()
	slow := time.AfterFunc(frame.StopDelay, func() { k.c.Note("saving the checkpoint; interrupt again to give it up") })
	k.save(k.c.SaveCtx, reached)
	slow.Stop()

	err := fmt.Errorf("%w at generation %s", cause, units.Brief(reached.Generation()))
	if k.c.Ctx.Err() == nil { // a failure, which lies somewhere beyond that generation
		err = fmt.Errorf("%w; the jump got to generation %s", cause, units.Brief(reached.Generation()))
	}
	switch {
	case k.saved != nil:
		err = fmt.Errorf("%w; %s holds generation %s", cause, k.dest.Path, k.saved)
		if k.saved.Cmp(k.target) > 0 {
			return err
		}
		return frame.WithHint(err, "resume with: %s", k.resumeCommand(cause))
	case k.dest.Path == "" && k.c.Ctx.Err() != nil:
		return frame.WithHint(err, "with --checkpoint FILE.mc, a stopped jump can be resumed")
	}
	return err
}

// save writes p to the file, unless that holds as much. A failure is no reason to
// give up the jump.
func (k *Checkpoint) save(ctx context.Context, p *hashlife.Pattern) {
	if k.dest.Path == "" || k.saved != nil && p.Generation().Cmp(k.saved) <= 0 {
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
	k.savedAt, k.failed = time.Now(), err != nil
	if err != nil {
		if ctx.Err() == nil {
			k.c.Warn("no checkpoint of generation %s: %s", units.Brief(p.Generation()), frame.Message(err))
		}
		return
	}
	if !k.warned {
		k.c.warnOf(warnings)
		k.c.noteIfGollyRefuses(k.dest, doc)
	}
	k.saved, k.warned = p.Generation(), true
}

// write does not let a pipe that nobody reads hold up a jump that was told to stop.
func (k *Checkpoint) write(ctx context.Context, doc *formats.Document) ([]formats.Warning, error) {
	const longestWait = time.Second
	if k.c.Ctx.Err() == nil || !IsDevice(k.dest.Path) {
		return k.c.encode(ctx, k.dest, doc)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	stalled := time.AfterFunc(longestWait, func() { giveUp(fmt.Errorf("nothing is reading %s", k.dest.Path)) })
	defer stalled.Stop()
	encoder := formats.Encoder{Format: k.dest.Format, Progress: func() { stalled.Reset(longestWait) }}
	if _, err := encoder.WriteFile(ctx, k.dest.Path, doc); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return nil, nil
}

// switchToMacrocell moves a checkpoint that has outgrown its format to a file
// beside it, unless that belongs to something else.
func (k *Checkpoint) switchToMacrocell() bool {
	path := k.dest.Path + formats.Macrocell.Extension()
	if k.dest.Format == formats.Macrocell || k.c.Lock(path) != nil {
		return false
	}
	saved, err := k.generationIn(path)
	if err != nil {
		return false
	}
	k.c.Warn("the pattern has outgrown %s, so checkpoints go to %s", k.dest.Path, path)
	k.dest, k.saved = Destination{path, formats.Macrocell}, saved
	return true
}

func (k *Checkpoint) resumeCommand(cause error) string {
	file := k.dest.Path
	if frame.IsFlag(file) {
		file = "./" + file
	}
	words := []string{"life", "jump", file, k.target.String(), "--until"}
	if !k.dest.holdsEverything() {
		words = []string{"life", "jump", file, new(big.Int).Sub(k.target, k.saved).String()}
	}
	words = append(words, "--checkpoint", file)
	words = append(words, k.c.TypedFlags("output", "format")...)
	if !errors.As(cause, new(*hashlife.MemoryError)) { // or it would fail in the same place
		words = append(words, k.c.TypedFlags("memory")...)
	}
	words = append(words, k.c.TypedFlags("threads")...)
	return frame.ShellQuote(words...)
}
