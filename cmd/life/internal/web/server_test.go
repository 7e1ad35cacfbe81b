package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	stdimage "image"
	"image/color"
	"image/gif"
	"io"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func universe(t testing.TB) *hashlife.Universe {
	u, err := hashlife.New(hashlife.Options{Threads: 1})
	must(t, err)
	return u
}

// start serves in this process, paused, until the test ends.
func start(t *testing.T, u *hashlife.Universe) *Server {
	s, err := Listen(0)
	must(t, err)
	ended := make(chan error)
	go func() {
		ended <- s.Serve(t.Context(), control.Options{Options: workbench.Options{Universe: u, Paused: true}})
	}()
	t.Cleanup(func() { <-ended })
	return s
}

// ask makes a request, with pairs of headers and values.
func ask(t testing.TB, method, address, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response, string(text)
}

// A client stands in for the page.
type client struct {
	testing.TB
	socket  *websocket.Conn
	sent    int
	largest int // sheet, in bytes
}

func dial(t *testing.T, s *Server) *client { return dialAddress(t, s.Address()) }

func dialAddress(t testing.TB, address string) *client {
	socket, _, err := websocket.Dial(t.Context(), address+"socket", nil)
	must(t, err)
	t.Cleanup(func() { socket.CloseNow() })
	socket.SetReadLimit(-1)
	c := &client{TB: t, socket: socket}
	c.do(input{Do: "resize", X: 1920, Y: 1080})
	return c
}

// do sends inputs, and returns the state in which they have settled.
func (c *client) do(inputs ...input) (st state) {
	c.Helper()
	for _, in := range inputs {
		c.send(in)
	}
	for st.Handled < c.sent || !st.Settled {
		st = c.next()
	}
	return st
}

func (c *client) send(in input) {
	c.Helper()
	c.sent++
	in.Number = c.sent
	must(c, wsjson.Write(c.Context(), c.socket, in))
}

// next returns the next state, and answers the sheets before it.
func (c *client) next() (st state) {
	c.Helper()
	ctx, cancel := context.WithTimeout(c.Context(), time.Minute)
	defer cancel()
	for {
		kind, message, err := c.socket.Read(ctx)
		must(c, err)
		if kind == websocket.MessageText {
			must(c, json.Unmarshal(message, &st))
			return st
		}
		c.largest = max(c.largest, len(message))
		must(c, wsjson.Write(ctx, c.socket, input{Do: "drawn"}))
	}
}

func TestOnlyItsOwnPageGetsIn(t *testing.T) {
	s := start(t, universe(t))
	root, port := "http://"+s.listener.Addr().String(), fmt.Sprint(":", s.guard.port)
	upgrade := []string{"Connection", "Upgrade", "Upgrade", "websocket", "Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ=="}
	for _, route := range []string{"GET ", "GET main.js", "GET socket", "GET menu", "GET catalog", "GET thumbnail?entry=glider", "POST picture?format=png", "POST download?format=rle", "POST upload"} {
		method, path, _ := strings.Cut(route, " ")
		for _, stranger := range [][]string{
			{root + "/"}, {root + "/" + strings.Repeat("A", len(s.guard.secret)) + "/"}, {root + "/" + s.guard.secret[1:] + "/"},
			{s.Address(), "Host", "other.example" + port}, {s.Address(), "Host", "127.0.0.1.other.example" + port}, {s.Address(), "Host", "127.0.0.1"},
			{s.Address(), "Origin", "http://other.example"}, {s.Address(), "Origin", root + "0"}, {s.Address(), "Origin", "null"},
		} {
			response, text := ask(t, method, stranger[0]+path, "3o!", append(stranger[1:], upgrade...)...)
			if response.StatusCode != http.StatusForbidden || strings.Contains(text, s.guard.secret) {
				t.Errorf("%s from %v: %s", route, stranger, response.Status)
			}
		}
	}
	if got := dial(t, s).do(input{Do: "home"}).Text["population"]; got != "0" {
		t.Errorf("the population became %s", got)
	}
	for _, host := range []string{"127.0.0.1" + port, "localhost" + port} {
		response, text := ask(t, "GET", s.Address(), "", "Host", host, "Origin", "http://"+host)
		if !strings.Contains(text, "<canvas") || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %s with %v", host, response.Status, response.Header)
		}
	}
}

func TestNoNameLeadsToAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("glider", []byte("#N Private\n3o!"), 0o600))
	must(t, os.WriteFile("Private.rule", []byte("@RULE Private\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"), 0o600))
	whole, err := filepath.Abs("Private.rule")
	must(t, err)
	s := start(t, universe(t))
	c := dial(t, s)
	for _, in := range []input{{Do: "load", Text: "./glider"}, {Do: "stamp", Text: "./glider"}, {Do: "rule", Text: "Private"}, {Do: "rule", Text: whole}, {Do: "open", Text: "glider"}} {
		if st := c.do(in); st.Notice.Tone != "failure" || st.Text["population"] != "0" || st.Text["rule"] != "B3/S23" {
			t.Errorf("%v gave %v", in, st.Text)
		}
	}
	if got := c.do(input{Do: "load", Text: "glider"}).Text["title"]; got != "Glider" {
		t.Errorf("loaded %s", got)
	}
	for _, path := range []string{"glider", "%2e%2e/web.go", "thumbnail?entry=./glider"} {
		if response, _ := ask(t, "GET", s.Address()+path, ""); response.StatusCode < 400 {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
	if response, _ := ask(t, "POST", s.Address()+"upload?name=here.rle", "x = 1, y = 1, rule = Private\no!"); response.StatusCode < 400 {
		t.Errorf("a rule was found beside an upload: %s", response.Status)
	}
	ask(t, "POST", s.Address()+"download?format=rle&name=written.rle", "")
	if files, _ := os.ReadDir("."); len(files) != 2 {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestAnUploadHasALimit(t *testing.T) {
	s := start(t, universe(t))
	connection, err := net.Dial("tcp", s.listener.Addr().String())
	must(t, err)
	defer connection.Close()
	fmt.Fprintf(connection, "POST /%s/upload HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n", s.guard.secret, s.listener.Addr(), maxUpload+1)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	must(t, err)
	if text, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(string(text), fmt.Sprint(maxUpload>>20, " MiB")) {
		t.Errorf("%s: %s", response.Status, text)
	}
}

func TestABadUploadIsReadToItsEnd(t *testing.T) {
	s := start(t, universe(t))
	connection, err := net.Dial("tcp", s.listener.Addr().String())
	must(t, err)
	defer connection.Close()
	body := "x = 1, y = 1\no%o\n" + strings.Repeat("ob\n", 20<<20)
	// As some browsers do, it sends everything before it listens.
	_, err = fmt.Fprintf(connection, "POST /%s/upload HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n%s", s.guard.secret, s.listener.Addr(), len(body), body)
	must(t, err)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	must(t, err)
	if text, _ := io.ReadAll(response.Body); !strings.Contains(string(text), "text:2:") {
		t.Errorf("%s: %s", response.Status, text)
	}
}

// Whatever the page sends, in any order, the server goes on answering, within its budget.
func TestAnyInputIsSurvived(t *testing.T) {
	t.Parallel()
	const budget = 16 << 20
	u, err := hashlife.New(hashlife.Options{Memory: budget, Threads: 1})
	must(t, err)
	c, random := dial(t, start(t, u)), rand.New(rand.NewPCG(1, 2))
	// Running would never settle, a census may take long, and quitting is the end.
	verbs := slices.DeleteFunc(knownVerbs(t), func(v control.Verb) bool {
		return strings.Contains(" run identify census quit resize ", " "+string(v)+" ")
	})
	texts := []string{"", "1", "2", "3", "7", "-1", "glider", "StarWars", "LifeHistory", "WireWorld", "B0/S8:T9,9", "B03/S23", "R2,C3,S3-9,B5-7", "20x9", "1, 2, 3"}
	numbers := []float64{0, 1, -1, 3.5, 500, -700, 1e300, -1e300}
	inputs := 400
	if testing.Short() {
		inputs = 100
	}
	for range inputs {
		pick := func() float64 { return numbers[random.IntN(len(numbers))] }
		c.do(input{Do: verbs[random.IntN(len(verbs))], Text: texts[random.IntN(len(texts))], X: pick(), Y: pick(), Amount: pick()})
	}
	if peak := u.Stats().PeakMemory; peak > budget || c.largest == 0 || c.largest > budget/16 {
		t.Errorf("the peak was %d bytes, and the largest sheet %d", peak, c.largest)
	}
}

func knownVerbs(t *testing.T) []control.Verb {
	s := newSession(t.Context(), control.Options{Options: workbench.Options{Universe: universe(t)}})
	return slices.Sorted(slices.Values(slices.Concat(
		slices.Collect(maps.Keys(s.adjustments)), slices.Collect(maps.Keys(s.commands)), slices.Collect(maps.Keys(s.ctl.Actions)))))
}

func TestThePageAndTheServerAgree(t *testing.T) {
	var page strings.Builder
	files, _ := fs.Glob(pageFiles, "page/*")
	for _, name := range files {
		content, _ := pageFiles.ReadFile(name)
		page.Write(content)
	}
	verbs := knownVerbs(t)
	for _, v := range verbs {
		if v != "stop" && !regexp.MustCompile(`["']`+string(v)+`["']`).MatchString(page.String()) { // only a notice offers to stop
			t.Errorf("the page never asks for %s", v)
		}
	}
	st := dial(t, start(t, universe(t))).do(input{Do: "classroom", Text: "3"}, input{Do: "select"})
	st.Text["rescued"] = "only when a drawing waits"
	for _, use := range regexp.MustCompile(`data-(do|text|value|on|enabled|if|unless)="([^"]+)"`).FindAllStringSubmatch(page.String(), -1) {
		_, known := st.On[use[2]]
		switch use[1] {
		case "do":
			known = slices.Contains(verbs, control.Verb(use[2]))
		case "text":
			_, known = st.Text[use[2]]
		case "value":
			_, known = st.Values[use[2]]
		}
		if !known {
			t.Errorf("the server knows nothing of %s", use[0])
		}
	}
	if outside := regexp.MustCompile(`https?://[^\s"']+`).FindString(strings.ReplaceAll(page.String(), "http://www.w3.org/2000/svg", "")); outside != "" {
		t.Errorf("the page names %s", outside)
	}
}

func TestWhatTheMenusOfferExists(t *testing.T) {
	for _, c := range ruleChoices {
		_, err := rule.Parse(c.Text)
		must(t, err)
	}
	address := start(t, universe(t)).Address()
	_, text := ask(t, "GET", address+"catalog", "")
	var listed []card
	must(t, json.Unmarshal([]byte(text), &listed))
	for i, name := range famous {
		if listed[i].Text != name {
			t.Errorf("entry %d is %s, want %s", i, listed[i].Text, name)
		}
	}
	_, text = ask(t, "GET", address+listed[0].Thumbnail+"&moving", "")
	if glider, err := gif.DecodeAll(strings.NewReader(text)); err != nil || len(glider.Image) != 4 {
		t.Errorf("the glider's preview is not a loop of 4 frames: %v", err)
	}
}

func TestASheetShrinksWithTheView(t *testing.T) {
	t.Parallel()
	c := dial(t, start(t, universe(t)))
	c.do(input{Do: "classic", Text: "1"}, input{Do: "trails"}, input{Do: "zoom", Amount: -4})
	for range 40 {
		scene := c.do(input{Do: "zoom", Amount: 0.1}).Scene
		if p := scene.Cells.Place; p.Left > 0 || p.Right < 1920 || p.Bottom-p.Top > 5*1080 {
			t.Fatalf("with a cell at %v, the sheet lies at %v", scene.Unit, *p)
		}
	}
}

func TestEveryFrameOfAFollowedShipHasIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		ship, step string
		follow     control.Verb
	}{{"glider", "8", "follow"}, {"glider", "64", "follow"}, {"lwss", "1e9", "follow"}, {"copperhead", "1000", "follow-core"}} {
		page := dial(t, start(t, universe(t)))
		page.do(input{Do: "load", Text: c.ship}, input{Do: c.follow}, input{Do: "step", Text: c.step}, input{Do: "delay", Text: "0"})
		page.send(input{Do: "run"})
		for first := page.next().Scene.Cells.ID; ; {
			sheet := page.next().Scene.Cells // which is no larger than the ship
			if p := sheet.Place; p == nil || sheet.Width == 0 || p.Left < 0 || p.Top < 0 || p.Right > 1920 || p.Bottom > 1080 {
				t.Fatalf("%v: sheet %d lies at %v", c, sheet.ID-first, p)
			} else if x, _ := p.Middle(); math.Abs(x-1920/2) > 1920/8 && c.step != "8" {
				t.Fatalf("%v: the ship has jumped to %v", c, x)
			} else if sheet.ID > first+30 {
				break
			}
		}
		page.do(input{Do: "run"})
	}
}

func TestAFieldTakesBackWhatItShows(t *testing.T) {
	t.Parallel()
	c := dial(t, start(t, universe(t)))
	for _, step := range []string{"1234", "1234567891", "2^70", "3e40"} {
		for verb, field := range map[control.Verb]string{"step": "step", "board-size": "boardSize", "soup-size": "soupSize", "spawn-rate": "spawnRate", "rule": "rule"} {
			shown := c.do(input{Do: "step", Text: step}, input{Do: "rule", Text: "B3/S23:T20,0"}).Values
			if st := c.do(input{Do: verb, Text: shown[field]}); st.Refusal.Number != 0 || st.Values[field] != shown[field] {
				t.Fatalf("%s shows %s, which gives %s: %s", field, shown[field], st.Values[field], st.Refusal.Text)
			}
		}
	}
}

func TestTheLegendPromisesOnlyWhatIsDrawn(t *testing.T) {
	t.Parallel()
	c := dial(t, start(t, universe(t)))
	for _, step := range []struct {
		input
		want string
	}{
		{input{Do: "teach"}, "taught numbered"}, {input{Do: "zoom", Amount: -1}, "taught tooFarToCount"}, {input{Do: "zoom", Amount: -1}, "tooFarToTeach"},
		{input{Do: "zoom", Amount: 2}, "taught numbered"}, {input{Do: "rule", Text: "5,34,45,34,58"}, "taught uncounted"},
		{input{Do: "soup-size", Text: "2000"}, "tooFarToTeach uncounted"}, {input{Do: "rule", Text: "R500,C0,S1-9,B3-4"}, "tooFarToTeach uncounted"},
		{input{Do: "zoom", Amount: 4}, "tooMuchToTeach uncounted"},
	} {
		on := c.do(step.input).On
		shown := slices.DeleteFunc([]string{"taught", "numbered", "tooFarToCount", "tooFarToTeach", "tooMuchToTeach", "uncounted"}, func(name string) bool { return !on[name] })
		if got := strings.Join(shown, " "); got != step.want {
			t.Errorf("after %v the legend has %s, want %s", step.input, got, step.want)
		}
	}
}

func TestAPictureOfALessonHasItsNumbersAndMarks(t *testing.T) {
	t.Parallel()
	s := start(t, universe(t))
	dial(t, s).do(input{Do: "load", Text: "blinker"}, input{Do: "teach"})
	_, svg := ask(t, "POST", s.Address()+"picture?format=svg", "")
	var numbers string
	for _, text := range regexp.MustCompile(`>(\d)</text>`).FindAllStringSubmatch(svg, -1) {
		numbers += text[1]
	}
	if numbers != "12321"+"11211"+"12321" || strings.Count(svg, "<circle") != 2 {
		t.Errorf("the SVG has the numbers %s, and %d rings", numbers, strings.Count(svg, "<circle"))
	}
	for _, format := range []string{"png", "gif"} {
		_, file := ask(t, "POST", s.Address()+"picture?format="+format, "")
		img, _, err := stdimage.Decode(strings.NewReader(file))
		must(t, err)
		for _, c := range []color.RGBA{{0x5f, 0xe3, 0xa1, 0xff}, {0xb3, 0x32, 0x3f, 0xff}, {0x9b, 0xa7, 0xbc, 0xff}} { // a ring, a death, a number
			if img.ColorModel().Convert(c) != color.Color(c) {
				t.Errorf("the %s has nothing in %v", format, c)
			}
		}
	}
}
