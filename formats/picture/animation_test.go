package picture_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func decodedGIF(t *testing.T, a picture.Animation, p *hashlife.Pattern) (*gif.GIF, picture.Result) {
	t.Helper()
	var file bytes.Buffer
	result := must(a.WriteGIF(t.Context(), &file, p))
	movie := must(gif.DecodeAll(&file))
	if len(movie.Image) != result.Frames || movie.Config.Width != result.Width || movie.Config.Height != result.Height {
		t.Fatalf("%d frames of %+v, but the result is %+v", len(movie.Image), movie.Config, result)
	}
	return movie, result
}

func TestGIFFramesAreGenerations(t *testing.T) {
	p := drawn(".O* *O. .*.").pattern("Immigration")
	a := picture.Animation{Image: picture.Image{View: view(-20, -15, 40, 30), Cell: 2}, Frames: 12, Step: big.NewInt(7), Delay: 50 * time.Millisecond}
	movie, _ := decodedGIF(t, a, p)
	if len(movie.Image) != 12 || movie.Delay[11] != 5 || movie.LoopCount != 0 {
		t.Fatalf("delays %v, loop count %d", movie.Delay, movie.LoopCount)
	}
	for _, frame := range movie.Image {
		checkCells(t, frame, 2, image.Pt(-20, -15), p)
		p = must(p.Advance(t.Context(), a.Step))
	}
}

func TestFramesShareAWindowThatHoldsThemAll(t *testing.T) {
	p := drawn(glider).pattern(life)
	movie, result := decodedGIF(t, picture.Animation{Image: picture.Image{Cell: 1}, Frames: 41}, p)
	if result.Width != 17 || result.Height != 17 || result.Loops {
		t.Fatalf("got %+v", result)
	}
	for _, frame := range movie.Image {
		checkCells(t, frame, 1, image.Pt(-2, -2), p)
		p = must(p.Advance(t.Context(), big.NewInt(1)))
	}
}

func TestDefaultLengthIsOneCycle(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	for name, c := range map[string]struct {
		rule, rows   string
		step, frames int
		loops        bool
	}{
		"empty":          {life, "", 1, 1, true},
		"block":          {life, "OO OO", 1, 1, true},
		"blinker":        {life, blinker, 1, 2, true},
		"pentadecathlon": {life, "..O....O.. OO.OOOO.OO ..O....O..", 1, 15, true},
		"by threes":      {life, "..O....O.. OO.OOOO.OO ..O....O..", 3, 5, true},
		"glider":         {life, glider, 1, 4, true},
		"round a torus":  {"B3/S23:T8,10", glider, 1, 160, true},
		"dies at once":   {life, "OO", 1, 1 + 15, false},
		"traffic light":  {life, "OOO .O.", 1, 9 + 15, false},
		"gun":            {life, gosper, 1, 120, false},
	} {
		a := picture.Animation{Image: picture.Image{Cell: 1}, Step: big.NewInt(int64(c.step))}
		if _, result := decodedGIF(t, a, drawn(c.rows).pattern(c.rule)); result.Frames != c.frames || result.Loops != c.loops {
			t.Errorf("%s: got %+v, want %d frames", name, result, c.frames)
		}
	}
}

func TestSpaceshipLoopsWithoutASeam(t *testing.T) {
	p := drawn(glider).pattern(life)
	one, _ := decodedGIF(t, picture.Animation{Image: picture.Image{Cell: 8, Grid: true}}, p)
	two, _ := decodedGIF(t, picture.Animation{Image: picture.Image{Cell: 8, Grid: true}, Frames: 8, Follow: true}, p)
	for i, frame := range two.Image {
		if !bytes.Equal(frame.Pix, one.Image[i%4].Pix) {
			t.Errorf("frame %d of two cycles is not frame %d of one", i, i%4)
		}
	}
	// At a quarter of a cell a generation, the cells slide back two pixels a frame.
	plain, _ := decodedGIF(t, picture.Animation{Image: picture.Image{Cell: 8}}, p)
	start := inked(plain.Image[0]).Min
	for i, frame := range plain.Image {
		box, _ := must(p.Advance(t.Context(), big.NewInt(int64(i)))).Bounds()
		want := start.Add(image.Pt(8*int(box.X.Int64())-2*i, 8*int(box.Y.Int64())-2*i))
		if got := inked(frame); got.Min != want || got.Dx() != 23 {
			t.Errorf("frame %d: cells at %v, want %v", i, got, want)
		}
	}
}

func TestFollowKeepsThePatternInTheMiddle(t *testing.T) {
	if testing.Short() {
		t.Skip("many pixels are slow under the race detector")
	}
	for name, c := range map[string]struct {
		rows string
		im   picture.Image
	}{
		"ship":       {glider, picture.Image{Cell: 2}},
		"ship, view": {glider, picture.Image{Cell: 2, View: view(-4, -4, 11, 11)}},
		"growth":     {gosper, picture.Image{Width: 120, Height: 120}},
	} {
		movie, result := decodedGIF(t, picture.Animation{Image: c.im, Frames: 10, Step: big.NewInt(1001), Follow: true}, drawn(c.rows).pattern(life))
		for i, frame := range movie.Image {
			box := inked(frame)
			off := box.Min.Add(box.Max).Sub(frame.Rect.Max).Div(2)
			if result.Width > 120 || !off.In(image.Rect(-2, -2, 3, 3)) || box.Dx() < result.Width/4 || !box.In(frame.Rect.Inset(1)) {
				t.Errorf("%s, frame %d: cells at %v in %v", name, i, box, frame.Rect)
			}
		}
	}
}

func TestAnimationRefusals(t *testing.T) {
	for want, a := range map[string]picture.Animation{
		"10000 frames":       {Frames: picture.MaxFrames + 1},
		"500 million pixels": {Frames: 501, Image: picture.Image{Width: 1000, Height: 1000}},
		"10ms to 10m":        {Delay: time.Millisecond},
		"one generation":     {Step: new(big.Int)},
	} {
		if err := a.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAnimationStopsWhenCancelled(t *testing.T) {
	for _, stopAt := range []float64{0.1, 0.7, 1} {
		ctx, cancel := context.WithCancel(t.Context())
		a := picture.Animation{Image: picture.Image{Cell: 1}, Frames: 20, Progress: func(done float64) {
			if done >= stopAt {
				cancel()
			}
		}}
		if _, err := a.WriteGIF(ctx, io.Discard, drawn(gosper).pattern(life)); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %v: got %v", stopAt, err)
		}
		cancel()
	}
}

func BenchmarkFarPNG(b *testing.B) {
	p := must(drawn(gosper).pattern(life).Advance(b.Context(), power10(18)))
	for b.Loop() {
		must(picture.Image{}.WritePNG(io.Discard, p))
	}
}
