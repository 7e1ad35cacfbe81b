// Package apgcode reads and writes apgcodes, the names that apgsearch and
// Catagolue give to still lifes, oscillators and spaceships: xs4_33 is the
// block, xp2_7 the blinker and xq4_153 the glider. It also finds the cycle that
// a pattern falls into, which naming one needs.
//
// A code spells out every cell, so unlike the rest of the engine [Encode] and
// [Decode] cost in cells. [FindCycle] steps one generation at a time. All
// functions are safe for concurrent use. Errors are a [*SyntaxError],
// [ErrTooLarge], [ErrNotPeriodic], or those of package hashlife.
package apgcode

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

// A SyntaxError reports a code that does not describe any cells.
type SyntaxError struct {
	Code    string
	Problem string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("apgcode %.60q %s", e.Code, e.Problem)
}

// Is reports whether text begins as an apgcode does, alone or at the end of a
// Catagolue address. That includes the codes that only label an object, such as
// those starting with yl, which [Decode] refuses.
func Is(text string) bool {
	code, _ := Split(text)
	if strings.ContainsAny(code, " \t") {
		return false
	}
	_, _, _, ok := cutPrefix(code)
	return ok || isLabel(code)
}

// Split parts a code from the rule that may follow it, as in xq4_153/b36s23 or
// in a Catagolue address. The rule is empty if there is none.
func Split(text string) (code, ruleText string) {
	if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
		if _, object, ok := strings.Cut(text, "/object/"); ok {
			text = strings.TrimSuffix(object, "/")
		}
	}
	code, ruleText, _ = strings.Cut(text, "/")
	return strings.ToLower(code), ruleText
}

// Period returns the period that a code claims, which is 1 for a still life. It
// returns 0 if the code has no valid prefix.
func Period(code string) int {
	kind, number, _, ok := cutPrefix(code)
	if ok && kind == 's' {
		return 1
	}
	return number
}

// cutPrefix takes xq4_153 apart into 'q', 4 and 153.
func cutPrefix(code string) (kind byte, number int, cells string, ok bool) {
	prefix, cells, ok := strings.Cut(code, "_")
	if !ok || len(prefix) < 3 || prefix[0] != 'x' || !strings.Contains("spq", prefix[1:2]) {
		return 0, 0, "", false
	}
	n, err := strconv.ParseUint(prefix[2:], 10, 31)
	if err != nil {
		return 0, 0, "", false
	}
	return prefix[1], int(n), cells, true
}

func isLabel(code string) bool {
	prefix, _, ok := strings.Cut(code, "_")
	if number, linear := strings.CutPrefix(prefix, "yl"); linear {
		return ok && number != "" && strings.Trim(number, "0123456789") == ""
	}
	return ok && (prefix == "zz" || prefix == "ov")
}

// Decode returns the cells of a code, whose first strip starts at 0,0. It checks
// the population that a still life's code states, but does not run the pattern.
func Decode(u *hashlife.Universe, r rule.Rule, code string) (*hashlife.Pattern, error) {
	kind, number, cells, ok := cutPrefix(code)
	switch {
	case isLabel(code):
		return nil, &SyntaxError{code, "holds no cells: codes starting with yl, zz or ov only label an object"}
	case !ok:
		return nil, &SyntaxError{code, "does not start with xs, xp or xq, a number and an underscore"}
	case cells == "":
		return nil, &SyntaxError{code, "has no cells after the underscore"}
	case kind != 's' && number == 0:
		return nil, &SyntaxError{code, "has a period of 0"}
	}
	if err := refuseTriangles(r); err != nil {
		return nil, err
	}
	b := u.NewBuilder(r)
	for cell, err := range objects.Read(cells) {
		if err != nil {
			return nil, &SyntaxError{code, err.Error()}
		}
		if err := b.Add(hashlife.Run{X: cell.X, Y: cell.Y, Length: 1, State: hashlife.Alive}); err != nil {
			return nil, err
		}
	}
	p, err := b.Pattern()
	if err != nil {
		return nil, err
	}
	if population := p.Population(); kind == 's' && population.Cmp(big.NewInt(int64(number))) != 0 {
		return nil, &SyntaxError{code, fmt.Sprintf("holds %d cells, not %d", population, number)}
	}
	return p, nil
}

func refuseTriangles(r rule.Rule) error {
	if r.Triangular() {
		return fmt.Errorf("an apgcode cannot say which way the triangular cells of the rule %s point", r)
	}
	return nil
}
