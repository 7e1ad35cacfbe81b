package files

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
)

// This file keeps a write from destroying what cannot be had back.

// checkOverwrites fails if the job is going to write over the file of a source, and would lose something in it.
func (c *Job) checkOverwrites(loaded source.Loaded) (err error) {
	isSource := func(path string) bool { return !frame.IsStdout(path) && loaded.IsFrom(path) }
	if c.Command.Output != "" && isSource(c.Output) {
		err = fmt.Errorf("%s is not written over, since that would lose its pattern", c.Output)
	}
	for _, d := range []Destination{c.Dest, c.checkpoint} {
		if err == nil && isSource(d.Path) {
			err = source.CheckOverwrite(c.Ctx, d.Path, c.withLabels(loaded.Document, d.Format), d.Format)
		}
	}
	return frame.WithHint(err, "write to another file")
}

// AlreadyHolds reports whether writing doc would leave Dest as it is.
func (c *Job) AlreadyHolds(doc *formats.Document) bool {
	file, err := os.Open(c.Dest.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	before, after := sha256.New(), sha256.New()
	_, readErr := io.Copy(before, file)
	_, writeErr := formats.Encoder{Format: c.Dest.Format}.Write(c.Ctx, after, doc)
	return readErr == nil && writeErr == nil && bytes.Equal(before.Sum(nil), after.Sum(nil))
}

// runOf names a run by its rule and a digest of the pattern that it first started
// from, however often it has been resumed since.
func (c *Job) runOf(loaded source.Loaded) (string, error) {
	under := " under " + loaded.Pattern.Rule().String()
	if strings.HasSuffix(loaded.Run, under) {
		return loaded.Run, nil
	}
	digest := sha256.New()
	_, err := formats.Encoder{Format: formats.Macrocell}.Write(c.Ctx, digest, &formats.Document{Pattern: loaded.Pattern, EmbedRule: true})
	return fmt.Sprintf("%.16x%s", digest.Sum(nil), under), err
}

// checkpointAt returns the run and the generation of the checkpoint at path. For any other file, run is empty.
func (c *Job) checkpointAt(path string) (run string, generation *big.Int) {
	if frame.IsStdout(path) || !source.IsFile(path) || IsDevice(path) {
		return "", nil
	}
	head, err := source.Loader{Universe: c.Universe, Options: formats.Decoder{HeadOnly: true}}.Load(c.Ctx, path)
	if err != nil {
		return "", nil
	}
	return head.Run, head.Pattern.Generation()
}

// CheckProgress fails if writing a generation of a source to Dest would replace a later checkpoint of its run.
func (c *Job) CheckProgress(loaded source.Loaded, generation *big.Int) error {
	savedRun, saved := c.checkpointAt(c.Dest.Path)
	if savedRun == "" || saved.Cmp(generation) <= 0 {
		return nil
	}
	run, err := c.runOf(loaded)
	if err == nil && run == savedRun {
		return frame.WithHint(fmt.Errorf("%s is not written over, since it holds the later generation %s of this run", c.Dest.Path, saved), "write to another file")
	}
	return err
}
