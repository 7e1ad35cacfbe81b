package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// contentPolicy lets the page load and reach only its own server, and makes it an error to turn text into markup.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// invitationLife is how long a browser has to start.
const invitationLife = 2 * time.Minute

// A guard keeps out other users of the machine, by the secret, and other pages, also by Host and Origin.
type guard struct {
	port       int
	secret     string
	invitation atomic.Pointer[invitation]
}

type invitation struct {
	ticket  string
	expires time.Time
}

func (g *guard) invite() (ticket string) {
	ticket = rand.Text()
	g.invitation.Store(&invitation{ticket, time.Now().Add(invitationLife)})
	return ticket
}

// redeem uses up the invitation, if ticket is that.
func (g *guard) redeem(ticket string) bool {
	i := g.invitation.Load()
	return i != nil && same(ticket, i.ticket) && time.Now().Before(i.expires) && g.invitation.CompareAndSwap(i, nil)
}

func same(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// ours reports whether a Host header names this server. Any other name could have been pointed here by an attacker.
func (g *guard) ours(host string) bool {
	name, hasPort := strings.CutSuffix(host, ":"+strconv.Itoa(g.port))
	return (hasPort || g.port == 80) && (name == "127.0.0.1" || name == "localhost")
}

// protect passes on the requests that may come in, without the secret in their path.
func (g *guard) protect(inner http.Handler) http.Handler {
	inner = http.StripPrefix("/"+g.secret, inner)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		first, _, more := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !g.ours(r.Host) || origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		case same(first, g.secret) && more:
			inner.ServeHTTP(w, r)
		case same(first, g.secret) || g.redeem(first):
			http.Redirect(w, r, "/"+g.secret+"/", http.StatusSeeOther)
		default:
			http.Error(w, "Open the whole address that life serve printed. It is new each time.", http.StatusForbidden)
		}
	})
}
