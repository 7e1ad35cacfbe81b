package hashlife

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/life/life/hashlife/internal/choose"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/internal/step"
	"github.com/life/life/hashlife/internal/store"
	"github.com/life/life/hashlife/internal/tree"
)

// Options configures a Universe. The zero value suits most programs.
type Options struct {
	// Memory is the budget for nodes and remembered results, in bytes, at least
	// 1 MiB. Zero means half of what the machine or its cgroup allows. Memory is
	// taken only as it is needed. Under a limit on address space (ulimit -v), any
	// budget is cut to half of what is left of that. A program that links the C
	// library should then run with MALLOC_ARENA_MAX=1, or its threads take the rest.
	Memory int64
	// Threads is the most threads that one Advance uses. Zero means all cores.
	Threads int
	// Kernel is the instruction set to use. Zero is [KernelAuto].
	Kernel Kernel
	// Stepper is used wherever it applies, and Hashlife elsewhere on the plane, as also
	// once tiles outgrow the budget. It is for tests and timing. Zero lets each run choose.
	Stepper Stepper
}

// Universe holds the nodes of its Patterns and remembers how they evolve, so
// related work is fastest within one Universe.
type Universe struct {
	store     *store.Store
	engine    *step.Engine
	workspace *tree.Workspace
	kernel    kernel.Choice
	chooser   *choose.Chooser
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
	if options.Stepper > StepperGrid {
		return nil, fmt.Errorf("unknown stepper %v", options.Stepper)
	}
	if kernel.Kind(options.Kernel) >= kernel.KindCount {
		return nil, fmt.Errorf("unknown kernel %d", uint8(options.Kernel))
	}
	choice, err := kernel.Select(kernel.Kind(options.Kernel))
	if err != nil {
		return nil, err
	}
	s := store.New(options.Memory, options.Threads)
	engine := step.New(s, choice.Kind, options.Threads)
	return &Universe{store: s, engine: engine, chooser: choose.New(engine, choose.Kind(options.Stepper)), workspace: tree.NewWorkspace(s), kernel: choice}, nil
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
	Steppers      []Stepper // those that have been used, in the order of their constants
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
		if u.chooser.Used.Has(kind) {
			stats.Steppers = append(stats.Steppers, Stepper(kind))
		}
	}
	return stats
}
