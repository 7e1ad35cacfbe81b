package choose

import (
	"context"
	"math/big"
	"math/bits"
	"time"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/num"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tile"
	"github.com/life/life/hashlife/internal/tree"
	"github.com/life/life/hashlife/internal/world"
)

// looksLikeSoup reports whether a sample of t is large, and far busier than ash or machinery.
// It counts the cells that differ from those two rows on, so that stripes and other agars count for little.
func looksLikeSoup(t tree.Tree) bool {
	const fewestLeaves, mostLeaves, unevenPerLeaf = 64, 512, 116
	leaves, uneven := 0, 0
	t.Leaves(func(_ geom.Cell, _ int, leaf *store.Leaf) bool {
		for y, row := range leaf[2:] {
			uneven += bits.OnesCount32(row ^ leaf[y])
		}
		leaves++
		return leaves < mostLeaves && (leaves < fewestLeaves || 4*uneven > leaves*unevenPerLeaf)
	})
	return leaves >= fewestLeaves && uneven >= leaves*unevenPerLeaf
}

// stepTiles runs the tiles for a stint, which ends early if Hashlife's turn has come.
func (s *Stepper) stepTiles(ctx context.Context, w world.World, left *big.Int) (world.Outcome, error) {
	s.used.Add(Tiles)
	began, rest, over := time.Now(), num.AtMost(left, 1<<60), false
	for time.Since(began) < longestStint && rest > 0 && !over {
		before := time.Now()
		done, err := s.field.Run(ctx, rest, before.Add(max(s.spent/8, shortestSpell)))
		took := time.Since(before)
		rest, s.spent = rest-done, s.spent+took
		if err != nil && !store.IsFull(err) {
			s.dropTiles()
			return world.Outcome{}, err
		}
		over = s.turnIsOver(perSecond(big.NewInt(done), took), rest, err != nil) || s.field.Awake() == 0
	}
	next, err := s.field.World(ctx)
	if err == nil && s.field.Awake() == 0 { // every later step is the same
		rest := num.Sub(left, num.Sub(next.Generation, w.Generation))
		next = next.Later(next.Cells, num.Sub(rest, num.Mod(rest, big.NewInt(tile.Stride))))
	}
	if err != nil {
		s.lose()
	}
	if over || err != nil {
		s.dropTiles()
		s.spent, s.leaves, s.lastSlice, s.advanced = 0, 0, nil, 0
	}
	return world.Outcome{World: next}, err
}

// turnIsOver judges the tiles by their latest speed, and if so sets the terms of Hashlife's turn.
func (s *Stepper) turnIsOver(speed float64, rest int64, crowded bool) bool {
	// In the first spell every tile is awake, so the one after it is the trial.
	const trial = 2
	// Growth slows tiles down, and may be orderly, unless this share of them is awake.
	const solidChaos = 0.9
	s.spells++
	try := max(shortestTry, time.Duration(s.field.Size())*meetCost, time.Duration(min(4*shortestLeap/speed, 1e6)*float64(time.Second)))
	remaining, awake := float64(rest)/speed, float64(s.field.Awake())/float64(s.field.Size()+1)
	lead := min(max(s.lead, time.Duration(2*mostLead*awake)), mostLead)
	if remaining > farAhead*time.Since(s.began).Seconds() {
		lead = leastLead
	}
	if !s.soup { // it may yet be a machine, so tiles earn their lead turn by turn
		try, lead = max(try, s.lastTurn/leastLead), s.lead
	}
	switch slower := s.spells >= trial && speed < s.rival; {
	case crowded:
		s.lose()
	case s.forced == Tiles:
		return false
	case s.meddle != nil:
		return s.meddle()
	case slower && s.spells == trial:
		s.lose()
	case (slower && awake < solidChaos || s.spent > lead*try) && remaining > 2*try.Seconds():
		s.due, s.lead = s.spent/lead/2, min(2*s.lead, mostLead)
	default:
		return false
	}
	return true
}

// lose gives Hashlife a long turn. Tiles that were forced lose only for want of room, and then for good.
func (s *Stepper) lose() {
	if s.due = max(4*s.lastTurn, mostLead*s.spent); s.forced == Tiles {
		s.forced = Hashlife
	}
}
