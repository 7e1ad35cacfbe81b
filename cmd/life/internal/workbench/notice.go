package workbench

import "github.com/life/life/cmd/life/internal/units"

// A Notice is news for the user. One without text is none.
type Notice struct {
	Text   string
	Tone   Tone
	Advice Advice
}

// String is the text as it is shown.
func (n Notice) String() string {
	if n.Tone == Failure {
		return "Error: " + n.Text
	}
	return n.Text
}

// A Tone says how much a Notice matters.
type Tone uint8

const (
	Calm Tone = iota
	Warning
	Failure
)

// Advice is what the user may want to do after a Notice.
type Advice struct {
	Keys   string  // the rest of its text, in a terminal
	Offers []Offer // its buttons, in a browser
}

// An Offer is a button.
type Offer struct {
	Label string `json:"label"`
	Do    Verb   `json:"do"`
}

// A Verb names what a key or a button asks for. Package control carries it out.
type Verb string

var (
	undo, restart, resume, stop = Offer{"Undo", "undo"}, Offer{"Restart", "restart"}, Offer{"Continue", "run"}, Offer{"Stop", "stop"}

	noAdvice        = Advice{}
	drawingGone     = Advice{" u brings it back.", []Offer{undo}}
	cellsDropped    = Advice{" u undoes this.", []Offer{undo}}
	regularPause    = Advice{" Space continues, R restarts.", []Offer{resume, restart}}
	stable          = Advice{" R rolls another, Space continues.", []Offer{restart, resume}}
	ended           = Advice{" R restarts, m opens the menu.", []Offer{restart}}
	nothingAlive    = Advice{" R restarts, s rolls a soup, 1-9 load a classic.", []Offer{restart, {"Random soup", "soup"}}}
	slowTask        = Advice{" Esc cancels.", []Offer{stop}}
	slowTravel      = Advice{" Space stops.", []Offer{stop}}
	slowStep        = Advice{" Space stops it, < makes it smaller.", []Offer{stop, {"Halve the step", "halve"}}}
	noDelayLeft     = Advice{" > takes larger steps.", []Offer{{"Double the step", "double"}}}
	hiddenSpecies   = Advice{" Esc, then c, switches to it.", []Offer{{"Switch to it", "conflict"}}}
	inConflictMode  = Advice{"; c leaves it", []Offer{{"Leave conflict mode", "conflict"}}}
	needsLifeRule   = Advice{Keys: "; type B3/S23 after t first"}
	otherRule       = Advice{Keys: " Outside the editor, t changes the rule."}
	spawnRateSet    = Advice{Keys: " s rolls one."}
	boardSet        = Advice{Keys: " B resizes it, b removes it."}
	cellsCopied     = Advice{Keys: " v pastes."}
	nothingSelected = Advice{Keys: " Press s, then drag or use the arrows."}
	nothingCopied   = Advice{Keys: " The terminal's own paste takes RLE text."}
	noStamp         = Advice{Keys: " p picks one, v pastes one."}
	drawingBack     = Advice{Keys: " Ctrl+S saves it, e edits, Space runs."}
)

func (b *Bench) say(advice Advice, text string)  { b.view.Tell(Notice{text, Calm, advice}) }
func (b *Bench) warn(advice Advice, text string) { b.view.Tell(Notice{text, Warning, advice}) }
func (b *Bench) fail(advice Advice, text string) { b.view.Tell(Notice{text, Failure, advice}) }

// Condition returns the news that lasts as long as its cause: that work is slow or, as a Warning, that the world has ended.
func (b *Bench) Condition() Notice {
	switch {
	case b.Task.Slow():
		return Notice{b.Task.doing + "...", Calm, slowTask}
	case b.Clock.Busy() && b.Clock.Goal != nil:
		return Notice{"Going to generation " + units.Number(b.Clock.Goal) + "...", Calm, slowTravel}
	case b.Clock.Busy():
		return Notice{"This step is taking a while.", Calm, slowStep}
	case b.World.Outcome.final() && !b.Editor.Open:
		return Notice{b.World.Outcome.String() + ".", Warning, ended}
	}
	return Notice{}
}
