// Package safefile writes files whole or not at all, and keeps reads and writes
// that may block for ever, such as those of pipes, open to cancellation.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 40

// Replace gives the file at path the content that write produces. A regular file
// is written under another name in its folder and renamed once it is complete.
// What cannot be renamed over (a device, a pipe, an open descriptor) is written
// in place. Errors of the file system name path; write's own pass unchanged.
func Replace(ctx context.Context, path string, write func(io.Writer) error) error {
	target, descriptor, err := resolve(path)
	if err != nil {
		return Named(path, err)
	}
	if descriptor != nil {
		return writeInPlace(ctx, path, descriptor, write)
	}
	old, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return writeAndRename(ctx, path, target, nil, write)
	}
	if err != nil {
		return Named(path, err)
	}
	if old.Mode()&fs.ModeNamedPipe != 0 {
		if err := checkPipeWritable(path); err != nil {
			return Named(path, err)
		}
		return writeInPlace(ctx, path, nil, write)
	}
	// Opening it also honours a read-only file, which a rename would not.
	f, err := Open(ctx, path, os.O_WRONLY)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return writeInPlace(ctx, path, f, write)
	}
	f.Close()
	return writeAndRename(ctx, path, target, old, write)
}

// resolve follows symbolic links to the name of the file itself, which need not
// exist, or to one of the process's descriptors, of which it returns a duplicate.
func resolve(path string) (target string, descriptor *os.File, err error) {
	if path == "" {
		return "", nil, errors.New("the file name is empty")
	}
	for range maxLinks {
		// Split, unlike Dir, leaves "link/.." for the file system to interpret.
		folder, name := filepath.Split(path)
		realFolder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", nil, missingFolder(filepath.Clean(folder))
		}
		if err != nil {
			return "", nil, err
		}
		if f, ok, err := duplicate(realFolder, name); ok {
			return "", f, err
		}
		path = filepath.Join(realFolder, name)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil, nil // not a link
		}
		path = link
		if !filepath.IsAbs(link) {
			path = realFolder + string(filepath.Separator) + link
		}
	}
	return "", nil, errors.New("too many levels of symbolic links")
}

type missingFolder string

func (m missingFolder) Error() string { return "the folder " + string(m) + " does not exist" }
func (missingFolder) Unwrap() error   { return fs.ErrNotExist }

// writeInPlace closes f. If that is nil, it opens the pipe at path only once there is
// something to read, so that an early failure need not wait for a reader.
func writeInPlace(ctx context.Context, path string, f *os.File, write func(io.Writer) error) error {
	w := transfer(func(p []byte) (_ int, err error) {
		if f == nil {
			if f, err = Open(ctx, path, os.O_WRONLY); err != nil {
				return 0, err
			}
		}
		return namedWriter(ctx, path, f).Write(p)
	})
	err := write(w)
	if err == nil && f == nil {
		_, err = w.Write(nil) // the reader of empty content waits for its end too
	}
	return cmp.Or(err, Named(path, f.Close()))
}

func writeAndRename(ctx context.Context, path, target string, old fs.FileInfo, write func(io.Writer) error) (err error) {
	folder, mode := filepath.Dir(target), fs.FileMode(0o666)
	if old != nil {
		if err := checkSticky(folder, old); err != nil {
			return Named(path, err)
		}
		mode = 0o600 // until it has the old file's owner and mode
	}
	removeAbandoned(folder)
	temporary, unlock, err := createTemporary(folder, mode)
	if err != nil {
		return Named(path, err)
	}
	defer unlock()
	discard := func() {
		temporary.Close()
		os.Remove(temporary.Name())
	}
	defer discard()
	if old != nil { // first, since this uses the descriptor, which must not be closed meanwhile
		if err := copyAccess(temporary, target, old); err != nil {
			return Named(path, err)
		}
	}
	// At once, since the program may exit without waiting for a write that takes no notice of ctx.
	stop := context.AfterFunc(ctx, discard)
	defer func() {
		if !stop() && err != nil {
			err = ctx.Err() // and not that the file is gone
		}
	}()
	if err := write(namedWriter(ctx, path, temporary)); err != nil {
		return err
	}
	if err := temporary.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return Named(path, err)
	}
	if err := cmp.Or(temporary.Close(), ctx.Err()); err != nil {
		return Named(path, err)
	}
	return Named(path, os.Rename(temporary.Name(), target))
}

// namedWriter is Writer with errors that name path.
func namedWriter(ctx context.Context, path string, f *os.File) io.Writer {
	w := Writer(ctx, f)
	return transfer(func(p []byte) (int, error) {
		n, err := w.Write(p)
		return n, Named(path, err)
	})
}

// Named words an error of the file system as "path: cause", which hides the
// system call and any temporary name. Cancellation and nil pass unchanged.
func Named(path string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	if path == "" {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
