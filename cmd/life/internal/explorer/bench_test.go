package explorer

import (
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
)

// A sink is a 200x50 terminal that shows nothing, so that a benchmark includes tcell's own work.
type sink struct{ drained chan struct{} }

func (sink) Start() error        { return nil }
func (sink) Stop() error         { return nil }
func (sink) Close() error        { return nil }
func (sink) NotifyResize(func()) {}
func (sink) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 200, Height: 50}, nil
}
func (sink) Write(p []byte) (int, error) { return len(p), nil }

func (s sink) Drain() error {
	close(s.drained)
	return nil
}

func (s sink) Read([]byte) (int, error) {
	<-s.drained
	return 0, io.EOF
}

func BenchmarkFrameGosper(b *testing.B) { benchmarkFrames(b, "gosper", 1e18) }

func BenchmarkFrameMetapixel(b *testing.B) {
	benchmarkFrames(b, filepath.Join(golly.Patterns(b), "HashLife", "metapixel-galaxy.mc.gz"), 0)
}

// benchmarkFrames times whole frames, from cells to the terminal's bytes, with
// the whole pattern in sight and up close. The camera moves before each.
// Running adds a step of one generation, which the explorer does on another core.
func benchmarkFrames(b *testing.B, name string, generation int64) {
	o := setup{source: name}.options(b)
	p, err := o.Source.Pattern.Advance(b.Context(), big.NewInt(generation))
	must(b, err)
	for _, view := range []string{"whole", "close"} {
		for _, motion := range []string{"panning", "running"} {
			b.Run(fmt.Sprintf("%s/%s", view, motion), func(b *testing.B) {
				a := newApp(b.Context(), sinkScreen(b), control.Options{Options: workbench.Options{Universe: o.Universe}}, false)
				a.bench.World.Now = workbench.Measure(p)
				if a.ctl.Pose = a.Stage().Framing(a.bench.World.Now.Box, 0, zoomLarge); view == "close" {
					for run := range p.Runs() {
						a.ctl.Pose = control.CentredOn(hashlife.Box(run.X, run.Y, 1, 1), zoomBraille)
						break
					}
				}
				for side := 1; b.Loop(); side = -side {
					if motion == "running" {
						next, err := a.bench.World.Now.Advance(b.Context(), big.NewInt(1))
						must(b, err)
						a.bench.World.Now = workbench.Measure(next)
					}
					a.pan(side, side)
					for a.Draw(); a.capturer.late; a.Draw() {
						(<-a.bench.Posted)()
					}
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			})
		}
	}
}

func sinkScreen(b *testing.B) tcell.Screen {
	b.Setenv("LC_ALL", "C.UTF-8")
	b.Setenv("NO_COLOR", "")
	info, err := tcell.LookupTerminfo("xterm-truecolor")
	must(b, err)
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(sink{make(chan struct{})}, info)
	must(b, err)
	must(b, screen.Init())
	b.Cleanup(screen.Fini)
	return screen
}
