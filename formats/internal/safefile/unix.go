//go:build unix

package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// duplicate copies the descriptor that a name such as /dev/fd/1 stands for.
// Opening that name instead would lose the shell's offset and its append flag.
func duplicate(folder, name string) (f *os.File, ok bool, err error) {
	fd, err := strconv.Atoi(name)
	if err != nil || folder != "/dev/fd" && folder != "/proc/"+strconv.Itoa(os.Getpid())+"/fd" {
		return nil, false, nil
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if fd, err = syscall.Dup(fd); err != nil {
		return nil, true, err
	}
	syscall.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), name), true, nil
}

// lock marks f as being written. Where the file system has no locks, removeUnlocked
// cannot take one either, and so removes nothing.
func lock(f *os.File) (unlock func()) {
	fd, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		fd, unlock = int(f.Fd()), func() {}
	} else {
		unlock = func() { unix.Close(fd) }
	}
	for unix.Flock(fd, unix.LOCK_EX) == unix.EINTR {
	}
	return unlock
}

func removeUnlocked(path string) {
	f, err := os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer f.Close()
	if unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil {
		os.Remove(path)
	}
}

func checkPipeWritable(path string) error { return unix.Access(path, unix.W_OK) }

// checkSticky foresees that a folder such as /tmp will refuse the rename.
func checkSticky(folder string, old fs.FileInfo) error {
	info, err := os.Stat(folder)
	if me := uint32(os.Geteuid()); err == nil && info.Mode()&fs.ModeSticky != 0 && me != 0 && me != idsOf(old).Uid && me != idsOf(info).Uid {
		return fmt.Errorf("%w: in this folder only a file's owner may replace it", fs.ErrPermission)
	}
	return nil
}

func idsOf(info fs.FileInfo) *syscall.Stat_t { return info.Sys().(*syscall.Stat_t) }

// copyAccess gives f as much of the old file's ownership as the user may give, and
// lets nobody do to it what they could not do to that.
func copyAccess(f *os.File, oldPath string, old fs.FileInfo) error {
	was, mode := idsOf(old), old.Mode()
	if f.Chown(int(was.Uid), int(was.Gid)) != nil {
		_ = f.Chown(-1, int(was.Gid))
	}
	now, err := f.Stat()
	if err != nil {
		return err
	}
	if idsOf(now).Uid != was.Uid {
		mode &^= fs.ModeSetuid
	}
	sameGroup := idsOf(now).Gid == was.Gid
	hadACL, err := copyACL(f, oldPath, sameGroup)
	switch {
	case err != nil:
		return fmt.Errorf("cannot keep the access control list: %w", err)
	case sameGroup:
	case hadACL: // which may have shut out anyone but the owner
		mode &= 0o700
	default: // members of either group now count as others, or the reverse
		both := mode & (mode >> 3) & 0o7
		mode = mode&0o700 | both<<3 | both
	}
	_ = f.Chmod(mode) // fails where the file system has no modes to keep
	return nil
}
