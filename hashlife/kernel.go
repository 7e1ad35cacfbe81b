package hashlife

import (
	"fmt"
	"strings"

	"github.com/life/life/hashlife/internal/kernel"
)

// Kernel is the instruction set that steps cells. All kernels give the same results.
type Kernel uint8

// The kernels.
const (
	KernelAuto     = Kernel(kernel.Auto) // the one that suits the CPU best
	KernelPortable = Kernel(kernel.Portable)
	KernelAVX2     = Kernel(kernel.AVX2)
	KernelAVX512   = Kernel(kernel.AVX512)
	KernelNEON     = Kernel(kernel.NEON)
)

// String returns "auto", "portable", "avx2", "avx512" or "neon".
func (k Kernel) String() string { return kernel.Kind(k).String() }

// ParseKernel returns the kernel that [Kernel.String] names so, in any letter case.
func ParseKernel(name string) (Kernel, error) {
	for k := range Kernel(kernel.KindCount) {
		if strings.EqualFold(name, k.String()) {
			return k, nil
		}
	}
	return KernelAuto, fmt.Errorf("unknown kernel %q: the kernels are portable, avx2, avx512 and neon", name)
}
