package store

import "sync/atomic"

// moment is a coarse time, small enough to stand beside every memo entry.
// Moments below firstFresh date from before the last collection; 0 is never.
type moment uint8

const (
	firstFresh moment = 8
	latest     moment = 15

	// chosen is added to the time of an entry that the collection under way keeps.
	chosen moment = 16
)

func (m moment) afterCollection() moment { return max(m&latest/2, 1) }

// clock tells the time by how much of the room that the last collection left has been filled.
type clock struct {
	current atomic.Uint32
	room    int64
	_       [lineSize]byte // current is read far more often than spent is written
	spent   atomic.Int64
}

func (c *clock) restart(room int64) {
	c.room = max(room, 1)
	c.spent.Store(0)
	c.current.Store(uint32(firstFresh))
}

func (c *clock) now() moment { return moment(c.current.Load()) }

func (c *clock) advance(bytes int) {
	ticks := float64(c.spent.Add(int64(bytes))) / float64(c.room) * float64(latest+1-firstFresh)
	if now := firstFresh + moment(min(ticks, float64(latest-firstFresh))); now > c.now() {
		c.current.Store(uint32(now))
	}
}
