package web

import (
	"embed"
	"errors"
	"io/fs"
	"mime"
	"net/http"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var pageFiles embed.FS

// routes are all that can be asked for. None takes the name of a file on this machine.
func (s *session) routes() http.Handler {
	files, _ := fs.Sub(pageFiles, "page") // fails only for a malformed name
	// Windows may know modules as another type, which browsers refuse.
	_ = mime.AddExtensionType(".js", "text/javascript; charset=utf-8") // fails only for a malformed type
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /socket", s.connect)
	mux.Handle("GET /menu", failing(serveMenu))
	mux.Handle("GET /catalog", failing(serveCatalog))
	mux.Handle("GET /thumbnail", failing(s.serveThumbnail))
	mux.Handle("POST /picture", failing(s.servePicture))
	mux.Handle("POST /download", failing(s.serveDownload))
	mux.Handle("POST /upload", failing(s.serveUpload))
	return mux
}

// A failing handler's error is text for the page to show. If the answer has begun, it is broken off.
type failing func(http.ResponseWriter, *http.Request) error

func (f failing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := &answer{ResponseWriter: w}
	switch err := f(answer, r); {
	case err == nil:
	case answer.begun:
		panic(http.ErrAbortHandler)
	case errors.Is(err, errTooLarge):
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
	case errors.As(err, new(lossError)):
		http.Error(w, shortened(err.Error(), 600), http.StatusConflict)
	default:
		http.Error(w, shortened(err.Error(), 600), http.StatusUnprocessableEntity)
	}
}

type answer struct {
	http.ResponseWriter
	begun bool
}

func (a *answer) Write(p []byte) (int, error) {
	a.begun = true
	return a.ResponseWriter.Write(p)
}
