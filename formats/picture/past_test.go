package picture_test

import (
	"bytes"
	"image"
	"image/gif"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func generations(t *testing.T, p *hashlife.Pattern, n int) []*hashlife.Pattern {
	all := []*hashlife.Pattern{p}
	for range n {
		all = append(all, must(all[len(all)-1].Advance(t.Context(), big.NewInt(1))))
	}
	return all
}

func TestAgesAndTrailsCountTheStepsSinceAChange(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	history := generations(t, scattered(random, image.Rect(0, 0, 20, 20), 170, 1).pattern(life), 120)
	past, window := &picture.Past{Ages: true, Trails: true}, hashlife.Window{Corner: hashlife.Pt(0, 0), Width: 20, Height: 20}
	now, rounds := 0, 60
	if testing.Short() {
		rounds = 12
	}
	for range rounds { // mostly on in the same window, but also back, far ahead and aside
		now = max(0, min(now+[]int{1, 1, 1, 0, 3, -2, 40, -35}[random.IntN(8)], len(history)-1))
		if random.IntN(8) == 0 {
			window.Corner = hashlife.Pt(random.Int64N(5), 0)
		}
		past.Patterns = history[:now]
		f := past.Capture(history[now], window)
		for i := range 20 * 20 {
			cell, age := window.Corner.Add(hashlife.Pt(int64(i%20), int64(i/20))), 0
			for age < picture.MaxAge && history[max(now-age-1, 0)].At(cell) == history[now].At(cell) {
				age++
			}
			var want picture.Pixel
			if history[now].At(cell) != hashlife.Dead {
				want = picture.Pixel{Ink: picture.First, Shade: 255, Age: uint8(age)}
			} else if age < picture.MaxAge {
				want = picture.Pixel{Ink: picture.Trail, Shade: uint8(144 * (picture.MaxAge - age) / picture.MaxAge)}
			}
			if got := f.At(i%20, i/20); got != want {
				t.Fatalf("generation %d, cell %v: %v, want %v", now, cell, got, want)
			}
		}
	}
}

func TestFromAfarAshIsOldAndActivityYoung(t *testing.T) {
	c := cells{}
	for at := range drawn(".OO OO. .O.") {
		c[at.Add(image.Pt(160, 60))] = hashlife.Alive
	}
	for at := range drawn(blinker) {
		c[at.Add(image.Pt(9, 9))] = hashlife.Alive
	}
	history := generations(t, c.pattern(life), 40)
	f := (&picture.Past{Patterns: history[:40], Ages: true}).Capture(history[40], hashlife.Window{Scale: 7, Width: 2, Height: 1})
	if ash, activity := f.At(0, 0).Age, f.At(1, 0).Age; ash != picture.MaxAge || activity > 1 {
		t.Errorf("a blinker is %d steps old, and the R-pentomino %d", ash, activity)
	}
}

func TestALoopHasItsTrailFromTheFirstFrame(t *testing.T) {
	var out bytes.Buffer
	a := picture.Animation{Image: picture.Image{Cell: 4, Past: &picture.Past{Trails: true}}}
	must(a.WriteGIF(t.Context(), &out, drawn(glider).pattern(life)))
	for i, frame := range must(gif.DecodeAll(&out)).Image {
		// In 32 generations a glider flies 8 cells.
		if box := inked(frame); box.Dx() < 10*4 || box.Dy() < 10*4 || !box.In(frame.Rect.Inset(1)) {
			t.Errorf("frame %d is inked in %v of %v", i, box, frame.Rect)
		}
	}
}
