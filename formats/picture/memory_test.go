package picture_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func TestAGIFFitsItsBudgetOrIsRefusedUnwritten(t *testing.T) {
	for _, c := range []struct {
		side, frames int
		fits         bool
	}{{2000, 1, true}, {2500, 1, false}, {8, 1000, true}, {8, 4000, false}} {
		b := must(hashlife.New(hashlife.Options{Memory: 2 << 20})).NewBuilder(must(rule.Parse(life)))
		if err := b.Add(hashlife.Run{Length: 3, State: hashlife.Alive}); err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		a := picture.Animation{Image: picture.Image{Width: c.side, Height: c.side}, Frames: c.frames}
		_, err := a.WriteGIF(t.Context(), &file, must(b.Pattern()))
		if errors.As(err, new(*hashlife.MemoryError)) == c.fits || (file.Len() > 0) != c.fits {
			t.Errorf("%+v: %d bytes, and the error %v", c, file.Len(), err)
		}
	}
}

func TestDrawingCollectsOnlyOverAMemoryLimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	p := drawn(glider).pattern(life)
	for limit, want := range map[int64]bool{math.MaxInt64: false, 1 << 20: true} {
		runtime.GC()
		debug.SetMemoryLimit(limit)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		must(picture.Image{Width: 3000, Height: 3000}.WritePNG(io.Discard, p))
		runtime.ReadMemStats(&after)
		if got := after.NumForcedGC > before.NumForcedGC; got != want {
			t.Errorf("with a limit of %d, collected: %v", limit, got)
		}
	}
}
