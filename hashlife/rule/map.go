package rule

import (
	"encoding/base64"
	"strings"
)

const mapPrefix = "MAP"

// mapCells lists the cells that make up the number of a bit in a MAP string,
// from the highest weight to the lowest. Golly has two hexagonal orders.
func mapCells(n Neighbourhood, f Family) []int {
	switch {
	case n == VonNeumann:
		return []int{atN, atW, atC, atE, atS}
	case n == Hexagonal && f == TwoState:
		return []int{atS, atSE, atW, atC, atE, atNW, atN}
	case n == Hexagonal:
		return []int{atNW, atN, atW, atC, atE, atS, atSE}
	}
	return []int{atNW, atN, atNE, atW, atC, atE, atSW, atS, atSE}
}

// mapBit returns the number of the bit of a MAP string that holds table entry i.
func mapBit(cells []int, i int) (number int) {
	for _, cell := range cells {
		number = 2*number + stateAt(i, cell)
	}
	return number
}

func mapBytes(n Neighbourhood) int { return 2 << n.size() / 8 }

func spellMap(t Table, n Neighbourhood, f Family) string {
	cells, data := mapCells(n, f), make([]byte, mapBytes(n))
	for i := range tableSize {
		if bit := mapBit(cells, i); t.Next(i) {
			data[bit/8] |= 0x80 >> (bit % 8)
		}
	}
	return mapPrefix + base64.RawStdEncoding.EncodeToString(data)
}

// mapRule reads a MAP string, which runs to the end of the scanner's text.
func (s *scanner) mapRule(f Family) (Rule, error) {
	const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	s.pos += len(mapPrefix)
	digits := strings.TrimSuffix(s.rest(), "==")
	if bad := strings.TrimLeft(digits, base64Digits); bad != "" {
		return Rule{}, s.failAt(s.pos+len(digits)-len(bad), "a MAP rule holds only A-Z, a-z, 0-9, + and /")
	}
	data, err := base64.RawStdEncoding.DecodeString(digits)
	for n := Moore; n <= Hexagonal && err == nil; n++ {
		if len(data) == mapBytes(n) {
			cells := mapCells(n, f)
			t := tabulate(func(i int) bool {
				bit := mapBit(cells, i)
				return data[bit/8]&(0x80>>(bit%8)) != 0
			})
			return newRule(t, n, mapString), nil
		}
	}
	return Rule{}, s.failAt(s.pos, "MAP takes 86, 22 or 6 characters, not %d", len(digits))
}
