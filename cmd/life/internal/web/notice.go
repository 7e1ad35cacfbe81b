package web

import (
	"github.com/life/life/cmd/life/internal/workbench"
)

// A notice is news for the user, with buttons for what they may want to do next. One without text is none.
type notice struct {
	ID     int               `json:"id"` // 0 for one that lasts as long as its cause
	Text   string            `json:"text"`
	Tone   tone              `json:"tone"`
	Offers []workbench.Offer `json:"offers"`
}

// A tone is a class of the page's CSS.
type tone string

var tones = [...]tone{workbench.Calm: "calm", workbench.Warning: "warning", workbench.Failure: "failure"}

func newNotice(n workbench.Notice, id int) notice {
	const longest = 600
	return notice{id, shortened(n.String(), longest), tones[n.Tone], n.Advice.Offers}
}

// news returns the most pressing thing to say.
func (s *session) news() notice {
	switch condition := s.bench.Condition(); {
	case s.notice.Text != "" && !s.bench.Task.Slow():
		return s.notice
	case condition.Tone != workbench.Warning || s.dismissed != s.bench.World.Now.Pattern:
		return newNotice(condition, 0)
	}
	return notice{}
}
