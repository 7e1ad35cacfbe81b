package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"

	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// maxUpload bounds a file or a paste, which is read as it arrives. What it unpacks to is bounded by the budget.
const maxUpload = 256 << 20

var errTooLarge = errors.New("the page takes files of up to 256 MiB; give a larger one to life serve as its SOURCE")

// serveUpload reads a pattern. With as=stamp it becomes the stamp, with as=drawing that of a blank world, and otherwise the world.
func (s *session) serveUpload(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > maxUpload {
		return errTooLarge
	}
	ctx, as := r.Context(), r.URL.Query().Get("as")
	name := shortened(cmp.Or(r.URL.Query().Get("name"), "pasted text"), 200)
	var read workbench.Reader
	err := s.inTurn(ctx, func() {
		read = s.bench.Reader(name)
		if as != "" {
			read = s.editor.Reader(name, as == "drawing")
		}
	})
	if err != nil {
		return err
	}
	body := http.MaxBytesReader(w, r.Body, maxUpload)
	use, err := read(ctx, body)
	// Firefox takes an answer that comes before the end of the file for a broken connection.
	_, unread := io.Copy(io.Discard, body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](unread); tooLarge {
		return errTooLarge
	} else if err != nil {
		return err
	}
	return s.inTurn(ctx, func() {
		s.notice.Text = ""
		use()
	})
}

// A lossError says what a download would lose. The page asks, and may then try again with anyway.
type lossError string

func (e lossError) Error() string { return string(e) }

// serveDownload writes the world in a format, with start as it began.
func (s *session) serveDownload(w http.ResponseWriter, r *http.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	format, err := formats.ParseFormat(query.Get("format"))
	if err != nil {
		return err
	}
	var world workbench.World
	if err := s.inTurn(ctx, func() { world = s.bench.World }); err != nil {
		return err
	}
	draft, err := world.Draft(ctx, format, query.Has("start"))
	if err != nil {
		return err
	}
	if draft.Loss != "" && !query.Has("anyway") {
		return lossError(draft.Loss)
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	saved, err := s.bench.Download(ctx, draft, w, shortened(query.Get("name"), 200))
	if err == nil {
		s.ctl.Call(func() { s.queue(saved) })
	}
	return err
}

// servePicture draws what is in sight, as it looks.
func (s *session) servePicture(w http.ResponseWriter, r *http.Request) error {
	var a picture.Animation
	var p *hashlife.Pattern
	if err := s.inTurn(r.Context(), func() { a, p = s.picture(), s.bench.World.Now.Pattern }); err != nil {
		return err
	}
	var err error
	switch format := r.URL.Query().Get("format"); format {
	case "png":
		_, err = a.WritePNG(w, p)
	case "svg":
		w.Header().Set("Content-Type", "image/svg+xml")
		_, err = a.WriteSVG(w, p)
	case "gif":
		_, err = a.WriteGIF(r.Context(), w, p)
	default:
		err = fmt.Errorf("%q is not png, svg or gif", format)
	}
	return err
}

func (s *session) picture() picture.Animation {
	b, v := s.bench, s.ctl.Camera()
	box := v.InSight(0)
	if board, bounded := b.World.BoardBox(); bounded && !box.Intersect(board).Empty() {
		box = box.Intersect(board)
	}
	im := picture.Image{
		View: &box, Grid: s.ctl.Grid, Dots: s.ctl.Dots, Lattice: picture.SquareLattice,
		Palette: s.ctl.Palette(), Title: b.World.Title(),
	}
	s.ctl.Subject().AddAids(&im)
	im.Cell = int(math.Round(math.Exp2(float64(v.Zoom))))
	if v.Zoom < 0 {
		im.Cell, im.Width, im.Height = 0, int(v.Width), int(v.Height)
	}
	return picture.Animation{Image: im, Step: b.Clock.Step}
}
