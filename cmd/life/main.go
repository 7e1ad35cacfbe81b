// Life runs Conway's Game of Life and its relatives to any generation, converts
// pattern files, and says what a pattern is. Run "life help" for the commands.
package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/life/life/cmd/life/internal/command"
	"github.com/life/life/cmd/life/internal/frame"
	_ "github.com/life/life/cmd/life/internal/startup" // for its init
)

func main() {
	// A closed pipe then shows up as a write error, which ends the run in good order.
	signal.Ignore(syscall.SIGPIPE)

	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	os.Exit(frame.Run(command.All(), os.Args[1:], interrupts))
}
