package safefile

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// Open can be cancelled while a named pipe waits for its other end. Errors name path.
func Open(ctx context.Context, path string, flag int) (*os.File, error) {
	open := func() (*os.File, error) {
		f, err := os.OpenFile(path, flag, 0)
		return f, Named(path, err)
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return await(ctx, open)
	}
	return open()
}

// Reader returns r such that it fails once ctx has ended, even in a Read that
// waits for a pipe or a terminal. The buffer of such a Read must not be used again.
func Reader(ctx context.Context, r io.Reader) io.Reader { return cancellable(ctx, r, r.Read) }

// Writer is like [Reader].
func Writer(ctx context.Context, w io.Writer) io.Writer { return cancellable(ctx, w, w.Write) }

func cancellable(ctx context.Context, end any, call transfer) transfer {
	blocks := false
	if f, isFile := end.(*os.File); isFile && ctx.Done() != nil {
		info, err := f.Stat()
		blocks = err == nil && !info.Mode().IsRegular()
	}
	return func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if blocks {
			return await(ctx, func() (int, error) { return call(p) })
		}
		return call(p)
	}
}

type transfer func([]byte) (int, error)

func (t transfer) Read(p []byte) (int, error)  { return t(p) }
func (t transfer) Write(p []byte) (int, error) { return t(p) }

// await leaves call behind if ctx ends first: a blocked system call cannot be
// interrupted portably.
func await[T int | *os.File](ctx context.Context, call func() (T, error)) (T, error) {
	var value T
	var err error
	done := make(chan struct{})
	go func() {
		value, err = call()
		close(done)
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
