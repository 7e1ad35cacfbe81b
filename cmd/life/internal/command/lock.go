package command

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/life/life/cmd/life/internal/source"
)

// fileLocks keep other jumps and searches off the files of this one. A file is
// replaced by renaming, which would lose a lock, so that is on a hidden file beside it.
type fileLocks struct {
	mutex sync.Mutex
	held  map[string]*flock.Flock // by fileIdentity
}

// take fails at once if another process has the file. Where there can be no lock, it goes on without.
func (l *fileLocks) take(path string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	identity := fileIdentity(path)
	if isStdout(path) || isDevice(path) || l.held[identity] != nil {
		return nil
	}
	for {
		lock := flock.New(lockFileOf(path), flock.SetPermissions(0o666))
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			_ = os.Remove(lock.Path()) // if it was made, it is of no use
			return nil
		case !locked:
			return withHint(fmt.Errorf("%s is in use by another jump or search", path), "wait for that, or use another file")
		case stillExists(lock):
			if l.held == nil {
				l.held = map[string]*flock.Flock{}
			}
			l.held[identity] = lock
			return nil
		}
		_ = lock.Unlock() // its last holder removed it just before we locked it
	}
}

// takeIfPresent is take for a file that is written only once, and so just has to keep off another's.
func (l *fileLocks) takeIfPresent(path string) error {
	if isStdout(path) || !source.IsFile(lockFileOf(path)) {
		return nil
	}
	return l.take(path)
}

func lockFileOf(path string) string {
	folder, name := filepath.Split(fileIdentity(path))
	return filepath.Join(folder, "."+name+".life-lock")
}

func stillExists(lock *flock.Flock) bool {
	locked, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	return os.SameFile(locked, named)
}

// release gives up every lock. A hidden file that is left behind does no harm.
func (l *fileLocks) release() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, lock := range l.held {
		stillOpen := os.Remove(lock.Path()) != nil // Windows removes no open file
		_ = lock.Unlock()
		if stillOpen {
			_ = os.Remove(lock.Path())
		}
	}
}
