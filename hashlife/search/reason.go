package search

import (
	"fmt"
	"slices"
)

// A Reason is why a soup could not be counted.
type Reason uint8

const (
	Unrecorded Reason = iota // the file that it came from does not say
	Explodes                 // it passed the limit on distinct squares
	Lingers                  // it passed the limit on strides of analysis
	Irregular                // it grows in no way that can be proved to go on
	Entangled                // it has a gun or puffer that cannot be told from the rest
	NoApgcode                // it leaves an object that has none
	NoMemory                 // it does not fit in a thread's share
)

var reasonNames = []string{"unrecorded", "explodes", "lingers", "irregular", "entangled", "no-apgcode", "no-memory"}

// String returns the word that a result file has, such as "no-apgcode".
func (r Reason) String() string {
	if int(r) >= len(reasonNames) {
		return fmt.Sprintf("Reason(%d)", r)
	}
	return reasonNames[r]
}

// parseReason takes a word that a later release may have added for Unrecorded.
func parseReason(word string) Reason { return Reason(max(slices.Index(reasonNames, word), 0)) }

// Reason returns why a soup is among the Unsettled. For any other it is Unrecorded.
func (r *Result) Reason(soup Index) Reason {
	if n, found := slices.BinarySearch(r.Unsettled, soup); found {
		return r.reasonAt(n)
	}
	return Unrecorded
}

// reasonAt allows for a caller that has filled in Unsettled itself.
func (r *Result) reasonAt(n int) Reason {
	if len(r.reasons) != len(r.Unsettled) {
		return Unrecorded
	}
	return r.reasons[n]
}

// bySoup sorts the unsettled soups of a result together with their reasons.
type bySoup struct{ *Result }

func (s bySoup) Len() int           { return len(s.Unsettled) }
func (s bySoup) Less(i, j int) bool { return s.Unsettled[i] < s.Unsettled[j] }

func (s bySoup) Swap(i, j int) {
	s.Unsettled[i], s.Unsettled[j] = s.Unsettled[j], s.Unsettled[i]
	s.reasons[i], s.reasons[j] = s.reasons[j], s.reasons[i]
}
