package command

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/life/life/cmd/life/internal/count"
	"github.com/life/life/hashlife"
)

// optional adapts a parser to a destination that stays nil unless the flag is given.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

// intBetween returns a parser of counts from least to most.
func intBetween(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := count.ParseSigned(text)
		if err != nil {
			return 0, err
		}
		if !n.IsInt64() || n.Int64() < int64(least) || n.Int64() > int64(most) {
			return 0, fmt.Errorf("%q is not between %d and %d", text, least, most)
		}
		return int(n.Int64()), nil
	}
}

func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the name is empty")
	}
	return text, nil
}

// parseNumbers reads signed integers laid out as in form, such as "X,Y".
func parseNumbers(text, form, separator string) ([]*big.Int, error) {
	fields := strings.Split(text, separator)
	if len(fields) != strings.Count(form, separator)+1 {
		return nil, fmt.Errorf("%q is not of the form %s", text, form)
	}
	numbers := make([]*big.Int, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = count.ParseSigned(field); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func parsePoint(text string) (hashlife.Point, error) {
	n, err := parseNumbers(text, "X,Y", ",")
	if err != nil {
		return hashlife.Point{}, err
	}
	return hashlife.Point{X: n[0], Y: n[1]}, nil
}

func parseRect(text string) (hashlife.Rect, error) {
	n, err := parseNumbers(text, "X,Y,W,H", ",")
	if err != nil {
		return hashlife.Rect{}, err
	}
	if n[2].Sign() <= 0 || n[3].Sign() <= 0 {
		return hashlife.Rect{}, fmt.Errorf("the width and height in %q must be at least 1", text)
	}
	return hashlife.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, nil
}

// size is the value of a WxH flag. Both sides are positive.
type size struct{ width, height int64 }

func parseSize(text string) (size, error) {
	n, err := parseNumbers(strings.ToLower(text), "WxH", "x")
	if err != nil {
		return size{}, err
	}
	for _, side := range n {
		if side.Sign() <= 0 || !side.IsInt64() {
			return size{}, fmt.Errorf("the width and height in %q must be at least 1 and under 2^63", text)
		}
	}
	return size{n[0].Int64(), n[1].Int64()}, nil
}

// parseMemory reads a size in bytes. As with other programs' memory flags, a bare
// K, M, G or T is a power of 1024.
func parseMemory(text string) (int64, error) {
	spelled := strings.ToLower(strings.TrimSpace(text))
	if strings.LastIndexAny(spelled, "kmgt") == len(spelled)-1 {
		spelled += "ib"
	}
	bytes, err := humanize.ParseBytes(spelled)
	switch {
	case err != nil || bytes > math.MaxInt64:
		return 0, fmt.Errorf("%q is not a size such as 512MiB or 4G", text)
	case bytes == 0 || strings.Trim(spelled, "0123456789") == "" && bytes < humanize.MiByte:
		return 0, fmt.Errorf("%q is too little; give a size with a unit, such as 512MiB or 4G", text)
	}
	return int64(bytes), nil
}

// parseDuration reads a time such as 1m30s; a bare number counts seconds.
func parseDuration(text string) (time.Duration, error) {
	spelled := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		spelled += "s"
	}
	d, err := time.ParseDuration(spelled)
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a duration such as 500ms, 30s or 2h", text)
	}
	return d, nil
}

// parseDelay reads the time between frames; a whole number counts milliseconds.
func parseDelay(text string) (time.Duration, error) {
	if text != "" && strings.Trim(text, "0123456789") == "" {
		text += "ms"
	}
	return parseDuration(text)
}
