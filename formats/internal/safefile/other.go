//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// Only Unix has names for descriptors, and owners that a rename loses.

func duplicate(folder, name string) (f *os.File, ok bool, err error) { return nil, false, nil }

func copyOwner(*os.File, fs.FileInfo) {}
