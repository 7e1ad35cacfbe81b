//go:build unix && !linux

package safefile

import "os"

// copyACL does nothing: here only the C library can reach an access control list.
func copyACL(*os.File, string, bool) (had bool, err error) { return false, nil }
