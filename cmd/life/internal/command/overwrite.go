package command

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
)

// This file keeps a write from destroying what cannot be had back.

// A target is a file that a command is going to write.
type target struct {
	path   string
	format *formats.Format // nil for a picture or a chart
}

// checkOverwrites fails if a target is the file of a source, and would lose something in it.
func (c *invocation) checkOverwrites(loaded source.Loaded) error {
	for _, t := range c.targets {
		if isStdout(t.path) || !loaded.IsFrom(t.path) {
			continue
		}
		err := fmt.Errorf("%s is not written over, since that would lose its pattern", t.path)
		if t.format != nil {
			err = source.CheckOverwrite(c.ctx, t.path, c.labels.apply(loaded.Document, *t.format), *t.format)
		}
		if err != nil {
			return withHint(err, "write to another file")
		}
	}
	return nil
}

// alreadyHolds reports whether writing doc would leave the file as it is.
func (c *invocation) alreadyHolds(d destination, doc *formats.Document) bool {
	file, err := os.Open(d.path)
	if err != nil {
		return false
	}
	defer file.Close()
	before, after := sha256.New(), sha256.New()
	_, readErr := io.Copy(before, file)
	_, writeErr := formats.Encoder{Format: d.format}.Write(c.ctx, after, doc)
	return readErr == nil && writeErr == nil && bytes.Equal(before.Sum(nil), after.Sum(nil))
}

// runOf names a run by its rule and a digest of the pattern that it first started
// from, however often it has been resumed since.
func (c *invocation) runOf(loaded source.Loaded) (string, error) {
	under := " under " + loaded.Pattern.Rule().String()
	if strings.HasSuffix(loaded.Run, under) {
		return loaded.Run, nil
	}
	digest := sha256.New()
	_, err := formats.Encoder{Format: formats.Macrocell}.Write(c.ctx, digest, &formats.Document{Pattern: loaded.Pattern, EmbedRule: true})
	return fmt.Sprintf("%.16x%s", digest.Sum(nil), under), err
}

// checkpointAt returns the run and the generation of the checkpoint at path. For any other file, run is empty.
func (c *invocation) checkpointAt(path string) (run string, generation *big.Int) {
	if isStdout(path) || !source.IsFile(path) || isDevice(path) {
		return "", nil
	}
	head, err := source.Loader{Universe: c.sharedUniverse, Options: formats.Decoder{HeadOnly: true}}.Load(c.ctx, path)
	if err != nil {
		return "", nil
	}
	return head.Run, head.Pattern.Generation()
}

// checkProgress fails if writing a generation of a source to path would replace a later checkpoint of its run.
func (c *invocation) checkProgress(path string, loaded source.Loaded, generation *big.Int) error {
	savedRun, saved := c.checkpointAt(path)
	if savedRun == "" || saved.Cmp(generation) <= 0 {
		return nil
	}
	run, err := c.runOf(loaded)
	if err == nil && run == savedRun {
		return withHint(fmt.Errorf("%s is not written over, since it holds the later generation %s of this run", path, saved), "write to another file")
	}
	return err
}
