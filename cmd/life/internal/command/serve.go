package command

import (
	"fmt"
	"os/exec"
	"runtime"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/web"
)

type serveOptions struct {
	control.Options
	port   int
	noOpen bool
}

func serveCommand() frame.Command {
	var o serveOptions
	return frame.Command{
		Name:    "serve",
		Args:    "[SOURCE]",
		Summary: "watch, steer and edit a pattern in a browser",
		About: `Serves the explorer as a page, prints its address and opens it. With no
SOURCE, the page explains the rules and offers the classroom, nine classics
and the catalog. Ctrl-C stops the server.

It listens on 127.0.0.1 only. The address holds a secret, which is new each
time and keeps out other pages and other users of this machine.`,
		Examples: []string{"life serve", "life serve gosper --step 1e6 --follow", "life serve big.mc --port 8080 --no-open"},
		Flags: append(workbenchFlags(&o.Options, web.Zooms),
			frame.ValueFlag(&o.port, frame.IntBetween(0, 65535), "port", "", "listen on port `N` (default: any free one)"),
			frame.SwitchFlag(&o.noOpen, "no-open", "print the address, but open no browser"),
		),
		Shared: frame.Runs,
		Run:    files.With(o.run),
	}
}

func (o *serveOptions) run(c *files.Job) error {
	if err := prepareWorkbench(c, &o.Options); err != nil {
		return err
	}
	server, err := web.Listen(o.port)
	if err != nil {
		return frame.WithHint(err, "give another --port, or none for any free one")
	}
	// The engine has counted its threads by now. With spare ones, input and drawing never queue behind a step.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	// Drawings must be rescued before an interrupt may end the program.
	defer c.DelayExit()()
	fmt.Fprintln(c.Stdout, server.Address())
	c.Note("serving at that address; Ctrl-C stops")
	if !o.noOpen {
		go func() {
			browser := browserCommand(server.Invitation())
			browser.SysProcAttr = detached() // or Ctrl-C would close it, with all its tabs
			err := browser.Run()
			if err != nil && c.Ctx.Err() == nil {
				c.Note("could not open a browser (%v); open the address yourself", err)
			}
		}()
	}
	return server.Serve(c.Ctx, o.Options)
}

// browserCommand opens an address in the user's browser.
func browserCommand(address string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", address)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	return exec.Command("xdg-open", address)
}
