// Package web is the browser's view of a workbench, behind `life serve`.
//
// The page, in the folder of that name, only draws and sends input. All else is
// here: one goroutine, the controller's loop, owns the bench and the camera. It
// sends the page two things over a WebSocket:
//
//   - a state (state.go), small and at once, which also says where each sheet lies on the screen;
//   - sheets (sheet.go), the pixels of a window onto the world, which are captured away from the loop.
//
// So panning and zooming never wait for cells: the last sheet moves until a new one comes.
// Files, pictures and the catalog go by plain requests (routes.go), all behind guard.go.
package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/life/life/cmd/life/internal/control"
)

// A Server listens on the loopback interface, for those who know its secret.
type Server struct {
	listener net.Listener
	guard    *guard
}

// Listen opens a port of 127.0.0.1, or any free one if that is 0.
func Listen(port int) (*Server, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	return &Server{listener, &guard{port: listener.Addr().(*net.TCPAddr).Port, secret: rand.Text()}}, nil
}

// Address returns that of the page, with the secret in it.
func (s *Server) Address() string {
	return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.guard.secret)
}

// Invitation returns an address that leads to the page once, and only for a short
// while. It is for a browser's command line, which other users can read.
func (s *Server) Invitation() string {
	return fmt.Sprintf("http://%s/%s", s.listener.Addr(), s.guard.invite())
}

// Serve runs until the user quits or ctx ends. However it returns, by a panic too, it
// tells the page so, and rescues unsaved drawings unless the user has given them up.
func (s *Server) Serve(ctx context.Context, options control.Options) error {
	session := newSession(ctx, options)
	server := http.Server{
		Handler:           s.guard.protect(session.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	defer server.Close()
	defer session.sayGoodbye()
	defer session.ctl.End()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(s.listener)) }()
	if session.ctl.Run(ctx) != nil {
		return context.Cause(ctx)
	}
	return nil
}
