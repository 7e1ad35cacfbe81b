package mcell

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

const (
	stateLetters = 24 // A to X
	farthest     = 1 << 59

	lonePrefix = "a state's prefix, a to j, must be followed by a capital, A to X"
)

// Cells builds a pattern from the #L lines of a file.
type Cells struct {
	settings Settings
	rule     rule.Rule
	builder  *hashlife.Builder
	x, y     int64

	// Met is called with the state of each run, and Warn with whatever had to be assumed.
	Met  func(hashlife.State)
	Warn func(format string, args ...any)
}

// NewCells returns those of a file with the settings, whose states are r's.
func NewCells(u *hashlife.Universe, s Settings, r rule.Rule) *Cells {
	return &Cells{settings: s, rule: r, builder: u.NewBuilder(r)}
}

// Read takes what follows #L on a line. Any error but a [*hashlife.MemoryError] is a fault of that line.
func (c *Cells) Read(items []byte) error {
	count, counting, prefix := int64(0), false, 0
	for i, item := range items {
		switch {
		case prefix > 0 && (item < 'A' || item > 'X'):
			return errors.New(lonePrefix)
		case item == ' ' || item == '\t':
		case '0' <= item && item <= '9':
			count, counting = 10*count+int64(item-'0'), true
		case 'a' <= item && item <= 'j':
			prefix = stateLetters * int(item-'a'+1)
		case item != '.' && item != '$' && (item < 'A' || item > 'X'):
			r, _ := utf8.DecodeRune(items[i:])
			return fmt.Errorf("unexpected character %q in MCell's cells", r)
		case counting && count == 0:
			return errors.New("a count of 0, which programs read in different ways")
		default:
			if err := c.add(item, prefix, max(count, 1)); err != nil {
				return err
			}
			count, counting, prefix = 0, false, 0
		}
		if max(count, c.x, c.y) > farthest {
			return errors.New("the cells reach past the limit of 2^59")
		}
	}
	if prefix > 0 {
		return errors.New(lonePrefix)
	}
	if counting {
		c.Warn("ignored a count at the end of a line, as Golly does")
	}
	return nil
}

// LooksLikeCells reports whether a line may be cells that have lost their #L, as when mail folds a line.
func LooksLikeCells(line []byte) bool {
	for _, start := range []string{"#L", "#l"} {
		line = bytes.TrimPrefix(line, []byte(start))
	}
	line = bytes.TrimSpace(line)
	hasWords := len(bytes.Trim(line, "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXabcdefghij")) > 0
	return len(line) > 0 && !hasWords && (bytes.ContainsAny(line, "$0123456789") || bytes.Equal(line, bytes.ToUpper(line)))
}

func (c *Cells) add(item byte, prefix int, count int64) error {
	if item == '$' {
		c.x, c.y = 0, c.y+count
		return nil
	}
	c.x += count
	if item == '.' {
		return nil
	}
	state := c.settings.state(prefix + int(item-'A') + 1)
	if state >= c.rule.States() {
		c.Warn("states that the rule %s does not have are read as 1", c.rule)
		state = 1
	}
	c.Met(hashlife.State(state))
	return c.builder.Add(hashlife.Run{X: c.x - count, Y: c.y, Length: count, State: hashlife.State(state)})
}

// Pattern returns the cells where Golly puts them on a board. That is in its middle, unless dead cells come first.
func (c *Cells) Pattern(board rule.Grid) (*hashlife.Pattern, error) {
	p, err := c.builder.Pattern()
	if err != nil {
		return nil, err
	}
	box, _ := p.Bounds()
	left, top := board.Corner()
	margin := func(side, length int64) int64 {
		if side == 0 {
			return 0
		}
		return (side + 1 - length) >> 1
	}
	return p.Shift(hashlife.Pt(left+margin(board.Width, box.Width.Int64()), top+margin(board.Height, box.Height.Int64()))), nil
}
