package command

import (
	"fmt"
	"math/big"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// searchOptions are the flags that identify and census share.
type searchOptions struct{ limit *big.Int }

func (o *searchOptions) flags() []cli.Flag {
	usage := fmt.Sprintf("give up on a pattern that has not settled after `COUNT` generations (default: %s)", units.Grouped(big.NewInt(analysis.DefaultLimit)))
	return []cli.Flag{valueFlag(&o.limit, units.ParseCount, "limit", "", usage)}
}

// watched returns the options for a search of p that shows its progress until stop.
func (o *searchOptions) watched(c *invocation, p *hashlife.Pattern) (options analysis.Options, stop func()) {
	var reached atomic.Pointer[hashlife.Pattern]
	reached.Store(p)
	stop = c.progress(func() string {
		q := reached.Load()
		return fmt.Sprintf("searching: generation %s, %s", units.Brief(q.Generation()), units.Plural(q.Population(), "cell"))
	})
	return analysis.Options{Limit: o.limit, Reached: reached.Store}, stop
}

func identifyCommand() command {
	var o searchOptions
	return command{
		name:    "identify",
		args:    "SOURCE",
		summary: "say what a pattern is or becomes",
		about: `Runs SOURCE until it is proved to be empty, a still life, an oscillator, a
spaceship, a gun or a puffer, and prints its period, speed, name and other
measures. It never guesses: anything else is "unknown", with the reason.

Without --limit, a pattern that grows ever faster is given up early.`,
		examples: []string{"life identify pulsar", "life identify mystery.rle --json", "life identify soup.rle --limit 1e8"},
		flags:    o.flags(),
		shared:   reads | printsJSON,
		run:      o.identify,
	}
}

func (o *searchOptions) identify(c *invocation) error {
	doc, err := c.load(c.args[0])
	if err != nil {
		return err
	}
	options, stop := o.watched(c, doc.Pattern)
	id, err := analysis.Identify(c.ctx, doc.Pattern, options)
	var entry catalog.Entry
	if err == nil {
		entry, _, err = catalog.Recognize(c.ctx, doc.Pattern, id)
	}
	stop()
	if err != nil {
		return err
	}
	result := newIdentifyResult(id, entry.Name)
	return printResult(c, result, result.fields(id))
}

type identifyResult struct {
	Kind       string   `json:"kind"`
	Period     decimal  `json:"period"`
	DX         decimal  `json:"dx"`
	DY         decimal  `json:"dy"`
	Start      decimal  `json:"start"`
	Speed      *string  `json:"speed"`
	Apgcode    *string  `json:"apgcode"`
	Name       *string  `json:"name"`
	Mod        decimal  `json:"mod"`
	Heat       *float64 `json:"heat"`
	Volatility *float64 `json:"volatility"`
	Growth     decimal  `json:"growth"`
	Reason     *string  `json:"reason"`
}

func newIdentifyResult(id analysis.Identity, name string) identifyResult {
	r := identifyResult{
		Kind: id.Kind.String(), Start: decimal{id.Start}, Speed: orNull(id.Speed()), Apgcode: orNull(id.Apgcode),
		Name: orNull(name), Growth: decimal{id.Growth}, Reason: orNull(id.Reason), Period: decimalIfSet(id.Period), Mod: decimalIfSet(id.Mod),
	}
	if id.Period > 0 && id.Engines <= 1 {
		r.DX, r.DY = decimal{big.NewInt(id.DX)}, decimal{big.NewInt(id.DY)}
	}
	if id.Activity != nil {
		if r.Heat = &id.Activity.Heat; id.Kind != analysis.Spaceship {
			r.Volatility = &id.Activity.Volatility
		}
	}
	return r
}

// fields leaves out what goes without saying, such as the period of a still life.
func (r identifyResult) fields(id analysis.Identity) fields {
	var f fields
	f.add("kind", r.Kind)
	f.add("reason", id.Reason)
	if r.Name != nil {
		f.add("name", *r.Name)
	}
	changes := id.Period > 0 && id.Kind != analysis.StillLife
	if changes {
		f.add("period", r.Period.String())
	}
	if r.Speed != nil {
		f.add("speed", *r.Speed)
		f.add("moves", fmt.Sprintf("%d,%d per period", id.DX, id.DY))
	}
	if id.Engines > 1 {
		f.add("engines", fmt.Sprintf("%d, moving apart", id.Engines))
	}
	if id.Start != nil {
		f.add("start", id.Start.String())
	}
	f.add("apgcode", shortCode(id.Apgcode))
	if changes && id.Mod > 0 {
		f.add("mod", r.Mod.String())
	}
	if changes && r.Heat != nil {
		f.add("heat", fmt.Sprintf("%.1f", *r.Heat))
	}
	if changes && r.Volatility != nil {
		f.add("volatility", fmt.Sprintf("%.2f", *r.Volatility))
	}
	if id.Growth != nil {
		f.add("growth", units.Plural(id.Growth, "cell")+" per period")
	} else if id.Engines > 0 {
		f.add("growth", "varies by phase")
	}
	return f
}

// shortCode keeps the apgcode of a whole field of ash from filling the screen.
func shortCode(code string) string {
	const longest = 400
	if len(code) > longest {
		return fmt.Sprintf("(%d characters; --json gives it)", len(code))
	}
	return code
}
