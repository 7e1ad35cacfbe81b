package web

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	devices "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/life/life/cmd/internal/golly"
)

// These time the built program in a real browser, without a GPU, on a stage of 1920x1080. Each takes its own time: use -benchtime 1x.

func galaxy(b *testing.B) string {
	return filepath.Join(golly.Patterns(b), "HashLife", "metapixel-galaxy.mc.gz")
}

func wholeScreen(b *testing.B, args ...string) *user {
	return visit(b, args...).resize(1920, 1080).press("H")
}

func BenchmarkPanning(b *testing.B) {
	// Two steps in from the whole pattern, the cells reach every edge of the screen, and new ones keep coming into sight.
	for _, view := range []struct{ name, keys string }{{"whole", "0"}, {"closer", "0 + +"}} {
		b.Run("galaxy/"+view.name, func(b *testing.B) { wholeScreen(b, galaxy(b), "--paused").press(view.keys).pan(b) })
		b.Run("gosper/"+view.name, func(b *testing.B) {
			wholeScreen(b, "gosper", "--paused", "--step", "1e18").press("n").settle().press(view.keys).pan(b)
		})
	}
	b.Run("galaxy/64MiB", func(b *testing.B) {
		u := wholeScreen(b, galaxy(b), "--paused", "--memory", "64MiB", "--step", "64").press("0 + + A T Space")
		u.pan(b)
		u.program.reportPeak(b)
	})
}

// reportPeak stops the program, and reports the most memory that it took.
func (p *program) reportPeak(b *testing.B) {
	must(b, p.Process.Signal(syscall.SIGTERM))
	p.exit()
	b.ReportMetric(float64(p.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
}

// BenchmarkDownloadingAGIF draws a soup with its ages, in a budget that only just holds it. The bound is 94 MiB.
func BenchmarkDownloadingAGIF(b *testing.B) {
	p := serve(b, b.TempDir(), "--no-open", "--paused", "--memory", "64MiB")
	c := dialAddress(b, p.address)
	for _, in := range []input{{Do: "soup-size", Text: "1500x1000"}, {Do: "ages"}, {Do: "forward"}} {
		c.do(in)
	}
	response, text := ask(b, "POST", p.address+"picture?format=gif", "")
	if !strings.HasPrefix(text, "GIF") {
		b.Fatalf("%s: %s", response.Status, text)
	}
	b.ReportMetric(float64(len(text))/(1<<20), "file-MiB")
	p.reportPeak(b)
}

// countFrames counts those in which the canvas shows the cells in a new place, and the new sheets that come.
const countFrames = `import('./link.js').then(link => {
	const counts = window.counts = {Frames: 0, Sheets: 0}
	let place, id = link.state.scene.cells.id
	const draw = CanvasRenderingContext2D.prototype.drawImage
	CanvasRenderingContext2D.prototype.drawImage = function (...args) {
		draw.apply(this, args)
		const now = link.state.scene
		counts.Frames += place !== JSON.stringify(now.unit) + JSON.stringify(now.cells.place) && id === now.cells.id
		counts.Sheets += id !== now.cells.id
		place = JSON.stringify(now.unit) + JSON.stringify(now.cells.place)
		id = now.cells.id
	}
	return true
})`

// pan drags the world round a circle, at 1000 pixels a second. Frames that bring a new sheet are counted apart.
func (u *user) pan(b *testing.B) {
	const length, radius, speed = 5 * time.Second, 450, 1000
	time.Sleep(2 * time.Second)
	evaluate[bool](u, countFrames)
	at := func(elapsed time.Duration) point {
		sin, cos := math.Sincos(elapsed.Seconds() * speed / radius)
		return point{960 + radius*cos, 540 + radius*sin}
	}
	u.mouse(devices.DispatchMouseEventTypeMousePressed, left, at(0))
	start := time.Now()
	for time.Since(start) < length {
		u.mouse(devices.DispatchMouseEventTypeMouseMoved, left, at(time.Since(start)))
	}
	counts, seconds := evaluate[struct{ Frames, Sheets float64 }](u, "counts"), time.Since(start).Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(counts.Frames/seconds, "frames/s")
	b.ReportMetric(counts.Sheets/seconds, "sheets/s")
}

// timeAnswer resolves to the milliseconds from the next key to the frame that shows its effect.
const timeAnswer = `void (window.answered = new Promise(done => addEventListener('keydown', key => {
	new MutationObserver(() => done(performance.now() - key.timeStamp)).observe(document.querySelector('[data-do=dots]'), {attributes: true})
}, {once: true, capture: true})))`

// BenchmarkAnswering presses a key all through the first minute of a step that keeps every core busy.
func BenchmarkAnswering(b *testing.B) {
	u := wholeScreen(b, "gosper", "--rule", "Seeds", "--step", "1e12").reads("#status", "Working")
	var waits []float64
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(200 * time.Millisecond) {
		evaluate[chromedp.Void](u, timeAnswer)
		waits = append(waits, evaluate[float64](u.press("o"), "answered"))
	}
	u.reads("#status", "Working").reads("#generation", "0")
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2], "median-ms")
	b.ReportMetric(waits[len(waits)-1], "worst-ms")
}

// BenchmarkResting gives the processor time of the server, paused, and the frames that the page asks for.
func BenchmarkResting(b *testing.B) {
	const length = 10 * time.Second
	u := wholeScreen(b, galaxy(b), "--paused").press("f A G").settle()
	spent := func() (total time.Duration) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", u.program.Process.Pid))
		for _, path := range threads {
			text, err := os.ReadFile(path)
			must(b, err)
			running, _ := time.ParseDuration(strings.Fields(string(text))[0] + "ns")
			total += running
		}
		return total
	}
	time.Sleep(3 * time.Second)
	evaluate[chromedp.Void](u, `{ window.frameCount = 0; const ask = requestAnimationFrame; requestAnimationFrame = f => (frameCount++, ask(f)); undefined }`)
	before := spent()
	time.Sleep(length)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((spent()-before).Seconds()*1000/length.Seconds(), "cpu-ms/s")
	b.ReportMetric(evaluate[float64](u, "frameCount"), "frames")
}
