package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manualPages() []string {
	forUsers, _ := filepath.Glob("../../docs/*.md")
	internals, _ := filepath.Glob("../../docs/internals/*.md")
	return slices.Concat([]string{"../../README.md"}, forUsers, internals)
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([^): #]*)#?([^): ]*)\)`), regexp.MustCompile(`[^\w #\n-]`)
	for _, page := range manualPages() {
		text, _ := os.ReadFile(page)
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))))
			anchors := strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(string(target), "")), " ", "-")
			if err != nil || match[2] != "" && !strings.Contains(anchors, "#-"+match[2]+"\n") {
				t.Errorf("%s: %s leads nowhere", page, match[0][1:])
			}
		}
	}
}

// TestDocs runs the console blocks of each page, in order, in an empty folder.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs sh and a few seconds")
	}
	for _, page := range manualPages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			for _, example := range consoleExamples(string(text)) {
				example.check(t, folder)
			}
		})
	}
}

// TestTheLibrarysProgram runs the whole program on that page, and compares it with the text that follows.
func TestTheLibrarysProgram(t *testing.T) {
	page, err := os.ReadFile("../../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```go\n(package main\n.*?)```\\s+```text\n(.*?)```").FindSubmatch(page)
	if blocks == nil {
		t.Fatal("the page has no program")
	}
	program := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(program, blocks[1], 0o666); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "run", program).CombinedOutput(); err != nil || string(output) != string(blocks[2]) {
		t.Errorf("%v\n%s", err, output)
	}
}

// example is a line "$ command", continued by lines "> more", and the output after it.
type example struct {
	line    int
	command string
	output  []string
}

func consoleExamples(page string) []*example {
	var examples []*example
	var current *example
	inBlock := false
	for i, line := range trimmedLines(page) {
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock, current = line == "```console", nil
		case inBlock && strings.HasPrefix(line, "$ "):
			current = &example{line: i + 1, command: line[2:]}
			examples = append(examples, current)
		case current != nil && current.output == nil && strings.HasPrefix(line+" ", "> "):
			current.command += "\n" + strings.TrimPrefix(line[1:], " ")
		case current != nil:
			current.output = append(current.output, line)
		}
	}
	return examples
}

// check compares what a terminal would show. A command may fail only if the page
// shows its message.
func (e *example) check(t *testing.T, folder string) {
	sh := exec.Command("sh", "-c", e.command)
	sh.Dir = folder
	output, err := sh.CombinedOutput()
	want := trimmedLines(strings.Join(e.output, "\n"))
	showsError := slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "life: ") })
	if err != nil && !showsError {
		t.Errorf("line %d: %s: %v\n%s", e.line, e.command, err, output)
	} else if len(want) > 0 && !matches(trimmedLines(string(output)), want) {
		t.Errorf("line %d: %s printed\n%s\nbut the page shows\n%s", e.line, e.command, output, strings.Join(want, "\n"))
	}
}

// matches compares lines; a wanted line "..." stands for any number of them.
func matches(got, want []string) bool {
	switch {
	case len(want) == 0:
		return len(got) == 0
	case want[0] == "...":
		return matches(got, want[1:]) || len(got) > 0 && matches(got[1:], want)
	}
	return len(got) > 0 && got[0] == want[0] && matches(got[1:], want[1:])
}

// trimmedLines splits text, less the blanks at the end of each line and of the whole.
func trimmedLines(text string) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, " \r\n")) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}
