package main

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// The C library, which a plain go build links, gives each thread 64 MiB of addresses for malloc and a stack
// of 8 MiB. Under ulimit -v, Go dies once a thread finds none left. The library reads its settings only
// at the start, so the program starts again with smaller ones, before it has any more threads.
func init() {
	const firstStack = "LIFE_RESTARTED_FROM_STACK"
	var stack, addresses unix.Rlimit
	if runtime.NumCgoCall() == 0 || unix.Getrlimit(unix.RLIMIT_STACK, &stack) != nil {
		return
	}
	if first := os.Getenv(firstStack); first != "" {
		_, _ = fmt.Sscan(first, &stack.Cur)
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &stack) // for a browser, which inherits it
		os.Unsetenv(firstStack)
		return
	}
	if unix.Getrlimit(unix.RLIMIT_AS, &addresses) != nil || addresses.Cur == unix.RLIM_INFINITY {
		return
	}
	program, err := os.Executable()
	if err != nil {
		return
	}
	os.Setenv("MALLOC_ARENA_MAX", "1")
	os.Setenv(firstStack, fmt.Sprint(stack.Cur))
	small := unix.Rlimit{Cur: min(256<<10, stack.Cur), Max: stack.Max} // Go code has stacks of its own
	// A long command line needs the first stack. If that fails too, the program goes on as it is.
	for _, limit := range []unix.Rlimit{small, stack} {
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &limit)
		_ = syscall.Exec(program, os.Args, os.Environ())
	}
}
