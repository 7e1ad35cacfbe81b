package workbench

import (
	"math/big"
	"slices"

	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// Aids are the ways of showing a world that explain it. A view may change them.
type Aids struct {
	Ages       bool // colour cells by how long they have lived
	Trails     bool // let dead cells fade away
	Teaching   bool // count neighbours, and mark the next births and deaths
	Graph      bool // plot the population
	FollowCore bool // in following, leave out the ships that fly off
}

// A Subject is all that decides what a window onto the world shows. Subjects that are == look the same.
type Subject struct {
	Pattern              *hashlife.Pattern
	Ages, Trails, Taught bool
	timeline             timeline
	step                 *big.Int
}

// Subject returns the present, with the aids that are on. The view says whether it has room to teach.
func (b *Bench) Subject(teaching bool) Subject {
	s := Subject{Pattern: b.World.Now.Pattern, Ages: b.Aids.Ages, Trails: b.Aids.Trails, Taught: teaching}
	if b.Aids.needPast() {
		s.timeline, s.step = b.Clock.timeline, b.Clock.Step
	}
	return s
}

func (a Aids) needPast() bool { return a.Ages || a.Trails }

// Plain reports whether s shows nothing but the pattern's own cells.
func (s Subject) Plain() bool { return s == Subject{Pattern: s.Pattern} }

// AddAids gives a picture the ages, trails and lessons of s.
func (s Subject) AddAids(im *picture.Image) {
	if s.Ages || s.Trails {
		im.Past = &picture.Past{Patterns: s.past(picture.MaxAge), Ages: s.Ages, Trails: s.Trails}
	}
	if s.Taught {
		im.Teacher = new(lessonMaker)
	}
}

// past returns up to so many steps before the subject, as far as they are kept, the oldest first.
func (s Subject) past(steps int) []*hashlife.Pattern {
	var past []*hashlife.Pattern
	for g := s.Pattern.Generation(); len(past) < steps && g.Sub(g, s.step).Sign() >= 0; {
		m, kept := s.timeline.at(g)
		if !kept {
			break
		}
		past = append(past, m.Pattern)
	}
	slices.Reverse(past)
	return past
}

// A Capturer turns subjects into pixels, one at a time and away from the loop. It
// remembers enough to make the next step in the same window cheap.
type Capturer struct {
	past        picture.Past
	lessonMaker lessonMaker
}

// Capture returns what a window shows of a subject. The Lesson is nil unless
// the subject is taught, and each pixel is one cell.
func (l *Capturer) Capture(s Subject, w hashlife.Window) (*picture.Frame, *picture.Lesson) {
	var lesson *picture.Lesson
	if s.Taught && w.Scale == 0 {
		lesson, _ = l.lessonMaker.Lesson(s.Pattern, w) // without room for a lesson, the cells still show
	}
	if !s.Ages && !s.Trails {
		l.past = picture.Past{}
		return picture.Capture(s.Pattern, w), lesson
	}
	// A large new window looks less far back, and gets the rest of its past as time goes on.
	const pixelsToReplay = 8 << 20
	steps := min(max(pixelsToReplay/max(w.Width*w.Height, 1), 4), picture.MaxAge)
	l.past.Patterns, l.past.Ages, l.past.Trails = s.past(steps), s.Ages, s.Trails
	frame := l.past.Capture(s.Pattern, w)
	l.past.Patterns = nil // they are the timeline's to let go of
	return frame, lesson
}
