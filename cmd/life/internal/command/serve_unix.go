//go:build unix

package command

import "syscall"

// detached starts a process out of reach of this terminal's signals.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
