//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// Only Unix has names for descriptors and sticky folders. Windows needs no lock,
// since it refuses to remove a file that is open.

func duplicate(folder, name string) (f *os.File, ok bool, err error) { return nil, false, nil }

// checkPipeWritable cannot ask without connecting to the pipe.
func checkPipeWritable(string) error { return nil }

func checkSticky(string, fs.FileInfo) error { return nil }

func lock(*os.File) (unlock func()) { return func() {} }

func removeUnlocked(path string) { os.Remove(path) }
