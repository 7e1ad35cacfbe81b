package catalog

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is the family a pattern belongs to.
type Kind uint8

// The kinds, in the order in which [All] lists them.
const (
	StillLife   Kind = iota // never changes
	Oscillator              // repeats in place
	Spaceship               // repeats further on
	Gun                     // stays in place and emits spaceships
	Puffer                  // moves and leaves debris
	Rake                    // moves and emits spaceships
	Breeder                 // grows quadratically
	Spacefiller             // fills the plane
	Methuselah              // is small and takes long to settle
	Other
	Reflector // turns a glider, and is given with one on its way in
	Conduit   // puts out a Herschel, and is given with its input
)

var kindNames = [...]string{
	"still-life", "oscillator", "spaceship", "gun", "puffer",
	"rake", "breeder", "spacefiller", "methuselah", "other", "reflector", "conduit",
}

// Kinds returns every kind, in order.
func Kinds() []Kind {
	kinds := make([]Kind, len(kindNames))
	for i := range kinds {
		kinds[i] = Kind(i)
	}
	return kinds
}

// String returns the kind's name, such as "still-life".
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// ParseKind is the inverse of [Kind.String]. It forgives case, spaces, hyphens and a plural.
func ParseKind(name string) (Kind, error) {
	want := strings.TrimSuffix(fold(name), "s")
	i := slices.IndexFunc(kindNames[:], func(known string) bool { return fold(known) == want })
	if i < 0 {
		return 0, fmt.Errorf("unknown kind %q; the kinds are %s", name, strings.Join(kindNames[:], ", "))
	}
	return Kind(i), nil
}
