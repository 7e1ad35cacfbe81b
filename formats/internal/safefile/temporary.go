package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
)

// A temporary file is locked for as long as its writer lives, so one that is not
// locked was left by a writer that was killed.
const temporaryName = ".life-%016x.part"

// createTemporary makes a locked file. The lock outlasts Close, until unlock.
func createTemporary(folder string, mode fs.FileMode) (f *os.File, unlock func(), err error) {
	for {
		name := filepath.Join(folder, fmt.Sprintf(temporaryName, rand.Uint64()))
		if f, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
			return nil, nil, err
		}
		unlock = lock(f)
		if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			return f, unlock, nil
		}
		// Another writer took it for abandoned before it was locked.
		unlock()
		f.Close()
	}
}

// A largeListing is the last listing of a folder so large that listing it for each of
// many writes would cost more than they do.
type largeListing struct {
	folder string
	at     time.Time
}

var lastLargeListing atomic.Pointer[largeListing]

// removeAbandoned removes the temporary files of dead writers, as far as it may.
func removeAbandoned(folder string) {
	const large, interval = 1000, time.Minute
	if last := lastLargeListing.Load(); last != nil && last.folder == folder && time.Since(last.at) < interval {
		return
	}
	listing, err := os.Open(folder)
	if err != nil {
		return
	}
	defer listing.Close()
	anyTemporary := strings.Replace(temporaryName, "%016x", strings.Repeat("[0-9a-f]", 16), 1)
	for seen := 0; err == nil; {
		var entries []fs.DirEntry
		entries, err = listing.ReadDir(large)
		for _, entry := range entries {
			if isTemporary, _ := filepath.Match(anyTemporary, entry.Name()); isTemporary && entry.Type().IsRegular() {
				removeUnlocked(filepath.Join(folder, entry.Name()))
			}
		}
		seen += len(entries)
		if seen > large {
			lastLargeListing.Store(&largeListing{folder, time.Now()})
		}
	}
}
