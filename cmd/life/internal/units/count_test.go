package units

import (
	"errors"
	"math/big"
	"strings"
	"testing"
)

var valid = map[string]string{
	"0": "0", "7.0": "7", "010": "10", "1000000": "1000000", "1,000,000": "1000000", "1_000_000": "1000000",
	"1e6": "1000000", "1E+6": "1000000", "2.5e9": "2500000000", "1.50e1": "15", "100e-2": "1",
	"2^60+1": "1152921504606846977", "2**60-1": "1152921504606846975", "3*10^8": "300000000",
	"2^3^2": "512", "1+2*3": "7", "10-3-2": "5", "1-2+3": "2", " 2 ^ 10 + 1 ": "1025", "+7": "7",
	"0^0": "1", "0^1e100": "0", "1^1e10000": "1", "0e99999999999999": "0", "1e6+1": "1000001",
	"10^100":     "1" + strings.Repeat("0", 100),
	"1e10000":    "1" + strings.Repeat("0", 10000),
	"10^10000-1": strings.Repeat("9", 10000),
}

var invalid = map[error][]string{
	errSyntax: {"", " ", "abc", "1,5", "1,0000", "1000,000", ",000", "1__0", "_1", "1_", "1,000_000", "1.", "1.5e", ".5",
		"1e", "1ee3", "1e+-3", "2^", "2^-1", "2***3", "1+", "--5", "1 000", "0x10", "1k", "1.000", "１２"},
	errFraction: {"1.5", "1e-1", "1.25e1", "1e-99999999999999"},
	errNegative: {"-5", "1-2", "-2^2"},
	errTooLarge: {"9^9^9", "1e10001", "10^10000+1", "2e10000", "2^33220", "1e99999999999999",
		"1e9999*11", "3^33000", "2^1e10000", strings.Repeat("9", 10001)},
}

func TestParse(t *testing.T) {
	for text, want := range valid {
		if got, err := ParseCount(text); err != nil || got.String() != want {
			t.Errorf("ParseCount(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for want, texts := range invalid {
		for _, text := range texts {
			if got, err := ParseCount(text); !errors.Is(err, want) {
				t.Errorf("ParseCount(%q) = %v, %v; want an error that it %v", text, got, err, want)
			}
		}
	}
}

func TestParseSigned(t *testing.T) {
	for text, want := range map[string]int64{"-5": -5, "-2^2": -4, "-1e3+1": -999, "-0": 0} {
		if got, err := ParseSigned(text); err != nil || got.Cmp(big.NewInt(want)) != 0 {
			t.Errorf("ParseSigned(%q) = %v, %v; want %d", text, got, err, want)
		}
	}
	if _, err := ParseSigned("-10^10000-1"); !errors.Is(err, errTooLarge) {
		t.Errorf("below the limit: got %v", err)
	}
}

func TestLimitBits(t *testing.T) {
	if got := PowerOfTen(maxExponent).BitLen(); got != limitBits {
		t.Errorf("the limit has %d bits, not %d", got, limitBits)
	}
}

func FuzzParse(f *testing.F) {
	for text := range valid {
		f.Add(text)
	}
	for _, texts := range invalid {
		f.Add(texts[0])
	}
	limit := PowerOfTen(maxExponent)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseCount(text)
		if err != nil {
			return
		}
		if n.Sign() < 0 || n.Cmp(limit) > 0 {
			t.Fatalf("ParseCount(%q) is out of range", text)
		}
		if again, err := ParseCount(n.String()); err != nil || again.Cmp(n) != 0 {
			t.Fatalf("ParseCount(%q) = %v, which reads back as %v, %v", text, n, again, err)
		}
		if strings.Trim(text, digits+".e") != "" || n.Sign() == 0 {
			return
		}
		if want, ok := new(big.Rat).SetString(text); ok && want.Cmp(new(big.Rat).SetInt(n)) != 0 {
			t.Fatalf("ParseCount(%q) = %v, but math/big reads %v", text, n, want)
		}
	})
}
