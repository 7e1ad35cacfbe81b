package web

import (
	"cmp"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
)

// A notice is news for the user, with buttons for what they may want to do next. One without text is none.
type notice struct {
	ID     int     `json:"id"` // 0 for one that lasts as long as its cause
	Text   string  `json:"text"`
	Tone   tone    `json:"tone"`
	Offers []offer `json:"offers"`
}

// A tone is a class of the page's CSS.
type tone string

const calm, warning, failure tone = "calm", "warning", "failure"

type offer struct {
	Label string       `json:"label"`
	Do    control.Verb `json:"do"`
}

func newNotice(n workbench.Notice, id int) notice {
	const longest = 600
	undo, restart := []offer{{"Undo", "undo"}}, offer{"Restart", "restart"}
	switch n.Topic {
	case workbench.DrawingReplaced:
		n.Text = cmp.Or(n.Text, "Your drawing was not saved.")
	case workbench.NothingSelected, workbench.NoStamp, workbench.HiddenSpecies:
		n.Text += "."
	}
	if n.Tone == workbench.Failure {
		n.Text = "Error: " + n.Text
	}
	tone := [...]tone{workbench.Calm: calm, workbench.Warning: warning, workbench.Failure: failure}[n.Tone]
	return notice{id, shortened(n.Text, longest), tone, map[workbench.Topic][]offer{
		workbench.Cleared:         undo,
		workbench.DrawingReplaced: undo,
		workbench.CellsDropped:    undo,
		workbench.RegularPause:    {{"Continue", "run"}, restart},
		workbench.Stable:          {restart, {"Continue", "run"}},
		workbench.NothingAlive:    {restart, {"Random soup", "soup"}},
		workbench.NoDelayLeft:     {{"Double the step", "double"}},
		workbench.HiddenSpecies:   {{"Switch to it", "conflict"}},
		workbench.InConflictMode:  {{"Leave conflict mode", "conflict"}},
	}[n.Topic]}
}

// news returns the most pressing thing to say.
func (s *session) news() notice {
	b, stop := s.bench, []offer{{"Stop", "stop"}}
	switch {
	case b.Task.Slow():
		return notice{Text: shortened(b.Task.Doing, 200) + "…", Tone: calm, Offers: stop}
	case s.notice.Text != "":
		return s.notice
	case b.Clock.Busy() && b.Clock.Goal != nil:
		return notice{Text: "Going to generation " + units.Number(b.Clock.Goal) + "…", Tone: calm, Offers: stop}
	case b.Clock.Busy():
		return notice{Text: "This step is taking a while.", Tone: calm, Offers: append(stop, offer{"Halve the step", "halve"})}
	case b.World.Outcome.Final() && !b.Editor.Open && s.dismissed != b.World.Now.Pattern:
		return notice{Text: b.World.Outcome.String() + ".", Tone: warning, Offers: []offer{{"Restart", "restart"}}}
	}
	return notice{}
}
