package safefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// copyACL takes from f the access control list that it got from its folder, and if
// keep is set gives it the old file's. It reports whether that has one.
func copyACL(f *os.File, oldPath string, keep bool) (had bool, err error) {
	const name, largest = "system.posix_acl_access", 64 << 10
	unlessAbsent := func(err error) error {
		if err == unix.ENODATA || err == unix.EOPNOTSUPP {
			return nil
		}
		return err
	}
	acl := make([]byte, largest)
	size, err := unix.Getxattr(oldPath, name, acl)
	had = err == nil
	switch {
	case unlessAbsent(err) != nil:
		return false, err
	case had && keep:
		return true, unix.Fsetxattr(int(f.Fd()), name, acl[:size], 0)
	}
	if _, err := unix.Fgetxattr(int(f.Fd()), name, nil); err != nil {
		return had, unlessAbsent(err)
	}
	return had, unix.Fremovexattr(int(f.Fd()), name)
}
