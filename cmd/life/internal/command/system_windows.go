package command

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// enableEscapes makes a console obey escape sequences, and reports whether it can.
func enableEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// checkPipeWritable cannot ask without connecting to the pipe.
func checkPipeWritable(string) error { return nil }

// detached starts a process out of reach of this console's signals.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
