package command

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// An earlierFile is what a jump finds under the name of its checkpoint. If that is
// further on than the jump has got, it is one of three things:
//
//   - of the same run, as its label proves: it stands as this jump's checkpoint;
//   - of another, as its rule or its words show: it is replaced, like any destination;
//   - of either: it is kept, and this jump's checkpoint goes beside it.
type earlierFile struct {
	generation *big.Int // nil if the file is too large to tell
	run        string
	rule       rule.Rule
	words      []string
}

// examine returns nil if there is no pattern at path.
func (c *invocation) examine(path string) *earlierFile {
	u, err := c.universe()
	if err != nil || !source.IsFile(path) || isDevice(path) {
		return nil
	}
	loaded, err := source.Loader{Universe: u, Library: c.library(), History: c.history}.Load(c.ctx, path)
	if errors.As(err, new(*hashlife.MemoryError)) || c.ctx.Err() != nil {
		return &earlierFile{}
	} else if err != nil {
		return nil
	}
	return &earlierFile{loaded.Pattern.Generation(), loaded.Run, loaded.Pattern.Rule(), wordsOf(loaded.Document)}
}

// wordsOf returns what a document says, less what writing it would change.
func wordsOf(doc *formats.Document) []string {
	return strings.Fields(formats.Printable(strings.Join(append([]string{doc.Name, doc.Author}, doc.Comments...), " ")))
}

// runOf names a run by its rule and a digest of the pattern that it first started
// from, however often it has been resumed since.
func (c *invocation) runOf(loaded source.Loaded) string {
	under := " under " + loaded.Pattern.Rule().String()
	if strings.HasSuffix(loaded.Run, under) {
		return loaded.Run
	}
	digest := sha256.New()
	if _, err := (formats.Encoder{Format: formats.Macrocell}).Write(c.ctx, digest, &formats.Document{Pattern: loaded.Pattern, EmbedRule: true}); err != nil {
		return rand.Text() + under // like no other
	}
	return fmt.Sprintf("%.16x%s", digest.Sum(nil), under)
}

// respectEarlierFile decides, before the run, which of the three the file is.
func (k *checkpoint) respectEarlierFile(loaded source.Loaded, run string) {
	switch found := k.found; {
	case found == nil || found.generation == nil:
	case found.generation.Cmp(loaded.Pattern.Generation()) <= 0:
		k.found = nil
	case found.run == run && found.generation.Cmp(k.target) <= 0:
		k.c.warn("%s already holds generation %s of this run, and is kept unless the jump gets further", k.dest.path, found.generation)
		k.found, k.saved = nil, found.generation
	case found.run != run && (found.rule != k.rule || !slices.Equal(found.words, wordsOf(loaded.Document))):
		k.c.warn("%s holds generation %s of another pattern or rule, which this jump replaces", k.dest.path, found.generation)
		k.found = nil
	}
}

// stepAsideIfBehind moves the checkpoint to a new name, if saving this generation
// might destroy a later one.
func (k *checkpoint) stepAsideIfBehind(generation *big.Int) {
	found := k.found
	if k.found = nil; found == nil || found.generation != nil && found.generation.Cmp(generation) <= 0 {
		return
	}
	holds := "may hold a later generation"
	if found.generation != nil {
		holds = fmt.Sprintf("holds the later generation %s", found.generation)
	}
	path := freeNameBeside(k.dest.path)
	k.c.warn("%s %s and is kept, so checkpoints go to %s", k.dest.path, holds, path)
	if found.generation == nil || found.generation.Cmp(k.target) <= 0 {
		k.c.note("if %s is of this run, resume from it instead", k.dest.path)
	}
	k.dest.path = path
}

// freeNameBeside returns a name such as saved-2.mc.gz for saved.mc.gz.
func freeNameBeside(path string) string {
	extension := filepath.Ext(path)
	if strings.EqualFold(extension, ".gz") {
		extension = filepath.Ext(strings.TrimSuffix(path, extension)) + extension
	}
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
