package syntax

// smallDigits is the most digits with which numbers can be added to one another in an int64.
const smallDigits = 18

func IsDigit(c byte) bool { return c-'0' <= 9 }

func AllDigits(b []byte) bool { return len(b) > 0 && ConsistsOf(b, "0123456789") }

// CutSign also removes the ".0" with which a spreadsheet may end a whole number.
func CutSign(field []byte) (digits []byte, negative bool) {
	if n := len(field) - 2; n > 0 && field[n] == '.' && field[n+1] == '0' {
		field = field[:n]
	}
	if len(field) > 0 && (field[0] == '-' || field[0] == '+') {
		return field[1:], field[0] == '-'
	}
	return field, false
}

func IsInteger(field []byte) bool {
	digits, _ := CutSign(field)
	return AllDigits(digits)
}

// SmallInteger parses an integer of up to smallDigits digits.
func SmallInteger(field []byte) (n int64, ok bool) {
	digits, negative := CutSign(field)
	for _, c := range digits {
		if !IsDigit(c) {
			return 0, false
		}
		n = 10*n + int64(c-'0')
	}
	if negative {
		n = -n
	}
	return n, len(digits) > 0 && len(digits) <= smallDigits
}
