package hashlife

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"

	"github.com/life/life/hashlife/internal/choose"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
)

const (
	smallestBudget = 1 << 20
	fallbackBudget = 1 << 30 // where the machine's memory cannot be found out
)

// Options configures a Universe. The zero value suits most programs.
type Options struct {
	// Memory is the budget for nodes and remembered results, in bytes, at least
	// 1 MiB. Zero means half of what the machine or its cgroup allows. Memory is
	// taken only as it is needed. Under a limit on address space (ulimit -v), any
	// budget is cut to half of what is left of that.
	Memory int64
	// Threads is the most threads that one Advance uses. Zero means all cores.
	Threads int
	// Kernel is the instruction set to use. Zero means the best that the CPU has.
	Kernel Kernel
	// Stepper forces one wherever it applies, for tests and timing. Zero lets each run choose.
	Stepper Stepper
}

// Universe holds the nodes of its Patterns and remembers how they evolve, so
// related work is fastest within one Universe.
type Universe struct {
	store   *store.Store
	engine  *step.Engine
	forest  *tree.Forest
	kernel  kernel.Choice
	scout   *choose.Scout
	stepper choose.Kind
	used    choose.Kinds
}

// New returns a Universe. It fails if an option is out of range or the CPU lacks the kernel.
func New(options Options) (*Universe, error) {
	if options.Memory == 0 {
		options.Memory = defaultBudget()
	}
	if options.Memory < smallestBudget {
		return nil, fmt.Errorf("the memory budget must be at least %s", humanize.IBytes(smallestBudget))
	}
	options.Memory = min(options.Memory, max(freeAddresses()/2, smallestBudget))
	if options.Threads == 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	if options.Threads < 0 {
		return nil, errors.New("the number of threads must be at least 1")
	}
	if options.Stepper >= StepperGrid {
		return nil, fmt.Errorf("the stepper %v cannot be chosen", options.Stepper)
	}
	choice, err := options.Kernel.choose()
	if err != nil {
		return nil, err
	}
	s := store.New(options.Memory, options.Threads)
	engine := step.New(s, choice.Kind, options.Threads)
	return &Universe{store: s, engine: engine, scout: choose.NewScout(engine), forest: tree.NewForest(s), kernel: choice, stepper: choose.Kind(options.Stepper)}, nil
}

func defaultBudget() int64 {
	total := memory.TotalMemory()
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 && (total == 0 || limit < total) {
		total = limit
	}
	if total == 0 {
		return fallbackBudget
	}
	return max(int64(min(total, uint64(^uint(0)>>1))/2), smallestBudget)
}

// Reserve counts memory that the caller holds, such as a picture, against the
// budget until release is called, or fails with a [*MemoryError]. The first few MiB are free.
func (u *Universe) Reserve(bytes int64) (release func(), err error) {
	bytes = max(bytes, 0)
	if err := u.store.Scratch.Reserve(bytes, nil); err != nil {
		return nil, reserveError{u.publicError(err), u.store.Budget()}
	}
	return sync.OnceFunc(func() { u.store.Scratch.Release(bytes) }), nil
}

// reserveError is a [*MemoryError] for which the pattern is not to blame.
type reserveError struct {
	error
	budget int64
}

func (e reserveError) Unwrap() error { return e.error }

func (e reserveError) Error() string {
	return fmt.Sprintf("the job does not fit in %s of memory", humanize.IBytes(uint64(e.budget)))
}

// Stats describes what a Universe uses.
type Stats struct {
	Nodes       int64         // distinct squares stored, some perhaps no longer in use
	Memory      int64         // bytes counted against the budget
	PeakMemory  int64         // the most that Memory has been
	Budget      int64         // the most that Memory may be
	Collections int           // how often the budget was reached and memory reclaimed
	CollectTime time.Duration // the time that took
	Threads     int           // the most that an Advance uses; a small budget allows fewer
	Kernel      Kernel        // the one in use
	// FailedKernels lists better kernels that the CPU claims to run but that
	// gave a wrong result when they checked themselves.
	FailedKernels []Kernel
	Steppers      []Stepper // those that have been used
}

// Stats reports the present figures. It never blocks.
func (u *Universe) Stats() Stats {
	s := u.store.Stats()
	stats := Stats{
		Nodes: s.Nodes, Memory: s.Bytes, PeakMemory: s.PeakBytes, Budget: u.store.Budget(),
		Collections: s.Collections, CollectTime: s.CollectTime,
		Threads: u.engine.Threads(), Kernel: Kernel(u.kernel.Kind),
	}
	for _, kind := range u.kernel.Failed {
		stats.FailedKernels = append(stats.FailedKernels, Kernel(kind))
	}
	for kind := choose.Hashlife; kind <= choose.Grid; kind++ {
		if u.used.Has(kind) {
			stats.Steppers = append(stats.Steppers, Stepper(kind))
		}
	}
	return stats
}

// MemoryError reports that the patterns in use, with the work in flight, do not
// fit a Universe's budget.
type MemoryError struct {
	Budget int64 // in bytes
	Needed int64 // a budget worth trying next; what the rest of the job takes cannot be known
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("the live pattern does not fit in %s of memory", humanize.IBytes(uint64(e.Budget)))
}

// publicError turns the store's error into the one that callers can test for.
func (u *Universe) publicError(err error) error {
	if err == nil {
		return nil
	}
	if full, ok := errors.AsType[*store.FullError](err); ok {
		return &MemoryError{Budget: u.store.Budget(), Needed: full.Needed}
	}
	return err
}

// Kernel is the instruction set that steps cells. All kernels give the same results.
type Kernel uint8

// The kernels.
const (
	KernelAuto     = Kernel(kernel.Auto) // the best that the CPU has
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

func (k Kernel) choose() (kernel.Choice, error) {
	if kernel.Kind(k) >= kernel.KindCount {
		return kernel.Choice{}, fmt.Errorf("unknown kernel %d", uint8(k))
	}
	return kernel.Select(kernel.Kind(k))
}
