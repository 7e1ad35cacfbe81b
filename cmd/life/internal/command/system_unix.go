//go:build unix

package command

import (
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func enableEscapes(*os.File) bool { return true }

func checkPipeWritable(path string) error {
	if err := unix.Access(path, unix.W_OK); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// detached starts a process out of reach of this terminal's signals.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
