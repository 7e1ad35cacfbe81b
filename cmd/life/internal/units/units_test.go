package units

import (
	"math/big"
	"testing"
	"time"
)

func TestParseMemory(t *testing.T) {
	for text, want := range map[string]int64{
		"512MiB": 512 << 20, "4G": 4 << 30, "1.5g": 3 << 29, "64 mb": 64e6, "1048576": 1 << 20,
		"": 0, "512": 0, "0G": 0, "-1G": 0, "G": 0, "9EiB": 0, "lots": 0,
	} {
		if got, err := ParseMemory(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("ParseMemory(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"1m30s": 90 * time.Second, "2.5": 2500 * time.Millisecond, "-1s": 0, "NaN": 0, "": 0} {
		if got, err := ParseDuration(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("ParseDuration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestSpell(t *testing.T) {
	for n, want := range map[int64]string{0: "0", 999999: "999,999", 1e6: "1e6", 25e8: "2.5e9", 1 << 40: "2^40", 1234567: "~1.234e6"} {
		if got := Spell(big.NewInt(n), 6); got != want {
			t.Errorf("%d is spelled %s, want %s", n, got, want)
		}
	}
}

func TestParseShare(t *testing.T) {
	for text, want := range map[string]float64{
		"0": 0, "0.35": 0.35, "35%": 0.35, " 35 %": 0.35, "100%": 1, "1e1%": 0.1, "0x1p-2": 0.25, "0.7%": 0.007,
		"": -1, "%": -1, "1.5": -1, "101%": -1, "-1%": -1, "NaN": -1, "35%%": -1,
	} {
		if got, err := ParseShare(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseShare(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]Size{
		"100x50": {100, 50}, "1e3X2^4": {1000, 16}, " +7 x 010 ": {7, 10},
		"16": {}, "0x4": {}, "4x-1": {}, "1x2x3": {}, "2^63x1": {},
	} {
		if got, err := ParseSize(text); got != want || (err == nil) != (want != Size{}) {
			t.Errorf("ParseSize(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}
