package files

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/source"
)

// Lock keeps other jumps and searches off a file until the exit, and fails at once if another has it.
// Where there can be no lock, it goes on without. A file is replaced by renaming, which would
// lose a lock, so that is on a hidden file beside it.
func (c *Job) Lock(path string) error {
	identity := FileIdentity(path)
	if frame.IsStdout(path) || IsDevice(path) || c.locked[identity] {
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
			return frame.WithHint(fmt.Errorf("%s is in use by another jump or search", path), "wait for that, or use another file")
		case stillExists(lock):
			c.locked[identity] = true
			c.AtExit(func() { unlock(lock) })
			return nil
		}
		_ = lock.Unlock() // its last holder removed it just before we locked it
	}
}

// lockIfInUse is Lock for a file that is written only once, and so just has to keep off another's.
func (c *Job) lockIfInUse(path string) error {
	if frame.IsStdout(path) || !source.IsFile(lockFileOf(path)) {
		return nil
	}
	return c.Lock(path)
}

func lockFileOf(path string) string {
	folder, name := filepath.Split(FileIdentity(path))
	return filepath.Join(folder, "."+name+".life-lock")
}

func stillExists(lock *flock.Flock) bool {
	locked, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	return os.SameFile(locked, named)
}

// unlock also removes the hidden file. One that is left behind does no harm.
func unlock(lock *flock.Flock) {
	stillOpen := os.Remove(lock.Path()) != nil // Windows removes no open file
	_ = lock.Unlock()
	if stillOpen {
		_ = os.Remove(lock.Path())
	}
}

// FileIdentity is equal for two paths that would be one file: through a link, or
// on systems whose file names usually ignore case.
func FileIdentity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}
