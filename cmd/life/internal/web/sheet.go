package web

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// mostSheetPixels bounds a sheet. Beyond that, or a share of the budget, its pixels are made coarser.
const mostSheetPixels = 6 << 20

// A sheetSpec is all that decides the pixels of a window. The zero sheetSpec shows nothing.
type sheetSpec struct {
	subject workbench.Subject
	at      hashlife.Point // how far the pattern is moved
	palette picture.Palette
}

// A sheet is a picture of some of the world, which the page moves and stretches as the camera does.
type sheet struct {
	sheetSpec
	area   hashlife.Rect   // the cells that it answers for
	scale  hashlife.Level  // that it was asked to have
	window hashlife.Window // the part of the area that is not empty for sure
	pose   control.Pose    // as it was then
	seen   control.Pose    // the last pose while its pattern was the present
	image  image
	pixels []byte // packed: an index into the palette for each, then any lesson's marks; nil once sent
}

// An image tells the page how to read a sheet's pixels.
type image struct {
	ID      int            `json:"id"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Palette []string       `json:"palette"`
	Cells   bool           `json:"cells"`  // each pixel is one cell
	Taught  bool           `json:"taught"` // a byte follows for each: its neighbours, plus 16 if it is to be born, or 32 to die
	Place   *control.Place `json:"place"`  // nil if the camera has gone too far from it
}

// A layer keeps the page supplied with sheets of one thing, capturing one at a time.
type layer struct {
	shown, next *sheet // the one that the page has, and one that waits for it to be drawn
	capturing   bool
	current     bool // the page has all that the camera sees, as it is now
	sheets      int  // so far

	capturer    workbench.Capturer
	releaseRoom func()
}

func (l *layer) forget() { l.shown, l.next = nil, nil }

// want orders a sheet, unless the last one will do. All live cells of the sheetSpec lie in content.
func (l *layer) want(s *session, wanted sheetSpec, content hashlife.Rect) {
	l.current = wanted == (sheetSpec{})
	if l.current {
		l.forget()
		return
	}
	v := s.ctl.Camera()
	scale, margin := hashlife.Level(max(math.Ceil(-float64(v.Zoom)-1e-9), 0)), min(v.Width, v.Height)/6
	last := cmp.Or(l.next, l.shown)
	covers := func(margin float64) bool { return last.serves(wanted, scale, v.InSight(margin), content) }
	l.current = covers(0) && last.sheetSpec == wanted && (l.next == nil || !s.page.drawing)
	// A margin lets the view pan at once. New cells and new scales come sooner without one.
	var area hashlife.Rect
	switch resting := s.bench.Clock.Motion != workbench.Running; {
	case l.capturing || l.next != nil && s.page.drawing:
		return
	case last == nil || last.scale != scale:
		area = v.InSight(0)
	case last.sheetSpec == wanted:
		if covers(0) && (covers(margin*3/4) || !resting) {
			return
		}
		area = ahead(v, last.pose, margin)
	case !wanted.subject.Plain() && covers(0): // the capturer knows the past of this window
		area = last.area
	case last.pose != v.Pose:
		area = ahead(v, last.pose, margin)
	default:
		area = v.InSight(0)
	}
	l.order(s, &sheet{sheetSpec: wanted, area: area, scale: scale, pose: v.Pose, seen: v.Pose}, content)
}

// serves reports whether a sheet, which may be nil, has the right window for some cells of a sheetSpec.
func (s *sheet) serves(wanted sheetSpec, scale hashlife.Level, cells, content hashlife.Rect) bool {
	switch most := control.Shifted(cells.Size(), 2); {
	case s == nil || s.scale != scale:
		return false
	case !wanted.subject.Plain() && s.area.Width.Cmp(most.X) > 0 && s.area.Height.Cmp(most.Y) > 0:
		return false // left over from zooming in: it is dear to keep up, and has a short past
	case wanted.subject.Plain() && s.sheetSpec == wanted:
		cells = cells.Intersect(content)
	}
	return cells.Empty() || s.area.Union(cells).Size().Equal(s.area.Size())
}

// ahead returns the cells within a margin of the stage, and more on the side to which the camera has been moving.
func ahead(v control.Camera, since control.Pose, margin float64) hashlife.Rect {
	here := v.InSight(margin)
	dx, dy := v.MovedSince(since)
	lead := 2.5 * margin / max(math.Hypot(dx, dy), margin/4)
	v.Pose = v.Panned(dx*lead, dy*lead)
	return here.Union(v.InSight(margin))
}

func (l *layer) order(s *session, next *sheet, content hashlife.Rect) {
	box := next.area
	if next.subject.Plain() {
		box = box.Intersect(content)
	}
	l.capturing = true
	l.sheets++
	next.image.ID = l.sheets
	s.bench.Spawn(func() func() {
		l.capture(next, box)
		return func() { l.next, l.capturing = next, false }
	})
}

// capture fills a sheet with the pixels of a box, as finely as there is room for.
func (l *layer) capture(s *sheet, box hashlife.Rect) {
	subject, bytesPerPixel := s.subject, int64(5)
	if !subject.Plain() {
		bytesPerPixel = 12
	}
	if s.at != (hashlife.Point{}) {
		subject.Pattern = subject.Pattern.Shift(s.at)
	}
	if l.releaseRoom != nil {
		l.releaseRoom()
	}
	u := subject.Pattern.Universe()
	for scale := s.scale; ; scale++ {
		s.window, l.releaseRoom = aligned(box, scale), nil
		pixels := int64(s.window.Width * s.window.Height)
		if pixels <= min(mostSheetPixels, u.Stats().Budget/8/bytesPerPixel) {
			l.releaseRoom, _ = u.Reserve(pixels * bytesPerPixel)
		}
		if l.releaseRoom != nil || pixels <= 1<<14 {
			break
		}
	}
	frame, lesson := l.capturer.Capture(subject, s.window)
	img := frame.Paint(s.palette)
	s.image.Width, s.image.Height, s.image.Cells, s.pixels = s.window.Width, s.window.Height, s.window.Scale == 0, img.Pix
	for _, c := range img.Palette {
		s.image.Palette = append(s.image.Palette, hex(c.(color.RGBA)))
	}
	s.image.Taught = lesson != nil
	if s.image.Taught {
		for _, mark := range lesson.Marks {
			s.pixels = append(s.pixels, mark.Neighbours|byte(mark.Change)<<4)
		}
	}
	s.pixels = packed(s.pixels)
}

// packed replaces each run of zeros, which most pixels are, by a zero and its length.
func packed(plain []byte) []byte {
	var out []byte
	for i := 0; i < len(plain); i++ {
		out = append(out, plain[i])
		if plain[i] != 0 {
			continue
		}
		start := i
		for i+1 < len(plain) && plain[i+1] == 0 && i+1-start < math.MaxUint8 {
			i++
		}
		out = append(out, byte(i+1-start))
	}
	return out
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// aligned returns the window round a box whose corner is a multiple of its pixels, so that panning does not change them.
func aligned(box hashlife.Rect, scale hashlife.Level) hashlife.Window {
	if box.Empty() {
		return hashlife.Window{Corner: hashlife.Pt(0, 0), Scale: scale}
	}
	first := control.Shifted(box.Corner(), -int(scale))
	size := control.Shifted(box.Corner().Add(box.Size()).Sub(hashlife.Pt(1, 1)), -int(scale)).Sub(first)
	return hashlife.Window{Corner: control.Shifted(first, int(scale)), Scale: scale, Width: int(size.X.Int64()) + 1, Height: int(size.Y.Int64()) + 1}
}

// release returns the pixels of the sheet that waits, if one does, which the page then has.
func (l *layer) release() [][]byte {
	if l.next == nil {
		return nil
	}
	pixels := l.next.pixels
	l.shown, l.next, l.next.pixels = l.next, nil, nil
	return [][]byte{pixels}
}

// placed returns the image of the sheet that the page has, as it is to show now.
func (l *layer) placed(v control.Camera) *image {
	if l.shown == nil {
		return nil
	}
	im, w := l.shown.image, l.shown.window
	p := place(v, w.Corner.Box(control.Shifted(hashlife.Pt(int64(w.Width), int64(w.Height)), int(w.Scale))))
	if max(-p.Left, -p.Top, p.Right, p.Bottom) < control.OffStage/2 {
		im.Place = p
	}
	return &im
}
