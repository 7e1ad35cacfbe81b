// Package units reads quantities as people type them, and spells them for people
// to read: exact counts (1,000,000, 2.5e9, 2^60+1), sizes, shares, memory and time.
package units

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// extents are the parts of a form that must be at least 1.
var extents = map[string]string{"W": "width", "H": "height", "C": "columns", "R": "rows"}

// ParseNumbers reads signed integers laid out as in form, such as "X,Y" or "WxH".
// Even with an error, the list is as long as the form.
func ParseNumbers(text, form string) (numbers []*big.Int, err error) {
	names, fields := strings.Split(form, ","), strings.Split(text, ",")
	if len(names) == 1 {
		names, fields = strings.Split(form, "x"), strings.Split(strings.ToLower(text), "x")
	}
	numbers = make([]*big.Int, len(names))
	if len(fields) != len(names) {
		return numbers, fmt.Errorf("%q is not of the form %s", text, form)
	}
	for i, name := range names {
		if numbers[i], err = ParseSigned(strings.TrimSpace(fields[i])); err != nil {
			return numbers, err
		} else if extents[name] != "" && numbers[i].Sign() <= 0 {
			return numbers, fmt.Errorf("the %s in %q must be at least 1", extents[name], text)
		}
	}
	return numbers, nil
}

// A Size is a width and a height.
type Size struct{ Width, Height int64 }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// ParseSize reads two positive counts, written WxH.
func ParseSize(text string) (Size, error) {
	n, err := ParseNumbers(text, "WxH")
	if err != nil {
		return Size{}, err
	} else if !n[0].IsInt64() || !n[1].IsInt64() {
		return Size{}, fmt.Errorf("the width and height in %q must be under 2^63", text)
	}
	return Size{n[0].Int64(), n[1].Int64()}, nil
}

// ParseShare reads a share from 0 to 1, written 0.35 or 35%.
func ParseShare(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	number = strings.TrimSpace(number)
	divisor := 1.0
	if isPercent && strings.ContainsAny(number, "eEpP") {
		divisor = 100
	} else if isPercent {
		number += "e-2" // dividing would round twice, and so change a soup
	}
	share, err := strconv.ParseFloat(number, 64)
	share /= divisor
	if err != nil || !(share >= 0 && share <= 1) {
		return 0, fmt.Errorf("%q is not a density from 0 to 1, such as 0.35 or 35%%", text)
	}
	return share, nil
}

// ParseMemory reads a size in bytes. As with other programs' memory flags, a bare
// K, M, G or T is a power of 1024.
func ParseMemory(text string) (int64, error) {
	spelled := strings.ToLower(strings.TrimSpace(text))
	if strings.LastIndexAny(spelled, "kmgt") == len(spelled)-1 {
		spelled += "ib"
	}
	bytes, err := humanize.ParseBytes(spelled)
	switch {
	case err != nil || bytes > math.MaxInt64:
		return 0, fmt.Errorf("%q is not a size such as 512MiB or 4G", text)
	case bytes == 0 || strings.Trim(spelled, digits) == "" && bytes < humanize.MiByte:
		return 0, fmt.Errorf("%q is too little; give a size with a unit, such as 512MiB or 4G", text)
	}
	return int64(bytes), nil
}

// ParseDuration reads a time such as 1m30s; a bare number counts seconds.
func ParseDuration(text string) (time.Duration, error) {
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

// ParseDelay reads the time between frames; a whole number counts milliseconds.
func ParseDelay(text string) (time.Duration, error) {
	if text != "" && strings.Trim(text, digits) == "" {
		text += "ms"
	}
	return ParseDuration(text)
}
