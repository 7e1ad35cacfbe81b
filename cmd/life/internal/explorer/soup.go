package explorer

import (
	"context"

	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// widestDefaultSoup bounds the side of a soup that fills a board unasked.
const widestDefaultSoup = 2000

// soupSize is the size set, or else the board's, or else the screen's, and never more than the board holds.
func (a *app) soupSize(set units.Size) units.Size {
	board, stage := a.world.rule().Grid(), a.stage()
	side := func(set, board int64, screen int) int64 {
		switch {
		case set > 0 && board > 0:
			return min(set, board)
		case set > 0:
			return set
		case board > 0:
			return min(board, widestDefaultSoup)
		}
		return int64(max(screen, 8))
	}
	return units.Size{Width: side(set.Width, board.Width, stage.width), Height: side(set.Height, board.Height, 4*(stage.height/2))}
}

// soupWorld draws both species, so that conflict mode has colours to restart with.
func soupWorld(ctx context.Context, u *hashlife.Universe, r rule.Rule, s units.Size, rate float64) (change, error) {
	options := hashlife.SoupOptions{Width: s.Width, Height: s.Height, Density: rate, Seed: newSeed()}
	p, err := u.Soup(ctx, immigration(), options)
	if err != nil {
		return change{}, err
	}
	w := world{about: formats.Document{Name: "Random soup"}, credit: fmt.Sprintf("%v, %s", s, units.Percent(rate)), soup: true}
	return w.holding(p.Shift(hashlife.Pt(-s.Width/2, -s.Height/2)), r)
}

func (a *app) rollSoup(set units.Size, then func()) {
	u, s, rate := a.universe, a.soupSize(set), a.settings.spawnRate
	a.changeWorld("Rolling a soup", func(ctx context.Context, w world) (change, error) {
		return soupWorld(ctx, u, w.rule(), s, rate)
	}, then)
}

func (a *app) newSoup()    { a.rollSoup(a.settings.soupSize, func() { a.begin(0) }) }
func (a *app) rerollSoup() { a.rollSoup(a.settings.soupSize, a.release) }

// setSpawnRate rolls again if the world is a soup, and leaves any other alone.
func (a *app) setSpawnRate(rate float64) {
	a.settings.spawnRate = rate
	if a.world.soup {
		a.rerollSoup()
	}
	a.say("Spawn rate " + units.Percent(rate) + " for soups. s rolls one.")
}

func (a *app) nudgeSpawnRate(notches int) {
	const perWhole = 20
	notch := math.Round(a.settings.spawnRate*perWhole) + float64(notches)
	a.setSpawnRate(max(1, min(notch, perWhole)) / perWhole)
}

func (a *app) askSpawnRate() {
	a.ask(question{label: "Spawn rate", answer: units.Percent(a.settings.spawnRate), hint: "the share of a soup that is alive"}, func(text string) error {
		if n, err := strconv.ParseFloat(text, 64); err == nil && n > 1 {
			text += "%"
		}
		rate, err := ParseRate(text)
		if err == nil {
			a.setSpawnRate(rate)
		}
		return err
	})
}

func (a *app) askSoupSize() {
	a.ask(question{label: "Soup size", answer: a.soupSize(a.settings.soupSize).String(), hint: "width x height"}, func(text string) error {
		s, err := parseSize(text)
		if err != nil {
			return err
		}
		a.rollSoup(s, func() {
			a.settings.soupSize = s
			a.begin(0)
		})
		return nil
	})
}

func newSeed() string { return strconv.FormatUint(rand.Uint64(), 36) }
