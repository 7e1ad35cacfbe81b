package web

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// maxMessage bounds what the page sends at once. The longest count, in digits, fits.
const maxMessage = 32 << 10

// The reasons for closing that the page knows.
const (
	closedForGood    websocket.StatusCode = 4000
	closedForAnother websocket.StatusCode = 4001
)

// A page is the one browser tab that is connected. Only the loop touches its fields, but for the first.
type page struct {
	socket *websocket.Conn

	sized   bool // it has said how large its stage is
	sending bool // an update is on its way, so that others wait, and merge
	drawing bool // it has not yet drawn the last sheet, so that the next waits
	holding bool // a dialog is open, and time waits for it
	acting  int  // the number of its latest input to have begun
	handled int  // and to have had its effect
	refusal refusal
}

// A refusal is the latest input that failed, by its number, and why.
type refusal struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

func (p *page) ready() bool { return p != nil && p.sized && !p.sending }

// send sends an update: a state, after the pixels of the sheets that it is the first to mention.
func (s *session) send(p *page, sheets [][]byte, st state) {
	p.sending = true
	go func() {
		ctx := context.Background() // closing the socket ends a write that is stuck
		var err error
		for _, pixels := range sheets {
			err = cmp.Or(err, p.socket.Write(ctx, websocket.MessageBinary, pixels))
		}
		if err != nil || wsjson.Write(ctx, p.socket, st) != nil {
			p.socket.CloseNow()
			return
		}
		s.ctl.Call(func() { p.sending = false })
	}()
}

// sayGoodbye tells any page that the server has stopped. It does not wait long for one that is stuck.
func (s *session) sayGoodbye() {
	p := s.page
	if p == nil {
		return
	}
	closed := make(chan error, 1)
	go func() { closed <- p.socket.Close(closedForGood, "") }()
	select {
	case <-closed:
	case <-time.After(200 * time.Millisecond):
	}
}

// connect serves a page until it goes away, or another takes its place.
func (s *session) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow()
	socket.SetReadLimit(maxMessage)
	p := &page{socket: socket}
	s.ctl.Call(func() { s.attach(p) })
	defer s.ctl.Call(func() {
		if s.page == p {
			s.page = nil
		}
	})
	for {
		in := input{from: p}
		if wsjson.Read(context.Background(), socket, &in) != nil {
			return
		}
		s.ctl.Call(func() { s.receive(in) })
	}
}

func (s *session) attach(p *page) {
	if old := s.page; old != nil {
		go old.socket.Close(closedForAnother, "")
	}
	s.page = p
	s.ctl.Release()
	s.cells.forget()
	s.stamp.forget()
}
