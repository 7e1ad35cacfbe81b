//go:build unix

package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/life/life/cmd/internal/golly"
)

// A firefox is one tab of that browser, driven by WebDriver BiDi.
type firefox struct {
	*testing.T
	socket *websocket.Conn
	tab    string
	sent   int
}

// firefoxSettings download to a folder unasked, and let nothing but loopback be named.
const firefoxSettings = `user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func openFirefox(t *testing.T, program, downloads, address string) *firefox {
	profile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxSettings, downloads), 0o600))
	browser := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	browser.Env, browser.SysProcAttr = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH")}, &syscall.SysProcAttr{Setpgid: true}
	log, err := browser.StderrPipe()
	must(t, err)
	must(t, browser.Start())
	lines, listening := bufio.NewScanner(log), ""
	for listening == "" && lines.Scan() {
		_, listening, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	ended := make(chan struct{}) // once all its processes have, and no longer write to the profile
	go func() { io.Copy(io.Discard, log); close(ended) }()
	t.Cleanup(func() { syscall.Kill(-browser.Process.Pid, syscall.SIGKILL); <-ended; browser.Wait() })

	f := &firefox{T: t}
	f.socket, _, err = websocket.Dial(t.Context(), listening+"/session", nil)
	must(t, err)
	t.Cleanup(func() { f.socket.CloseNow() })
	f.call("session.new", `"capabilities": {}`)
	f.tab = f.call("browsingContext.create", `"type": "tab"`).Context
	f.call("browsingContext.navigate", fmt.Sprintf(`"context": %q, "url": %q, "wait": "complete"`, f.tab, address))
	return f
}

// A bidiResult has the parts of any command's result that the test uses.
type bidiResult struct {
	Context string
	Result  struct {
		Value    json.RawMessage
		SharedID string
	}
}

// call sends a command with the members of its parameters, as JSON.
func (f *firefox) call(method, params string) bidiResult {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), deadline)
	defer cancel()
	f.sent++
	must(f, f.socket.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id": %d, "method": %q, "params": {%s}}`, f.sent, method, params)))
	_, text, err := f.socket.Read(ctx)
	must(f, err)
	var answer struct {
		Type   string
		Result bidiResult
	}
	if err := json.Unmarshal(text, &answer); err != nil || answer.Type != "success" {
		f.Fatalf("%s: %s", method, text)
	}
	return answer.Result
}

func (f *firefox) evaluate(expression string) bidiResult {
	f.Helper()
	return f.call("script.evaluate", fmt.Sprintf(`"expression": %q, "target": {"context": %q}, "awaitPromise": true`, expression, f.tab))
}

func (f *firefox) until(condition string) *firefox {
	f.Helper()
	for start := time.Now(); string(f.evaluate(condition).Result.Value) != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > deadline {
			f.Fatalf("gave up waiting for %s; the page reads %s", condition, f.evaluate("document.body.innerText").Result.Value)
		}
	}
	return f
}

func (f *firefox) sees(selector, text string) *firefox {
	f.Helper()
	return f.until(fmt.Sprintf(`(e => e.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))`, text, selector))
}

// perform carries out the actions of a key or a pointer, given as JSON.
func (f *firefox) perform(device string, actions ...string) *firefox {
	f.Helper()
	f.call("input.performActions", fmt.Sprintf(`"context": %q, "actions": [{"type": %q, "id": %[2]q, "actions": [%s]}]`, f.tab, device, strings.Join(actions, ",")))
	return f
}

// WebDriver's codes for two keys.
const ctrl, enter = "\ue009", "\ue007"

// press holds down the keys of each chord, and lets them go.
func (f *firefox) press(chords ...string) *firefox {
	f.Helper()
	var actions []string
	for _, chord := range chords {
		for _, kind := range []string{"keyDown", "keyUp"} {
			for _, key := range chord {
				actions = append(actions, fmt.Sprintf(`{"type": %q, "value": "%c"}`, kind, key))
			}
		}
	}
	return f.perform("key", actions...)
}

// drag goes from one cell to another, at 16 pixels each from the middle of the stage.
func (f *firefox) drag(from, to point) *firefox {
	f.Helper()
	stage := f.evaluate(`document.querySelector('#stage')`).Result.SharedID
	move := func(at point) string {
		return fmt.Sprintf(`{"type": "pointerMove", "x": %g, "y": %g, "origin": {"type": "element", "element": {"sharedId": %q}}}`, 16*at.X, 16*at.Y, stage)
	}
	return f.perform("pointer", move(from), `{"type": "pointerDown", "button": 0}`, move(to), `{"type": "pointerUp", "button": 0}`)
}

func (f *firefox) upload(path string) *firefox {
	f.Helper()
	picker := f.evaluate(`document.querySelector('#file')`).Result.SharedID
	f.call("input.setFiles", fmt.Sprintf(`"context": %q, "element": {"sharedId": %q}, "files": [%q]`, f.tab, picker, path))
	return f
}

func TestFirefoxDrawsPastesDownloadsAndIsRefused(t *testing.T) {
	t.Parallel()
	program, folder := golly.Tool(t, "firefox-esr"), t.TempDir()
	f := openFirefox(t, program, folder, serve(t, folder, "--no-open").address)
	f.sees("#menu", "Draw").press("e").sees("#status", "Editing").drag(point{0, 0}, point{2, 0}).sees("#population", "3")

	f.press("a", ctrl+"c").sees("#notice", "Copied 3 cells").until(`import('./clipboard.js').then(module => !module.clipboardIsBehind())`)
	f.press(ctrl+"v").sees("#stamp-tools", "Turn").drag(point{1, 2}, point{1, 2}).sees("#population", "6")

	f.press(ctrl+"s").sees("#save", "Format").press("a", ".", "l", "i", "f", enter).sees("#notice", "Saved a.lif")
	if text := string(awaitFile(t, filepath.Join(folder, "a.lif"))); !strings.HasSuffix(text, "***\n.\n***\n") {
		t.Errorf("downloaded %q", text)
	}

	large := filepath.Join(folder, "large.rle")
	must(t, os.WriteFile(large, append([]byte("x = 1, y = 1\no%o\n"), bytes.Repeat([]byte("ob\n"), 20<<20)...), 0o600))
	f.upload(large).sees("#notice", "Error: large.rle:2:")
	must(t, os.Truncate(large, maxUpload+1))
	f.upload(large).sees("#notice", "up to 256 MiB").sees("#population", "6")
}
