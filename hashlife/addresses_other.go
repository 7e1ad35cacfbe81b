//go:build !linux

package hashlife

import "math"

func freeAddresses() int64 { return math.MaxInt64 }
