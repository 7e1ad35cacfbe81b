//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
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

// copyOwner keeps as much of the old file's ownership as the user may give.
func copyOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && f.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = f.Chown(-1, int(stat.Gid))
	}
}
