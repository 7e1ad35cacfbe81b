package command

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached starts a process out of reach of this console's signals.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
