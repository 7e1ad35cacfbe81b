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

// A target is a file that a command is going to write.
type target struct {
	path   string
	format *formats.Format // nil for a picture or a chart
}

// checkOverwrites fails if a target is the file of a source, and would lose something in it.
func (c *Job) checkOverwrites(loaded source.Loaded) error {
	for _, t := range c.targets {
		if frame.IsStdout(t.path) || !loaded.IsFrom(t.path) {
			continue
		}
		err := fmt.Errorf("%s is not written over, since that would lose its pattern", t.path)
		if t.format != nil {
			err = source.CheckOverwrite(c.Ctx, t.path, c.withLabels(loaded.Document, *t.format), *t.format)
		}
		if err != nil {
			return frame.WithHint(err, "write to another file")
		}
	}
	return nil
}

// AlreadyHolds reports whether writing doc would leave the file as it is.
func (c *Job) AlreadyHolds(d Destination, doc *formats.Document) bool {
	file, err := os.Open(d.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	before, after := sha256.New(), sha256.New()
	_, readErr := io.Copy(before, file)
	_, writeErr := formats.Encoder{Format: d.Format}.Write(c.Ctx, after, doc)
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

// CheckProgress fails if writing a generation of a source to path would replace a later checkpoint of its run.
func (c *Job) CheckProgress(path string, loaded source.Loaded, generation *big.Int) error {
	savedRun, saved := c.checkpointAt(path)
	if savedRun == "" || saved.Cmp(generation) <= 0 {
		return nil
	}
	run, err := c.runOf(loaded)
	if err == nil && run == savedRun {
		return frame.WithHint(fmt.Errorf("%s is not written over, since it holds the later generation %s of this run", path, saved), "write to another file")
	}
	return err
}
