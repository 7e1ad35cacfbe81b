//go:build !unix && !windows

package safefile

import (
	"io/fs"
	"os"
)

func copyAccess(f *os.File, _ string, old fs.FileInfo) error {
	_ = f.Chmod(old.Mode()) // fails where the file system has no modes to keep
	return nil
}
